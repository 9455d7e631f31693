// From a time as the GM gives it to a moment in the order.
import { findIn } from "../../util/index.ts";
import { readTime, unitsOf } from "../input/index.ts";
import {
  approx,
  compareMoments,
  comparePlaces,
  cutOf,
  isLate,
  justAfter,
  lastPlayed,
  LIMITS,
  markerOf,
  placeOf,
  plus,
  refuse,
  saidTime,
  storedTime,
  typedTime,
  type Fight,
  type FightEvent,
  type Moment,
  type Place,
  type Round,
  type Time,
} from "../model/index.ts";
import { EFFECTS } from "../rules/index.ts";
import { firstTime, offsetOf, placeAfter, placeAt } from "./calendar.ts";
import { fighterNow, rulesetFor } from "./fighters.ts";

/** A time as people say it, in the round given or this one. What is past the round's end carries over. */
export interface When {
  /** "17", or where there are passes "pass 2, 22". */
  time?: string;
  round?: number;
  /** A duration from now, in place of a time. */
  after?: string;
}

export function presentPlace(round: Round): Place {
  return placeOf(markerOf(round) ?? lastPlayed(round) ?? { round: round.number, time: firstTime(round) });
}

function placeInRound(round: Round, number: number, time: Time): Place {
  const { clock } = rulesetFor(round);
  if (number < round.number) refuse("roundGone", { value: number });
  if (number > round.number + LIMITS.rounds) refuse("tooFar", { value: number, most: LIMITS.rounds });
  if (clock.open) return { round: number, time };
  if (approx(time) < approx(firstTime(round))) refuse("beforeRound", { value: typedTime(time) });
  return placeAt(round, offsetOf(round, { round: number, time }));
}

/** A count that names no pass is in the present one, or in that of `usual` if it is later. */
function passFor(round: Round, number: number, usual?: Place): number {
  const { clock } = rulesetFor(round);
  const places = [presentPlace(round), usual].filter((place) => place?.round === number);
  return Math.max(1, ...places.map((place) => saidTime(clock, place!.time).pass ?? 1));
}

export function placeWhen(round: Round, { time: written, round: number, after }: When, usual?: Place): Place {
  const { clock } = rulesetFor(round);
  if (written === undefined) {
    if (after !== undefined) return placeAfter(round, presentPlace(round), unitsOf(after, clock));
    return number === undefined ? presentPlace(round) : placeInRound(round, number, firstTime(round));
  }
  const { time, pass } = readTime(written);
  if (!clock.continuous && time.includes("/")) refuse("notWhole", { value: typedTime(time) });
  if (Math.abs(approx(time) - (clock.running ? round.units : 0)) > LIMITS.roundsCarried * clock.length)
    refuse("tooFar", { value: typedTime(time), most: LIMITS.roundsCarried });
  if (pass && !clock.passes) refuse("noPasses");
  const within = number ?? round.number;
  const stored = storedTime(clock, { time, pass: pass ?? passFor(round, within, usual) });
  if (!clock.running) return placeInRound(round, within, stored);
  // A count on a running clock says its own round.
  return approx(time) > round.units ? placeAt(round, plus(time, -round.units)) : refuse("beforeRound", { value: time });
}

/** The moment for an event at a place. One that has already gone by comes next. */
export function momentAt(fight: Fight, event: Pick<FightEvent, "who" | "kind">, at: Place): Moment {
  const { rules, options, clock } = rulesetFor(fight.round);
  const creature = findIn(fight.roster, event.who);
  const time = approx(saidTime(clock, at.time).time);
  const rank = creature ? rules.rank(event.kind, fighterNow(fight, creature), time, options) : EFFECTS;
  const moment = { ...at, rank };
  const [played, marker] = [cutOf(fight.round, true), cutOf(fight.round)];
  if (!played || !marker || !isLate(moment, played)) return moment;
  if (!marker.played && compareMoments(moment, marker) === 0) return moment;
  return justAfter(comparePlaces(at, played) === 0 ? played : marker);
}
