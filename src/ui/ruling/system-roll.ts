import type { EventView } from "../../engine/index.ts";
import { systemRoll, type Timeline } from "../../foundry/index.ts";
import { canHit } from "./current-stop.ts";

export function rollOf({ combat }: Timeline, event: EventView | undefined): (() => Promise<void>) | undefined {
  const combatant = event?.who && canHit(event) ? combat.combatants.get(event.who) : undefined;
  // A spell that was only typed must not roll its caster's weapon.
  return combatant && (event!.kind === "blow" || event!.item) ? systemRoll(combatant, event!.item) : undefined;
}
