// Conditions doing their work and running out. These join the round's events only when nothing comes before them. An end
// is played there and then, unless another condition follows it: that, like an ongoing effect, waits as a stop.
import { defined, memoize, positionIn } from "../../util/index.ts";
import {
  checkEventCount,
  compareMoments,
  comparePlaces,
  ENDS,
  holding,
  isOfCondition,
  lastPlayed,
  markerOf,
  ONGOING,
  pastOf,
  placeOf,
  restOf,
  takesPoints,
  withMarker,
  withRest,
  withRound,
  type Condition,
  type Fight,
  type FightEvent,
  type Moment,
  type Place,
  type Rank,
  type Round,
} from "../model/index.ts";
import { endsWithRound, firstTime } from "./calendar.ts";
import { isPastHarm, repeatAfter, runOut } from "./conditions.ts";
import { timeAfterNamed } from "./named-times.ts";

/** Where it next does its work, unless it has run out by then. */
const workOf = ({ next, until }: Condition): Place | undefined =>
  next && (!until || comparePlaces(next, until) <= 0) ? next : undefined;

const soonest = memoize((conditions: readonly Condition[]) => {
  const first = (placeFor: (condition: Condition) => Place | undefined): Place | undefined =>
    holding(conditions)
      .flatMap((each) => placeFor(each) ?? [])
      .sort(comparePlaces)
      .at(0);
  return { work: first(workOf), end: first(({ until }) => until) };
});

/** The moment for what is due at `place`, if that is in this round and not after `event`. One that has gone by comes next. */
function momentDue(round: Round, place: Place | undefined, rank: Rank, event?: FightEvent): Moment | undefined {
  if (!place || place.round > round.number) return undefined;
  const last = lastPlayed(round);
  const closing = endsWithRound(round) ? timeAfterNamed(round) : undefined;
  const start = { round: round.number, time: closing ?? firstTime(round) };
  const due = { ...(endsWithRound(round) || place.round < round.number ? start : place), rank };
  const isOverdue = last && ((endsWithRound(round) && !closing) || compareMoments(due, last) <= 0);
  const moment = isOverdue ? { ...placeOf(last), rank: [...last.rank, rank === ENDS ? -1 : -2] } : due;
  if (!event) return moment;
  if (isOfCondition(event)) {
    // Ongoing effects of one time share a moment. Ends wait for whatever stop is there.
    const joins = rank === ONGOING && event.kind === "ongoing";
    if (joins && (endsWithRound(round) || comparePlaces(moment, event) === 0))
      return { ...placeOf(event), rank: event.rank };
    return !endsWithRound(round) && comparePlaces(moment, event) < 0 ? moment : undefined;
  }
  // Where the marker was put ahead of its time's other events by hand, the end still comes first.
  const reached = compareMoments(moment, event) < 0 || (!isOverdue && comparePlaces(moment, event) === 0);
  return reached && !endsWithRound(round) ? moment : undefined;
}

/** Leaves out those whose end already waits as a stop, as it still does when a blow is put ahead of it. */
function notWaiting(round: Round, conditions: readonly Condition[]): readonly Condition[] {
  const waiting = new Set(restOf(round).flatMap(({ kind, source }) => (kind === "end" ? source : [])));
  return waiting.size ? conditions.filter(({ id }) => !waiting.has(id)) : conditions;
}

type Due = Moment & { kind: "end" | "ongoing" };

/** The next moment of ongoing effects or of ends, if it comes before `event`. */
export function dueBefore(
  { conditions, round, phase }: Fight,
  event?: FightEvent,
  roundIsClosing = false,
): Due | undefined {
  if (phase !== "play") return undefined;
  const { work, end } = soonest(conditions);
  const working = momentDue(round, work, ONGOING, event);
  const mayEnd = (roundIsClosing || !endsWithRound(round)) && momentDue(round, end, ENDS, event);
  // Only then is the round searched for ends that already wait, so that a plain step stays quick.
  const ending = mayEnd ? momentDue(round, soonest(notWaiting(round, conditions)).end, ENDS, event) : undefined;
  if (working && (!ending || compareMoments(working, ending) <= 0)) return { ...working, kind: "ongoing" };
  return ending && { ...ending, kind: "end" };
}

const isDueBy = (round: Round, place: Place | undefined, moment: Moment): boolean =>
  !!place && (endsWithRound(round) ? place.round <= round.number : comparePlaces(place, moment) <= 0);

