import {
  approx,
  attempt,
  ceiling,
  exact,
  over,
  plus,
  quoted,
  refuse,
  times,
  type Clock,
  type Time,
} from "../model/index.ts";
import { inDigits, readFraction } from "./numbers.ts";
import { readText } from "./text.ts";

const UNITS = {
  s: /^(s|secs?|seconds?)$/,
  segment: /^(segs?|segments?|sgs?)$/,
  round: /^(r|rds?|rnds?|rounds?)$/,
  turn: /^(t|turns?|trns?)$/,
  minute: /^(mins?|minutes?)$/,
  hour: /^(h|hrs?|hours?)$/,
  "": /^(|counts?|ticks?|shots?|ranks?|srs?)$/,
};

export interface DurationTerm {
  amount: Time;
  /** Empty for the rules' own unit. */
  unit: keyof typeof UNITS;
}

/** Units that are stored as so many of another. One action fills a six-second round, and where there are several, three do. */
const MULTIPLES: [word: RegExp, size: number, unit: DurationTerm["unit"]][] = [
  [/^days?$/, 24, "hour"],
  [/^(wks?|weeks?)$/, 168, "hour"],
  [/^action$/, 6, "s"],
  [/^actions$/, 2, "s"],
];

const NO_TIME =
  /^(instant(aneous(ly)?|ly)?|inst\.?|immediate(ly)?|none|nil|(1 )?(reaction|(bonus|free|swift|immediate) action)|(less than|under|<) ?1 (seg\.?|segment|second))$/;

/** Notes that leave the time as it is. "Per level" is not one of them, since it multiplies the time. */
const NOTES = [
  / ?[([](?!\+|[^()[\]]*\b(?:level|lvl?)\b)[^()[\]]*[)\]]/g,
  /(?:[,;] ?| )(?:which|when|taken|see)\b.*$/,
  /,? (?:or|and) (?:(?:as )?(?:a |1 )?ritual|more|longer|special)$/,
  /(?<=[a-z.]) ?(?:\/ ?|\bper |\b(?:for )?each )(?!.*\b(?:levels?|lvls?|lv|l|cl|hd|die)\b)[a-z][a-z ]*\.?$/,
  /(?<=[a-z.]) ?[*†+]+$/,
  /\b(?:full|melee|combat|standard|magic|strike)[ -]/g,
  /(?<=round) action$/,
];

function termOf(text: string): DurationTerm | undefined {
  const [, digits = "", word = ""] = /^([^a-z]*?)[ -]?([a-z]*)\.?$/.exec(text) ?? [];
  const counted = digits || (/^(action|round|turn)$/.test(word) ? "1" : "");
  const read = attempt(() => ({ amount: readFraction(counted) }));
  if (!read.ok && read.refusal.code !== "notANumber") refuse(read.refusal.code, read.refusal.data);
  if (!read.ok || approx(read.amount) < 0) return undefined;
  const multiple = MULTIPLES.find(([pattern]) => pattern.test(word));
  if (multiple) return { amount: readFraction(times(read.amount, multiple[1])), unit: multiple[2] };
  const unit = (Object.keys(UNITS) as DurationTerm["unit"][]).find((each) => UNITS[each].test(word));
  return unit === undefined ? undefined : { amount: read.amount, unit };
}

/** A duration as rulebooks write it, as the terms that it is the sum of. */
export function parseDuration(input: unknown): DurationTerm[] {
  const written = inDigits(readText(input));
  const text = NOTES.reduce((rest, note) => rest.replace(note, ""), written).trim();
  if (NO_TIME.test(text)) return [{ amount: "0", unit: "" }];
  const terms = text.split(/(?<=[a-z]\.?) ?(?:[+,&]|\band\b|\bplus\b| )(?: and)? ?(?=\d)/).map(termOf);
  // A bare number after a unit could be of any unit, or be a bonus.
  const whole = terms.every((term): term is DurationTerm => !!term && (terms.length === 1 || term.unit !== ""));
  return whole ? terms : refuse("notATime", { value: quoted(input) });
}

/** A duration in the one spelling that is stored: "3/2 round", "1 round + 2 segment". */
export function readDuration(input: unknown): string {
  return parseDuration(input)
    .map(({ amount, unit }) => `${amount} ${unit}`.trim())
    .join(" + ");
}

/** How many of the rules' units a duration takes. */
export function unitsOf(duration: string, clock: Clock): Time {
  const second = over(clock.length, clock.seconds);
  const sizes = {
    "": "1",
    s: second,
    segment: exact(clock.segment),
    round: exact(clock.length),
    turn: exact(clock.length * (clock.roundsPerTurn ?? 10)),
    minute: times(second, 60),
    hour: times(second, 3600),
  };
  const units = parseDuration(duration).reduce<Time>(
    (sum, { amount, unit }) => plus(sum, times(amount, sizes[unit])),
    "0",
  );
  return clock.continuous ? units : exact(ceiling(units));
}
