// Reads from a view the few events that the strip can show. Lost events are left to the tracker and the board.
import { memoize } from "../../util/index.ts";
import {
  isAwaited,
  isPulse,
  momentsFrom,
  runAt,
  runOf,
  stacksOf,
  withFeetOf,
  type CreatureView,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { ownEventNow } from "./own.ts";

export type Stack = EventView[];

export interface Moment {
  stacks: Stack[];
  /** Its first event, which has its time. */
  first: EventView;
  /** How many moments to come are before it. */
  index: number;
}

export interface ShownEvents {
  /** One event for each of the last few moments, oldest first. */
  past: EventView[];
  /** The viewer's own event if it is in the current moment, and otherwise the marker's. */
  current?: EventView;
  /** The current event and the others of its stack, played or not. */
  stack: Stack;
  /** What else is still to be played in the current moment. */
  beside: Stack[];
  /** The first few moments to come, and how many there are in all. */
  coming: Moment[];
  count: number;
  /** The moment to come that has the viewer's next event. */
  ownMoment?: Moment;
  /** The landings still awaited. */
  landings: EventView[];
}

const MOST_PAST = 5;
const MOST_COMING = 20;

/** A recovery is everybody's at once. */
const stacked = (moment: EventView[], creatures: readonly CreatureView[]): Stack[] =>
  moment.length > 0 && moment.every(({ kind }) => kind === "recovery") ? [moment] : stacksOf(moment, creatures);

function pastOf({ page, position, now }: FightView): EventView[] {
  const past: EventView[] = [];
  for (const moment of momentsFrom(page.events, position - 1, -1)) {
    const played = moment.find(({ state }) => state === "played");
    if (played && played.moment !== now[0]?.moment && past.unshift(played) === MOST_PAST) break;
  }
  return past;
}

export const shownEventsOf = memoize((view: FightView): ShownEvents => {
  const { page, position, creatures, now, you } = view;
  const momentAt = (at: number): EventView[] => momentsFrom(page.events, at).next().value ?? [];
  const current = ownEventNow(view) ?? now[0];
  const inPlay = current ? momentAt(position).filter((event) => isAwaited(event) || event.state === "played") : [];
  const stacks = stacked(withFeetOf(runOf(view), inPlay), creatures);
  const stack = stacks.find((each) => each.some(({ id }) => id === current?.id)) ?? [];
  const beside = stacks.map((each) => (each === stack ? [] : each.filter(isAwaited))).filter((each) => each.length > 0);
  const events: ShownEvents = { past: pastOf(view), current, stack, beside, coming: [], count: 0, landings: [] };

  let last = current?.moment;
  // A run of pulses is one stop, and so one card.
  let run = runOf(view);
  for (let at = position; at < page.events.length; at++) {
    const event = page.events[at]!;
    if (!isAwaited(event)) continue;
    if (event.kind === "effect" && event.from) events.landings.push(event);
    if (event.moment === last || (isPulse(event) && event.round === page.number && event.at <= (run.at(-1)?.at ?? -1)))
      continue;
    last = event.moment;
    run = isPulse(event) ? runAt(page, at) : [];
    const index = events.count++;
    const isOwn = event.moment === you?.event.moment;
    if (index >= MOST_COMING && !isOwn) continue;
    const moment = { stacks: stacked(withFeetOf(run, momentAt(at).filter(isAwaited)), creatures), first: event, index };
    if (index < MOST_COMING) events.coming.push(moment);
    if (isOwn) events.ownMoment = moment;
  }
  return events;
});