const eventFor = (round: Round, { id, who, label, secret }: Condition, moment: Moment) =>
  ({
    id: `${round.number}.0.${id}`,
    who,
    ...moment,
    origin: round.number,
    why: {},
    label,
    secret,
    extra: true,
  }) as const;

/** Puts events where the marker is, ahead of all that is still to come. */
function withInserted(fight: Fight, added: readonly FightEvent[], moment: Moment): Fight {
  const { round } = fight;
  checkEventCount(fight, round.events.length + added.length);
  const rest = restOf(round);
  const passed = (event: FightEvent): boolean =>
    event.id !== round.marker &&
    (endsWithRound(round) ? event.round <= round.number : compareMoments(event, moment) < 0);
  const first = rest.findIndex((event) => !passed(event));
  return withRound(fight, {
    events: [...pastOf(round), ...rest.toSpliced(first < 0 ? rest.length : first, 0, ...added)],
  });
}

function withOngoing(fight: Fight, moment: Moment): Fight {
  const { round } = fight;
  const events: FightEvent[] = [];
  // Thousands of conditions may keep the same time, and reading a duration is slow.
  const known = new Map<string, Place>();
  const nextOf = ({ next, every }: Condition): Place => {
    const key = `${next!.round} ${next!.time} ${every}`;
    if (!known.has(key)) known.set(key, repeatAfter(round, next!, every!));
    return known.get(key)!;
  };
  const conditions = fight.conditions.map((condition) => {
    let each = condition;
    const works = !isPastHarm(fight, each) || !takesPoints(each.amount ?? -1);
    while (!each.ended && isDueBy(round, workOf(each), moment)) {
      const [event, times] = [eventFor(round, each, moment), (each.times ?? 0) + 1];
      if (works)
        events.push(
          defined({ ...event, id: `${event.id}.${times}`, kind: "ongoing", source: each.id, amount: each.amount }),
        );
      checkEventCount(fight, round.events.length + events.length);
      each = { ...each, times, next: nextOf(each) };
    }
    return each;
  });
  const next = { ...fight, conditions };
  if (markerOf(round)?.kind === "ongoing") return withRest(next, [...restOf(round), ...events]);
  return withMarker(withInserted(next, inRosterOrder(fight, events), moment));
}

const inRosterOrder = ({ roster }: Fight, events: FightEvent[]): FightEvent[] =>
  events.toSorted((a, b) => positionIn(roster, a.who) - positionIn(roster, b.who));

function withEnds(fight: Fight, moment: Moment): Fight {
  const { round } = fight;
  const due = holding(notWaiting(round, fight.conditions)).filter(({ until }) => isDueBy(round, until, moment));
  const isStop = (each: Condition): boolean => !!each.then && !isPastHarm(fight, each);
  const ending = due.filter((each) => !isStop(each));
  const ends = ending.map((each): FightEvent => defined({ ...eventFor(round, each, moment), kind: "end" }));
  const stops = due
    .filter(isStop)
    .map((each): FightEvent =>
      defined({ ...eventFor(round, each, moment), kind: "end", source: each.id, condition: each.then }),
    );
  const played = withRound(withInserted(fight, [...ends, ...inRosterOrder(fight, stops)], moment), {
    played: ends.at(-1)?.id ?? round.played,
    playedCount: round.playedCount + ends.length,
  });
  return runOut(stops.length ? withMarker(played) : played, ending, placeOf(moment));
}

/**
 * Comes to the next moment of ongoing effects or ends if nothing is before it, and otherwise gives `fight` back. Ends that
 * follow the round's last event wait for `roundIsClosing`, since a held blow may yet be made.
 */
export function playEnds(fight: Fight, roundIsClosing = false): Fight {
  const due = dueBefore(fight, markerOf(fight.round), roundIsClosing);
  if (!due) return fight;
  const { kind, ...moment } = due;
  const next = (kind === "ongoing" ? withOngoing : withEnds)(fight, moment);
  if (!restOf(next.round).some(isOfCondition)) return next;
  // Coming to a stop plays nothing, so only the log can tell an export which rulings were made at it.
  const ruling = { played: fight.round.playedCount, command: { type: "due" } };
  return withRound(next, { rulings: [...next.round.rulings, ruling] });
}
