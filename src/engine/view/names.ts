// Gives each creature that a viewer sees a name of its own.
import { groupBy, memoize } from "../../util/index.ts";
import { fold, type Creature } from "../model/index.ts";
import type { Sight } from "./sight.ts";

/** The name as this viewer knows it, which others may have too. */
export const givenName = ({ viewer }: Sight, { id, name }: Creature): string => viewer.names?.get(id) ?? name;

const numbered = (name: string, number: number): string => `${name} ${/\d\)?$/.test(name) ? `(${number})` : number}`;

/**
 * By id. Creatures with one name are numbered in roster order, with those who have left, so that no number changes hands.
 * The hidden come last: a gap would tell of them, and the GM and the players have to mean the same "Goblin 2".
 */
export const distinctNames = memoize((sight: Sight): ReadonlyMap<string, string> => {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  const take = ({ id }: Creature, name: string): void => {
    names.set(id, name);
    taken.add(fold(name));
  };
  for (const hidden of [false, true]) {
    const seen = sight.roster.filter((creature) => sight.sees(creature.id) && sight.isHidden(creature) === hidden);
    const namesakes = groupBy(seen, (creature) => fold(givenName(sight, creature)));
    for (const [name, [only, other]] of namesakes) if (!other && !taken.has(name)) take(only!, givenName(sight, only!));
    for (const [folded, creatures] of namesakes) {
      let number = taken.has(folded) ? 2 : 1;
      taken.add(folded);
      for (const creature of creatures.filter(({ id }) => !names.has(id))) {
        const name = givenName(sight, creature);
        while (taken.has(fold(numbered(name, number)))) number++;
        take(creature, numbered(name, number));
      }
    }
  }
  return names;
});
