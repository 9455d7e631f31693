// Reads from a view the few events that the strip can show. Lost events are left to the tracker and the board.
import { memoize } from "../../util/index.ts";
import {
  isAwaited,
  momentsFrom,
  stacksOf,
  type CreatureView,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { yoursNow } from "./own.ts";

export type Stack = EventView[];

export interface Moment {
  stacks: Stack[];
  /** Its first event, which has its time. */
  first: EventView;
  /** How many moments to come are before it. */
  index: number;
}

export interface Reading {
  /** One event for each of the last few moments, oldest first. */
  past: EventView[];
  /** The viewer's own event if it is in the present moment, and otherwise the marker's. */
  present?: EventView;
  /** The present event with its like, played or not. */
  stack: Stack;
  /** What else is still to be played in the present moment. */
  beside: Stack[];
  /** The first few moments to come, and how many there are in all. */
  coming: Moment[];
  count: number;
  /** The moment to come that has the viewer's next event. */
  yours?: Moment;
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

export const readView = memoize((view: FightView): Reading => {
  const { page, position, creatures, now, you } = view;
  const momentAt = (at: number): EventView[] => momentsFrom(page.events, at).next().value ?? [];
  const present = yoursNow(view) ?? now[0];
  const inPlay = present ? momentAt(position).filter((event) => isAwaited(event) || event.state === "played") : [];
  const stacks = stacked(inPlay, creatures);
  const stack = stacks.find((each) => each.some(({ id }) => id === present?.id)) ?? [];
  const beside = stacks.map((each) => (each === stack ? [] : each.filter(isAwaited))).filter((each) => each.length > 0);
  const reading: Reading = { past: pastOf(view), present, stack, beside, coming: [], count: 0, landings: [] };

  let last = present?.moment;
  for (let at = position; at < page.events.length; at++) {
    const event = page.events[at]!;
    if (!isAwaited(event)) continue;
    if (event.kind === "effect" && event.from) reading.landings.push(event);
    if (event.moment === last) continue;
    last = event.moment;
    const index = reading.count++;
    const yours = event.moment === you?.event.moment;
    if (index >= MOST_COMING && !yours) continue;
    const moment = { stacks: stacked(momentAt(at).filter(isAwaited), creatures), first: event, index };
    if (index < MOST_COMING) reading.coming.push(moment);
    if (yours) reading.yours = moment;
  }
  return reading;
});
