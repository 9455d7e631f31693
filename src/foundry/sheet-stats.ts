import type { Stats } from "../engine/fight.ts";

/** What a combatant's actor says of its stats. Undefined when it has no actor, so that the last known stats stand. */
export function sheetStats(combatant: Combatant.Implementation): Stats | undefined {
  return combatant.actor ? {} : undefined;
}
