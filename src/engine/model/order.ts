// The order of a round's events, and where the marker stands among them.
import { findIn, mapInPlace, memoize, positionIn } from "../../util/index.ts";
import type { FightEvent, Place, Rank } from "./events.ts";
import { withChangedRound, withRound, type Fight, type Round } from "./fight.ts";
import { LIMITS } from "./limits.ts";
import { refuse } from "./refusal.ts";
import { compareTimes } from "./time.ts";

export type Moment = Place & { rank: Rank };

export const comparePlaces = (a: Place, b: Place): number => a.round - b.round || compareTimes(a.time, b.time);

/** A rank with something added comes just after the rank itself. */
export function compareRanks(a: Rank, b: Rank): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i]! - b[i]!;
  return a.length - b.length;
}

export const compareMoments = (a: Moment, b: Moment): number => comparePlaces(a, b) || compareRanks(a.rank, b.rank);
export const sameMoment = (a?: Moment, b?: Moment): boolean => !!a && !!b && compareMoments(a, b) === 0;
export const placeOf = ({ round, time }: Place): Place => ({ round, time });
export const isLive = (event: FightEvent): boolean => !event.lost && !event.held;

export const pastCount = (round: Round): number => positionIn(round.events, round.played) + 1;
export const pastOf = (round: Round): FightEvent[] => round.events.slice(0, pastCount(round));
export const restOf = (round: Round): FightEvent[] => round.events.slice(pastCount(round));
export const lastPlayed = (round: Round): FightEvent | undefined => findIn(round.events, round.played);
export const markerOf = (round: Round): FightEvent | undefined => findIn(round.events, round.marker);
export const playedOf = (round: Round): FightEvent[] => pastOf(round).filter(isLive);
export const isPast = (round: Round, id: string): boolean => positionIn(round.events, id) < pastCount(round);

/** Nothing has been done about it yet. A held event is unplayed even when the marker has passed where it stood. */
export const isUnplayed = (round: Round, event: FightEvent): boolean =>
  !event.lost && !event.made && !event.finished && (!!event.held || !isPast(round, event.id));

export function eventOf(round: Round, id: string): FightEvent {
  return findIn(round.events, id) ?? refuse("noSuchEvent");
}

/** A moment is present, and no longer merely waited at, once one of its events has been played. */
export const isPresent = (round: Round, event: FightEvent): boolean => sameMoment(lastPlayed(round), event);

/** The events still to play this round, in order. */
export function* comingOf(round: Round): Generator<FightEvent, void> {
  for (let i = pastCount(round); i < round.events.length; i++) {
    const event = round.events[i]!;
    if (event.round === round.number && isLive(event)) yield event;
  }
}

export function presentMoment(round: Round): FightEvent[] {
  const moment: FightEvent[] = [];
  for (const event of comingOf(round)) {
    if (moment[0] && !sameMoment(moment[0], event)) break;
    moment.push(event);
  }
  return moment;
}

/** A moment of nothing but moves, of recoveries, or of ongoing effects, is a single stop. */
export function isSingleStop(moment: readonly { kind: string }[]): boolean {
  return ["move", "recovery", "ongoing"].some((kind) => moment.every((event) => event.kind === kind));
}

/** The events that one press of Next plays. Of a run of pulses, they are the first second. */
export function presentStop(round: Round): FightEvent[] {
  const marker = markerOf(round);
  if (!marker || !isSingleStop([marker])) return marker ? [marker] : [];
  const moment = presentMoment(round);
  return isSingleStop(moment) ? moment : [marker];
}

export function withMarker(fight: Fight): Fight {
  const marker = fight.phase === "play" ? (comingOf(fight.round).next().value?.id ?? null) : null;
  return marker === fight.round.marker ? fight : withRound(fight, { marker });
}

export const eventsIn = memoize((rounds: readonly Round[]) =>
  rounds.reduce((all, { events }) => all + events.length, 0),
);

/** Refuses to let the present round grow to `count` events, if that passes a limit. */
export function checkEventCount({ round, history }: Fight, count: number): void {
  if (count <= round.events.length) return;
  if (count > LIMITS.roundEvents) refuse("tooManyInRound", { most: LIMITS.roundEvents });
  if (eventsIn(history) + count > LIMITS.events) refuse("tooManyEvents", { most: LIMITS.events });
}

/** Replaces the events that are not yet past, and sorts them. The event `first` stays ahead of any that join its moment. */
export function withRest(fight: Fight, rest: readonly FightEvent[], first: string | null = fight.round.marker): Fight {
  checkEventCount(fight, pastCount(fight.round) + rest.length);
  const turnInMoment = (event: FightEvent): number => {
    // A skipped blow is past as soon as its moment is present, wherever its owner stands in the roster.
    if (event.lost?.cause === "idle") return -2;
    // Events that players have finished come next, between -2 and -1, in their present order.
    if (event.finished && event.early && event.kind !== "effect")
      return -1 - 1 / (2 + positionIn(fight.round.events, event.id));
    if (event.id === first) return -1;
    return event.who === null ? fight.roster.length : positionIn(fight.roster, event.who);
  };
  const sorted = rest.toSorted((a, b) => compareMoments(a, b) || turnInMoment(a) - turnInMoment(b));
  return withMarker(withRound(fight, { events: [...pastOf(fight.round), ...sorted] }));
}

/** Changes events where they stand, past or not. */
export function mapEvents(fight: Fight, change: (event: FightEvent) => FightEvent): Fight {
  const events = mapInPlace(fight.round.events, change);
  return events === fight.round.events ? fight : withMarker(withRound(fight, { events }));
}

/** Puts a changed event where it stood, in the present round or an earlier one. */
export const withChangedEvent = (fight: Fight, round: Round, event: FightEvent): Fight =>
  withChangedRound(fight, round, { events: mapInPlace(round.events, (each) => (each.id === event.id ? event : each)) });

/** The moment from which a change takes effect. `played` is whether that moment's own event has been played. */
export type Cut = Moment & { played: boolean };

/** The marker, or with `sincePlayed` the last event played. There is none while the round is untouched. */
export function cutOf(round: Round, sincePlayed = false): Cut | undefined {
  const last = lastPlayed(round);
  if (!last) return undefined;
  const at = (sincePlayed ? undefined : markerOf(round)) ?? last;
  return { ...placeOf(at), rank: at.rank, played: at === last };
}

/** Whether the moment has gone by at the cut. */
export function isLate(moment: Moment, cut: Cut): boolean {
  const order = compareMoments(moment, cut);
  return order < 0 || (order === 0 && cut.played);
}

/** The `nth` moment after the cut's own. */
export function justAfter(cut: Moment, nth = 0): Moment {
  return { ...placeOf(cut), rank: [...cut.rank, 1, nth] };
}

/** Where the round stands to a player: the last event that they have seen played, and the one that they see as present. */
export interface Seen {
  played?: string;
  marker?: string;
}

/** The round with its marker where a player sees it, which is further on while something that they cannot see is ruled on. */
export function asSeen(round: Round, seen: Seen | undefined): Round {
  if (!seen) return round;
  const [marker, played] = [seen.marker, seen.played].map((id) => (id === undefined ? null : eventOf(round, id).id));
  if (marker && isPast(round, marker)) refuse("notComing");
  // With nothing left to see, the present is still no earlier than what has been played unseen.
  const overtaken = !marker && (!played || isPast(round, played));
  return { ...round, marker: marker ?? null, played: overtaken ? round.played : (played ?? null) };
}
