// Fights to try. A sample has no tokens, posts no cards and moves no world time, so deleting it is enough.
import multiplexor from "../../../samples/brad-and-wilbur.json";
import evening from "../../../samples/dungeon-evening.json";
import segments from "../../../samples/lizard-men.json";
import osric from "../../../samples/orc-raid.json";
import { failure, isSample, importFight, sampleMark } from "../../foundry/index.ts";

export const SAMPLES: Record<string, object> = { multiplexor, segments, osric, evening };

const samples = (): Combat.Implementation[] => game.combats.filter(isSample);
export const hasSample = (): boolean => samples().length > 0;

/** The encounters that were active before this one, if it is a sample. */
const activeBefore = (combat: Combat.Implementation): string[] => sampleMark(combat)?.wasActive ?? [combat.id!];

/** Begins a sample in place of any other. */
export async function beginSample(key: string): Promise<void> {
  const earlier = samples();
  const wasActive = game.combats.filter(({ active }) => active).flatMap(activeBefore);
  const combat = await Combat.implementation.create({
    scene: null,
    flags: { world: { blowByBlowSample: { wasActive } } },
  });
  if (!combat) throw failure({ code: "writeStopped" });
  try {
    await importFight(SAMPLES[key], { combat, matchTokens: false, upTo: "start" });
    await combat.activate();
  } catch (error) {
    await combat.delete();
    throw error;
  }
  for (const each of earlier) await each.delete();
  ui.combat.activate();
}

export async function removeSamples(): Promise<void> {
  for (const combat of samples()) await combat.delete();
}

/** However a sample was deleted, the encounter that it displaced comes back, unless the GM has since chosen another. */
export async function restoreAfter(sample: Combat.Implementation): Promise<void> {
  if (!sample.active) return;
  const updates = activeBefore(sample).flatMap((_id) => (game.combats.has(_id) ? { _id, active: true } : []));
  if (updates.length) await Combat.implementation.updateDocuments(updates);
}
