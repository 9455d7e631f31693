// Taking an event out of its place: holding it, acting now, and moving it to another time.
import { defined, findIn } from "../util/index.ts";
import { rulesetFor } from "./actors.ts";
import { shownTime } from "./calendar.ts";
import { effectOf } from "./deeds.ts";
import { withRound, type Fight, type FightEvent, type Place } from "./fight.ts";
import { pin } from "./losses.ts";
import {
  compareMoments,
  eventOf,
  isPast,
  isPresent,
  lastPlayed,
  mapEvents,
  markerOf,
  placeOf,
  restOf,
  withRest,
  type Moment,
} from "./order.ts";
import { place } from "./placing.ts";
import { refuse } from "./refusal.ts";
import { respend } from "./spots.ts";
import { momentAt, placeWhen, presentPlace, type When } from "./when.ts";

const BEFORE_ALL: Place = { round: -1, time: "0" };

/** An event that can still be ruled on. A held one can, even when the marker has passed where it stood. */
export function comingEvent({ round }: Fight, id: string): FightEvent {
  const event = eventOf(round, id);
  return event.lost || (isPast(round, id) && !event.held) ? refuse("notComing") : event;
}

function without(fight: Fight, gone: (event: FightEvent) => boolean): Fight {
  return withRound(fight, { events: fight.round.events.filter((event) => !gone(event)) });
}

/** Puts events among those to come, in place of any with their ids. */
export function put(fight: Fight, events: readonly FightEvent[], first?: string): Fight {
  const others = without(fight, ({ id }) => events.some((event) => event.id === id));
  return withRest(others, [...restOf(others.round), ...events], first);
}

/** After a ruling on one of its events, the rest of a creature's round follows suit. `since` is where the event stood. */
export function follow(fight: Fight, event: FightEvent, since: Place): Fight {
  const { running } = rulesetFor(fight.round).clock;
  if (running && event.spot && event.who !== null) return place(fight, [event.who], { after: { event, since } });
  return event.kind === "effect" || event.kind === "begin" ? respend(fight, [event.who]) : fight;
}

/** Puts an event that was coming, held or lost at `moment`. A begin takes its effect with it. */
export function moveTo(fight: Fight, before: FightEvent, moment: Moment, first?: string): Fight {
  const { round } = fight;
  const begin = findIn(round.events, before.begin);
  if (begin && !isPast(round, begin.id) && compareMoments(moment, begin) <= 0) refuse("beforeBegin");
  const { held, lost: _lost, finished: _finished, ...bare } = before;
  const was = before.was ?? placeOf(before);
  const event: FightEvent = defined({
    ...bare,
    ...moment,
    was,
    why: { notes: [[held ? "wasHeld" : "byHand", { time: shownTime(round, was) }]] },
    from: before.kind === "effect" ? before.from : undefined,
    provisional: (before.provisional && moment.round > round.number) || undefined,
  });
  const moved = put(fight, withEffect(fight, event), first);
  return follow(pin(moved, event), event, held ? BEFORE_ALL : before);
}

/** The event, and if it is a begin, the effect that follows from where it now stands. */
export function withEffect({ round }: Fight, event: FightEvent): FightEvent[] {
  if (event.kind !== "begin") return [event];
  const { lasts = round.events.find((each) => each.begin === event.id)?.lasts ?? "0", ...begin } = event;
  return [begin, effectOf(round, begin, lasts)];
}

export function moveEvent(fight: Fight, id: string, when: When): Fight {
  const event = comingEvent(fight, id);
  return moveTo(fight, event, momentAt(fight, event, placeWhen(fight.round, when)));
}

export function hold(fight: Fight, id: string): Fight {
  const before = comingEvent(fight, id);
  const isPulse = before.feet !== undefined;
  if (before.held || isPulse || before.kind === "effect" || before.kind === "recovery") refuse("notHoldable");
  // A spell that waits to begin has no landing yet, so its begin keeps its time.
  const effect = fight.round.events.find((each) => each.begin === id);
  const event: FightEvent = defined({
    ...before,
    held: true,
    lasts: effect?.lasts,
    finished: undefined,
    provisional: undefined,
  });
  const held = mapEvents(
    without(fight, (each) => each === effect),
    (each) => (each === before ? event : each),
  );
  return follow(pin(held, event), event, before);
}

/** The event becomes the present one, ahead of whatever the marker was waiting on. */
export function actNow(fight: Fight, id: string): Fight {
  const { round } = fight;
  if (fight.phase !== "play") refuse("notPlaced");
  const event = comingEvent(fight, id);
  const [marker, last] = [markerOf(round), lastPlayed(round)];
  if (event === marker) return fight;
  const ahead = Math.min(marker?.rank[0] ?? 0, last?.rank[0] ?? 0) - 1;
  const rank = marker && isPresent(round, marker) ? marker.rank : [ahead];
  return moveTo(fight, event, { ...presentPlace(round), rank }, id);
}
