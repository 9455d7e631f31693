import type { Stats } from "../engine/fight.ts";

/** A weapon or spell from a creature's sheet, ready to be declared. */
export interface SheetItem {
  /** Goes in a declaration's `item`. */
  id: string;
  name: string;
  img?: string;
  action: "attack" | "missile" | "cast" | "trigger";
  /** A duration, if the sheet gives one. */
  time?: string;
  stats: Stats;
}

export function arsenalOf(_combatant: Combatant.Implementation): SheetItem[] {
  return [];
}

/** Makes the game system's own roll for an item, or for the usual weapon. Undefined where no roll is known. */
export function systemRoll(
  _combatant: Combatant.Implementation,
  _item: string | undefined,
): (() => Promise<void>) | undefined {
  return undefined;
}

/** Where each stat comes from when this fight does not set it. One that is not listed is the weapon table's or the default. */
export function statSources(
  _combatant: Combatant.Implementation,
): Partial<Record<keyof Stats, "actor" | "item" | "system">> {
  return {};
}
