import { isAwaited, presentStack, type EventView } from "../../engine/index.ts";
import { draftsChanged, eventDraft, reportsRolls, systemRoll, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { canHit, ownStop } from "./current-stop.ts";

export function rollOf({ combat }: Timeline, event: EventView | undefined): (() => Promise<void>) | undefined {
  const combatant = event?.who && canHit(event) ? combat.combatants.get(event.who) : undefined;
  // A spell that was only typed must not roll its caster's weapon.
  return combatant && (event!.kind === "blow" || event!.item) ? systemRoll(combatant, event!.item) : undefined;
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
