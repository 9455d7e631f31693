import { approx, attempt, ceiling, exact, over, quoted, refuse, times, type Clock, type Time } from "../model/index.ts";
import { plainDigits, readFraction } from "./numbers.ts";
import { readText } from "./text.ts";

const UNITS = {
  s: /^(s|secs?|seconds?)$/,
  segment: /^(segs?|segments?)$/,
  round: /^(r|rds?|rnds?|rounds?)$/,
  turn: /^(turns?|trns?)$/,
  minute: /^(mins?|minutes?)$/,
  hour: /^(h|hrs?|hours?)$/,
  "": /^(|counts?|ticks?)$/,
};

export interface Duration {
  amount: Time;
  /** Empty for the rules' own unit. */
  unit: keyof typeof UNITS;
}

export function parseDuration(input: unknown): Duration {
  const text = plainDigits(readText(input)).toLowerCase();
  const [, digits = "", word = ""] = /^([^a-z]*?) ?([a-z]*)(?:\(s\))?\.?$/.exec(text) ?? [];
  const unit = (Object.keys(UNITS) as Duration["unit"][]).find((each) => UNITS[each].test(word));
  const read = attempt(() => ({ amount: readFraction(digits) }));
  if (!read.ok && read.refusal.code !== "notANumber") refuse(read.refusal.code, read.refusal.data);
  if (!read.ok || unit === undefined || approx(read.amount) < 0) refuse("notATime", { value: quoted(input) });
  return { amount: read.amount, unit };
}

/** A duration in the one spelling that is stored: "3/2 round". */
export function readDuration(input: unknown): string {
  const { amount, unit } = parseDuration(input);
  return `${amount} ${unit}`.trim();
}

/** How many of the rules' units a duration takes. */
export function unitsOf(duration: string, clock: Clock): Time {
  const { amount, unit } = parseDuration(duration);
  const second = over(clock.length, clock.seconds);
  const size = {
    "": "1",
    s: second,
    segment: exact(clock.segment),
    round: exact(clock.length),
    turn: exact(clock.length * (clock.roundsPerTurn ?? 10)),
    minute: times(second, 60),
    hour: times(second, 3600),
  }[unit];
  const units = times(amount, size);
  return clock.continuous ? units : exact(ceiling(units));
}
