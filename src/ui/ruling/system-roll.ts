import { canHit, partsOf, type EventView } from "../../engine/index.ts";
import { systemRoll, type Timeline } from "../../foundry/index.ts";

/** The game system's roll for an event or, in a routine, for its first part that has none. */
export function rollOf({ combat }: Timeline, event: EventView | undefined): (() => Promise<void>) | undefined {
  const combatant = event?.who && canHit(event) ? combat.combatants.get(event.who) : undefined;
  if (!event || !combatant) return undefined;
  // A spell that was only typed must not roll its caster's weapon.
  if (event.kind !== "blow") return event.item ? systemRoll(combatant, event.item) : undefined;
  const parts = partsOf(event);
  const next = parts.findIndex((_, part) => !event.outcomes?.some((each) => each.part === part));
  return systemRoll(combatant, event.item, parts[Math.max(0, next)]);
}
