// A view's names, short enough for where they are drawn.
import type { CreatureView } from "../../engine/index.ts";
import { memoize, shortNames } from "../../util/index.ts";

const byWidth = memoize((_creatures: readonly CreatureView[]) => new Map<number, ReadonlyMap<string, string>>());

/** The name of a creature, or of a stack, shortened so that it is still like no other. */
export function shortName(creatures: readonly CreatureView[], text: string, ems: number): string {
  const known = byWidth(creatures);
  const all = (): string[] => creatures.flatMap(({ name, like, squad = like }) => [name, like, squad]);
  if (!known.has(ems)) known.set(ems, shortNames(all(), ems));
  return known.get(ems)!.get(text) ?? text;
}
