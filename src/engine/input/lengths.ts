import { attempt, LIMITS, quoted, refuse, tidy } from "../model/index.ts";
import { plainDigits, readNumber } from "./numbers.ts";

const FOOT = / ?(?:['’′]|ft\.?|feet|foot)$/i;
const INCHES = /^(?:(\d+) ?(?:'|ft\.?|feet|foot)[ ,-]*)?([\d./ ]+?) ?(?:"|''|in\.?|inch|inches)$/;
/** A dash between a whole number and a fraction, as in "1-1/2", makes no range. */
const RANGE = /(?<=[\d'"]|ft\.?) ?(?:-| to ) ?(?=\d)(?!\d+ ?\/)/;

/** Feet, with or without the unit: 6, "6'", "3.5 ft". */
export function readFeet(input: unknown): number {
  return readNumber(
    typeof input === "string" && input.length <= LIMITS.text ? tidy(input).replace(FOOT, "") : input,
    0,
  );
}

/** As the games themselves convert: a square of 1.5 m is one of 5 ft. */
export const FEET_IN_A_METRE = 10 / 3;

/** On the ground, a rulebook's inch is ten feet. */
const SCALES: [RegExp, number][] = [
  [/ ?(?:["“”″]|['’′]{2}|in\.?|inch|inches)$/i, 10],
  [/ ?(?:yds?\.?|yards?)$/i, 3],
  [/ ?(?:m\.?|met(?:re|er)s?)$/i, FEET_IN_A_METRE],
];

/** Feet of ground: 40, "40 ft", 4", "10 yards", "12 m". */
function groundIn(input: unknown): number {
  const text = typeof input === "string" && input.length <= LIMITS.text ? tidy(input) : "";
  const [unit, feet] = SCALES.find(([each]) => each.test(text)) ?? [];
  return unit && feet ? readFeet(Number((readNumber(text.replace(unit, ""), 0) * feet).toFixed(6))) : readFeet(input);
}

/** A refusal quotes all that was typed, not just the part that was read. */
export function readGround(input: unknown, part = input): number {
  const read = attempt(() => ({ feet: groundIn(part) }));
  if (read.ok) return read.feet;
  const { code, data } = read.refusal;
  return refuse(code === "notANumber" ? "notADistance" : code, { ...data, value: quoted(input) });
}

export const readDistance = (input: unknown): number => readGround(input);

function feetIn(text: string): number {
  const [, feet = 0, inches] = INCHES.exec(text) ?? [];
  return inches ? Number(feet) + readNumber(inches, 0) / 12 : readFeet(text);
}

/** A weapon's length in feet, as rulebooks print it: 15", 5'6", c. 3½', 7'+. A range counts as its middle. */
export function readLength(input: unknown): number {
  if (typeof input !== "string" || input.length > LIMITS.text) return readFeet(input);
  const text = plainDigits(input)
    .toLowerCase()
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/^(?:ca?\.?|circa|about|approx\.?|[~≈]) ?| ?[+*†]+$/g, "");
  const ends = INCHES.test(text) ? [text] : text.split(RANGE);
  // In 12-18", the unit is that of both ends.
  if (ends.length === 2 && INCHES.test(ends[1]!) && /\d$/.test(ends[0]!)) ends[0] += '"';
  const read = attempt(() => ({ feet: ends.map(feetIn) }));
  if (!read.ok) refuse(read.refusal.code, { ...read.refusal.data, value: quoted(input) });
  return ends.length > 2 ? readFeet(input) : Number(((read.feet[0]! + read.feet.at(-1)!) / 2).toFixed(2));
}
