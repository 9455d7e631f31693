// Conditions running out. An end joins the round's events as it is played, so the marker never waits on one.
import { defined, memoize } from "../../util/index.ts";
import {
  compareMoments,
  comparePlaces,
  ENDS,
  holding,
  lastPlayed,
  markerOf,
  pastOf,
  placeOf,
  restOf,
  withRound,
  type Condition,
  type Fight,
  type FightEvent,
  type Moment,
  type Place,
} from "../model/index.ts";
import { endsWithRound, firstTime } from "./calendar.ts";
import { endConditions } from "./conditions.ts";
import { timeAfterNamed } from "./named-times.ts";

const soonest = memoize((conditions: readonly Condition[]): Place | undefined =>
  holding(conditions)
    .flatMap(({ until }) => until ?? [])
    .sort(comparePlaces)
    .at(0),
);

/** The moment of the next end, if it is in this round and before `event`. One that has gone by comes next. */
export function endBefore(
  { conditions, round, phase }: Fight,
  event?: Moment,
  roundIsClosing = false,
): Moment | undefined {
  const until = phase === "play" ? soonest(conditions) : undefined;
  if (!until || until.round > round.number || (endsWithRound(round) && (!roundIsClosing || event))) return undefined;
  const last = lastPlayed(round);
  const closing = endsWithRound(round) ? timeAfterNamed(round) : undefined;
  const start = { round: round.number, time: closing ?? firstTime(round) };
  const due = { ...(endsWithRound(round) || until.round < round.number ? start : until), rank: ENDS };
  const isOverdue = last && ((endsWithRound(round) && !closing) || compareMoments(due, last) <= 0);
  const moment = isOverdue ? { ...placeOf(last), rank: [...last.rank, -1] } : due;
  // Where the marker was put ahead of its time's other events by hand, the end still comes first.
  const reached = !event || compareMoments(moment, event) < 0 || (!isOverdue && comparePlaces(moment, event) === 0);
  return reached ? moment : undefined;
}

/**
 * Plays the next moment of ends if nothing comes before it, and otherwise gives `fight` back. Ends that follow the round's
 * last event wait for `roundIsClosing`, since a held blow may yet be made.
 */
export function playEnds(fight: Fight, roundIsClosing = false): Fight {
  const { round } = fight;
  const moment = endBefore(fight, markerOf(round), roundIsClosing);
  if (!moment) return fight;
  const afterLastEvent = endsWithRound(round);
  const ending = holding(fight.conditions).filter(
    ({ until }) => until && (afterLastEvent ? until.round <= round.number : comparePlaces(until, moment) <= 0),
  );
  const ends = ending.map(({ id, who, label, secret }): FightEvent => {
    const event = { id: `${round.number}.0.${id}`, who, ...moment, origin: round.number, why: {}, label, secret };
    return defined({ ...event, kind: "end", extra: true });
  });
  const rest = restOf(round);
  const passed = (event: FightEvent): boolean =>
    afterLastEvent ? event.round <= round.number : event.id !== round.marker && compareMoments(event, moment) < 0;
  const first = rest.findIndex((event) => !passed(event));
  const events = [...pastOf(round), ...rest.toSpliced(first < 0 ? rest.length : first, 0, ...ends)];
  const played = withRound(fight, { events, played: ends.at(-1)!.id, playedCount: round.playedCount + ends.length });
  // Whoever comes back after the round's last event has nothing more in it.
  const ended = endConditions(afterLastEvent ? { ...played, phase: "declare" } : played, ending, placeOf(moment), {
    sincePlayed: true,
  });
  return { ...ended, phase: fight.phase };
}
