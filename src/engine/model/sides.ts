import type { Side } from "./fight.ts";
import { fold } from "./text.ts";

export const findSide = (sides: readonly Side[], id: string): Side | undefined =>
  sides.find((side) => fold(side.id) === fold(id));

export const BUILT_IN_SIDES = ["party", "foes", "neutrals"];
