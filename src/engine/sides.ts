import { defined } from "../util/index.ts";
import type { Fight, Side } from "./fight.ts";
import { fold } from "./input/text.ts";
import { LIMITS } from "./limits.ts";
import { refuse } from "./refusal.ts";

export const findSide = (sides: readonly Side[], id: string): Side | undefined =>
  sides.find((side) => fold(side.id) === fold(id));

/** Adds a side, names it, or removes it when it is empty. */
export function setSide(fight: Fight, { id, name, remove }: Side & { remove?: boolean }): Fight {
  const side = findSide(fight.sides, id);
  if (remove) {
    if (fight.roster.some((creature) => creature.side === side?.id && !creature.left)) refuse("sideInUse");
    return { ...fight, sides: fight.sides.filter((each) => each !== side) };
  }
  if (!side && fight.sides.length >= LIMITS.combatants)
    refuse("tooMany", { count: fight.sides.length + 1, most: LIMITS.combatants });
  const named = defined({ id: side?.id ?? id, name });
  return {
    ...fight,
    sides: side ? fight.sides.map((each) => (each === side ? named : each)) : [...fight.sides, named],
  };
}

export const BUILT_IN_SIDES = ["party", "foes", "neutrals"];
