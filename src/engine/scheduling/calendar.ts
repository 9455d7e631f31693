// Between a place (a round and a time in it) and an offset from the start of the present round.
import {
  approx,
  ceiling,
  exact,
  plus,
  saidTime,
  storedTime,
  times,
  type Clock,
  type Place,
  type Round,
  type SaidTime,
  type Time,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";

/** Surprise is shorter than the rounds after it. */
function startOf(round: Round, later: number): number {
  return later <= 0 ? 0 : round.length + (later - 1) * rulesetOf(round.rules).clock.length;
}

export function offsetOf(round: Round, place: Place): Time {
  return plus(place.time, startOf(round, place.round - round.number));
}

export function placeAt(round: Round, offset: Time): Place {
  const { clock } = rulesetOf(round.rules);
  const beyond = approx(offset) - round.length;
  if (clock.open || (clock.continuous ? beyond < 0 : beyond <= 0)) return { round: round.number, time: offset };
  const later = clock.continuous ? Math.floor(beyond / clock.length) + 1 : Math.ceil(beyond / clock.length);
  return { round: round.number + later, time: plus(offset, -startOf(round, later)) };
}

/** Each whole round of `span` leads to the same count a round later, and the rest wraps round if it passes count 1. */
function countedDown(clock: Clock, place: Place, span: number): Place {
  const { time, pass } = saidTime(clock, place.time);
  const rest = span % clock.length;
  const wraps = rest > 0 && approx(time) - rest < 1;
  const later = Math.floor(span / clock.length) + Number(wraps);
  const count = exact(approx(time) - rest + (wraps ? clock.length : 0));
  return { round: place.round + later, time: storedTime(clock, { time: count, pass: later ? 1 : pass }) };
}

/** `span` after a place. Unlike a placement, this passes into a later round on an open clock too. */
export function placeAfter(round: Round, place: Place, span: Time): Place {
  const { clock } = rulesetOf(round.rules);
  if (clock.down) return countedDown(clock, place, approx(span));
  const offset = plus(offsetOf(round, place), span);
  const later = Math.ceil(approx(offset) / clock.length) - 1;
  if (!clock.open || later <= 0 || approx(span) === 0) return placeAt(round, offset);
  return { round: round.number + later, time: plus(offset, -later * clock.length) };
}

/** Where counts are rolled afresh, a count in a later round means nothing, so a condition ends after that round's last event. */
export const endsWithRound = ({ rules }: Pick<Round, "rules">): boolean => !!rulesetOf(rules).clock.open;

export const firstTime = (round: Round): Time => (rulesetOf(round.rules).clock.continuous ? "0" : "1");

/** The time as people say it. A running clock never restarts. */
export function saidAt(round: Round, place: Place): SaidTime {
  const { clock } = rulesetOf(round.rules);
  if (!clock.running) return saidTime(clock, place.time);
  return { time: plus(place.time, round.units + (place.round - round.number) * clock.length) };
}

export const shownTime = (round: Round, place: Place): Time => saidAt(round, place).time;

/** Where an event that is carried into a round falls when that round has other rules: as far through its own round. */
export function convertedPlace(place: Place, from: Round, to: Round): Place {
  const [before, after] = [rulesetOf(from.rules).clock, rulesetOf(to.rules).clock];
  const passed = before.continuous ? place.time : plus(place.time, -1);
  const scaled = times(passed, `${after.length}/${before.length}`);
  const within = approx(scaled) >= after.length ? String(after.length - 1) : approx(scaled) < 0 ? "0" : scaled;
  return { round: place.round, time: after.continuous ? within : String(1 - ceiling(times(within, -1))) };
}

/** Whole seconds from the fight's start to a time in this round. */
export function secondsAt(round: Round, time: Time | "end"): number {
  const { clock } = rulesetOf(round.rules);
  // A count that runs down gives the order alone, so its round passes all at once.
  if (clock.down && time !== "end") return round.seconds;
  const passed = time === "end" ? round.length : approx(time) - (clock.continuous ? 0 : 1);
  const units = Math.max(0, Math.min(round.length, passed));
  return round.seconds + Math.floor((units * clock.seconds) / clock.length + 1e-9);
}
