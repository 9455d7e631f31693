import { canHit, isAwaited, partsOf, presentStack, type EventView } from "../../engine/index.ts";
import { draftsChanged, eventDraft, reportsRolls, systemRoll, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { ownStop } from "./current-stop.ts";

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

/** Where the game system does not tell us of its rolls, all that is known is that the button was pressed. */
const pressed = new WeakSet<EventView>();

/** Those of the present stop that this user has yet to roll for. A spell that was used as its casting began is not used again. */
export function unrolled(timeline: Timeline): EventView[] {
  const { view } = timeline;
  const stop = view.gm && view.now.length === 1 ? presentStack(view).filter(isAwaited) : ownStop(view).slice(0, 1);
  const isMade = (event: EventView): boolean =>
    !!event.made || pressed.has(event) || !!findIn(view.page.events, event.begin)?.made;
  return stop.filter(
    (event) => !isMade(event) && eventDraft(timeline, event).hit === undefined && rollOf(timeline, event),
  );
}

/** One after another, since each roll may open a dialog. */
export async function rollAll(timeline: Timeline, events: readonly EventView[]): Promise<void> {
  for (const event of events) {
    await rollOf(timeline, event)?.();
    if (!reportsRolls()) pressed.add(event);
  }
  draftsChanged.emit();
}
