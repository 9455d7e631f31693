// A view's names and labels, short enough for where they are drawn.
import type { CreatureView, EventView } from "../../engine/index.ts";
import { memoize, shortNames } from "../../util/index.ts";

/** Gives a function that shortens a text among all those in a list. */
function shortener<T>(textsOf: (item: T) => string[]): (list: readonly T[], text: string, ems: number) => string {
  const byWidth = memoize((_list: readonly T[]) => new Map<number, ReadonlyMap<string, string>>());
  return (list, text, ems) => {
    const known = byWidth(list);
    if (!known.has(ems)) known.set(ems, shortNames(list.flatMap(textsOf), ems));
    return known.get(ems)!.get(text) ?? text;
  };
}

/** The name of a creature, or of a stack. */
export const shortName = shortener<CreatureView>(({ name, like, squad = like }) => [name, like, squad]);

/** The name of a spell, a weapon or an event with no creature. */
export const shortLabel = shortener<EventView>(({ label }) => (label ? [label] : []));
