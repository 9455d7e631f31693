// The game system's own rolls, for the present blow or for all that is left of a stack.
import { canHit, isAwaited, ownStop, partsOf, presentStack, type EventView } from "../../engine/index.ts";
import { draftsChanged, eventDraft, reportsRolls, setting, systemRoll, type Timeline } from "../../foundry/index.ts";
import { findIn, memoize } from "../../util/index.ts";
import { targetForRoll, tokenInSight } from "../shared/index.ts";

/** Where the game system does not tell us of its rolls, all that is known is how many we asked for. */
const asked = new WeakMap<EventView, number>();

/** The weapon of each attack roll that an event still needs, if it has a name. */
export function partsLeft(event: EventView): (string | undefined)[] {
  const parts = partsOf(event);
  const rolled = event.rolls ?? asked.get(event) ?? 0;
  if (rolled >= parts.length || (event.made && rolled === 0) || (event.hit !== undefined && !event.reported)) return [];
  return parts.filter((_, part) => !event.outcomes?.some((each) => each.part === part)).slice(rolled - parts.length);
}

/** The roll for an event, or for one part of its routine. */
export function rollOf(
  { combat }: Timeline,
  event: EventView,
  part = partsOf(event)[0],
): (() => Promise<void>) | undefined {
  const combatant = event.who && canHit(event) ? combat.combatants.get(event.who) : undefined;
  if (!combatant) return undefined;
  // A spell that was only typed must not roll its caster's weapon.
  if (event.kind !== "blow") return event.item ? systemRoll(combatant, event.item) : undefined;
  return systemRoll(combatant, event.item, part);
}

/** Those of the present stop that this user has yet to roll for. A spell that was used as its casting began is not used again. */
export function unrolled(timeline: Timeline): EventView[] {
  const { view } = timeline;
  const stop = view.gm ? presentStack(view).filter(isAwaited) : ownStop(view);
  const isOpen = (event: EventView): boolean =>
    partsLeft(event).length > 0 && !findIn(view.page.events, event.begin)?.made && !eventDraft(timeline, event).hit;
  return stop.filter((event) => canHit(event) && isOpen(event) && rollOf(timeline, event));
}

/** The blows of a stack that are being rolled for. A second press meanwhile must not roll them again. */
const underWay = memoize((_combat: Combat.Implementation) => new Set<string>());

/**
 * Rolls a lone blow's next part, since each may have its own target, or all that is left of a stack. Systems judge a hit
 * by the user's target, so that is first put on the blow's.
 */
export async function rollAll(timeline: Timeline, events: readonly EventView[]): Promise<void> {
  const { combat, view } = timeline;
  const isStack = view.gm && presentStack(view).length > 1;
  const taken = isStack ? underWay(combat) : new Set<string>();
  const waiting = events.filter(({ id }) => !taken.has(id));
  for (const { id } of waiting) taken.add(id);
  try {
    for (const event of waiting) {
      const aims = event.kind === "blow" && (isStack || setting("followTargets"));
      const token = aims && tokenInSight(combat.combatants.get(event.target ?? ""));
      if (token) targetForRoll(token);
      const left = partsLeft(event);
      for (const part of isStack && left.length > 0 ? left : [left[0]]) {
        await rollOf(timeline, event, part)?.();
        if (!reportsRolls()) asked.set(event, (asked.get(event) ?? 0) + 1);
      }
    }
  } finally {
    for (const { id } of waiting) taken.delete(id);
  }
  draftsChanged.emit();
}
