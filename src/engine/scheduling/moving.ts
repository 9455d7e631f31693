// Putting a single event at another place, and what that does to its owner's other events.
import { defined, findIn } from "../../util/index.ts";
import {
  compareMoments,
  eventOf,
  isPast,
  placeOf,
  refuse,
  restOf,
  withRest,
  withRound,
  type Fight,
  type FightEvent,
  type Moment,
  type Note,
  type Place,
} from "../model/index.ts";
import { shownTime } from "./calendar.ts";
import { effectOf } from "./events.ts";
import { rulesetFor } from "./fighters.ts";
import { pin } from "./losses.ts";
import { place } from "./placing.ts";
import { respend } from "./spending.ts";

const BEFORE_ALL: Place = { round: -1, time: "0" };

/** An event that can still be ruled on. A held one can, even when the marker has passed where it stood. */
export function comingEvent({ round }: Fight, id: string): FightEvent {
  const event = eventOf(round, id);
  return event.lost || event.kind === "end" || (isPast(round, id) && !event.held) ? refuse("notComing") : event;
}

export function withoutEvents(fight: Fight, gone: (event: FightEvent) => boolean): Fight {
  return withRound(fight, { events: fight.round.events.filter((event) => !gone(event)) });
}

/** Puts events among those to come, in place of any with their ids. */
export function putEvents(fight: Fight, events: readonly FightEvent[], first?: string): Fight {
  const others = withoutEvents(fight, ({ id }) => events.some((event) => event.id === id));
  return withRest(others, [...restOf(others.round), ...events], first);
}

/** After a ruling on one of its events, the rest of a creature's round follows suit. `since` is where the event stood. */
export function rescheduleAfter(fight: Fight, event: FightEvent, since: Place): Fight {
  const { chained } = rulesetFor(fight.round).scheduling;
  if (chained && event.spot && event.who !== null) return place(fight, [event.who], { after: { event, since } });
  return event.kind === "effect" || event.kind === "begin" ? respend(fight, [event.who]) : fight;
}

/** Puts an event that was coming, held or lost at `moment`. A begin takes its effect with it. */
export function moveTo(fight: Fight, before: FightEvent, moment: Moment, first?: string): Fight {
  const { round } = fight;
  const begin = findIn(round.events, before.begin);
  if (begin && !isPast(round, begin.id) && compareMoments(moment, begin) <= 0) refuse("beforeBegin");
  const { held, lost: _lost, finished: _finished, ...bare } = before;
  const was = before.was ?? placeOf(before);
  // The number of a named time would mean nothing to the table.
  const note: Note = rulesetFor(round).rules.times
    ? [held ? "held" : "moved"]
    : [held ? "wasHeld" : "byHand", { time: shownTime(round, was) }];
  const event: FightEvent = defined({
    ...bare,
    ...moment,
    was,
    why: { notes: [note] },
    from: before.kind === "effect" ? before.from : undefined,
    provisional: (before.provisional && moment.round > round.number) || undefined,
  });
  const moved = putEvents(fight, withEffect(fight, event), first);
  const next = rescheduleAfter(pin(moved, event), event, held ? BEFORE_ALL : before);
  return first ? withRest(next, restOf(next.round), first) : next;
}

/** The event, and if it is a begin, the effect that follows from where it now stands. */
export function withEffect({ round }: Fight, event: FightEvent): FightEvent[] {
  if (event.kind !== "begin") return [event];
  const { lasts = round.events.find((each) => each.begin === event.id)?.lasts ?? "0", ...begin } = event;
  return [begin, effectOf(round, begin, lasts)];
}
