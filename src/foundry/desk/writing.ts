// Stores a move as one update of the Combat.
import { refuse, secondsElapsed, type Fight, type Variant } from "../../engine/index.ts";
import { defined } from "../../util/index.ts";
import { guarded, messageOf } from "../faults.ts";
import { MODULE_ID } from "../module.ts";
import { isSample } from "../sample.ts";
import { firstFlags, nextVersion, type Journal, type StoredFlags } from "../../history/index.ts";
import { flagsOf } from "../stored.ts";
import { valueFor } from "./beginning.ts";
import { markDefeated } from "./defeat.ts";
import type { Move } from "./moves.ts";
import { newsOf, type StepNews } from "./news.ts";
import { pointerIsTrue, pointerOf } from "./pointer.ts";
import { written } from "./written.ts";

type Options = Partial<Combat.Database.UpdateOperation> & { blowByBlow?: StepNews };

async function update(combat: Combat.Implementation, data: Combat.UpdateData, options: Options = {}): Promise<void> {
  let stored;
  try {
    stored = await combat.update(data, { turnEvents: false, blowByBlow: {}, ...options });
  } catch (error) {
    refuse("writeFailed", { cause: messageOf(error) });
  }
  if (!stored) refuse("writeStopped");
}

const withFlags = (flags: Partial<StoredFlags>): Combat.UpdateData => ({ flags: { [MODULE_ID]: flags } });

export async function writeMove(
  combat: Combat.Implementation,
  journal: Journal,
  move: Move,
  request: string,
  on?: true,
): Promise<void> {
  const { head } = journal;
  const { fight } = move;
  const before = head.value.fight;
  const origin = move.imported ? foundry.utils.randomID(8) : move.from.value.origin;
  const sameFight = origin === head.value.origin;
  const turns = game.settings.get(MODULE_ID, "turnEvents");
  // An imported past is not news. Only its present round and turn are.
  const { news, told } = sameFight
    ? newsOf(before, fight, head.value.notified, turns)
    : newsOf(fight, fight, move.imported ? { round: 0, keys: [] } : move.from.value.notified, turns);
  const version = nextVersion(journal, move, { fight, notified: told, origin }, request);
  const flags = journal.changesFor(version, flagsOf(combat) ?? {});
  const pointer = pointerOf(combat, fight);
  const delta =
    sameFight && game.settings.get(MODULE_ID, "worldTime") && !isSample(combat)
      ? secondsElapsed(fight) - secondsElapsed(before)
      : 0;
  const heard = news.filter(({ type }) => type !== "endTurn");
  await update(
    combat,
    { ...pointer, ...withFlags({ ...flags, ...(on && { on }) }) },
    {
      direction: version.rewound === version.revision ? -1 : 1,
      // The timeline redraws itself. Foundry's tracker need only when its heading changes.
      render: pointer.round !== combat.round || !!on,
      ...(delta !== 0 && { worldTime: { delta } }),
      blowByBlow: defined({
        news: heard.length > 0 ? heard : undefined,
        moved: version.moved === version.revision || undefined,
      }),
    },
  );
  written.emit(combat, { fight, news, rolled: move.rolled ?? [] });
  for (const [id, defeated] of move.marks ?? []) {
    const combatant = combat.combatants.get(id);
    if (combatant) await guarded("the defeated mark was not set", () => markDefeated(combatant, defeated));
  }
}

export async function repairPointer(combat: Combat.Implementation, fight: Fight): Promise<void> {
  if (pointerIsTrue(combat, fight)) return;
  const pointer = pointerOf(combat, fight);
  await update(combat, pointer, { diff: false, render: pointer.round !== combat.round });
}

export async function writeNewFight(combat: Combat.Implementation, rules: Variant, earlier?: Fight): Promise<void> {
  const first = valueFor(combat, rules, earlier);
  const { fight } = first;
  const { news, told } = newsOf(fight, fight, first.notified, game.settings.get(MODULE_ID, "turnEvents"));
  await update(combat, {
    ...pointerOf(combat, fight),
    ...withFlags(firstFlags({ ...first, notified: told }, flagsOf(combat))),
  });
  written.emit(combat, { fight, news, rolled: [] });
}

/** The fight stays stored. The ordinary tracker needs somebody's turn to go on from. */
export async function writeOff(combat: Combat.Implementation): Promise<void> {
  const turn = combat.turn ?? (combat.started && combat.turns.length > 0 ? 0 : null);
  await update(combat, { turn, ...withFlags({ on: false }) });
}
