import { findIn } from "../../util/index.ts";
import type { Fight, Side } from "./fight.ts";
import { fold } from "./text.ts";

export const findSide = (sides: readonly Side[], id: string): Side | undefined =>
  sides.find((side) => fold(side.id) === fold(id));

export const BUILT_IN_SIDES = ["party", "foes", "neutrals"];

/** Whoever is on a side with a player's creature counts as a character, hirelings included. */
export const isCharacter = ({ roster }: Fight, who: string | null, players?: ReadonlySet<string>): boolean =>
  roster.some(({ id, side }) => players?.has(id) && side === findIn(roster, who)?.side);
