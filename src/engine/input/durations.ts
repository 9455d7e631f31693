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
import { readFraction } from "./numbers.ts";
import { readText } from "./text.ts";
import { parsePhrase, secondsOf, type Phrase, type Term, type Unit } from "./time-phrase.ts";

export interface DurationTerm {
  amount: Time;
  /** Empty for the rules' own unit. */
  unit: "" | "s" | "segment" | "round" | "turn" | "minute" | "hour";
}

/** Units that are stored as so many of another. One action fills a six-second round, and where there are several, three do. */
const MULTIPLES: Partial<Record<Unit, [size: number, unit: DurationTerm["unit"]]>> = {
  day: [24, "hour"],
  week: [7 * 24, "hour"],
  month: [30 * 24, "hour"],
  year: [365 * 24, "hour"],
  action: [6, "s"],
  actions: [2, "s"],
  count: [1, ""],
};

function stored({ amount, unit = "count" }: Term): DurationTerm {
  const [size, as] = MULTIPLES[unit] ?? [1, unit as DurationTerm["unit"]];
  return { amount: size === 1 ? amount : readFraction(times(amount, size)), unit: as };
}

const hasDice = (terms: readonly Term[]): boolean => terms.some(({ faces }) => faces);
const hasLevels = ({ terms, most = [], least = [] }: Phrase): boolean =>
  [...terms, ...most, ...least].some(({ levels }) => levels);

function atLevel(terms: readonly Term[], level: number): Term[] {
  // A spell of one round for each two levels still lasts a round at the first.
  const fewest = terms.every(({ levels }) => levels) ? 1 : 0;
  const sum: Term[] = [];
  for (const { levels, ...term } of terms) {
    const amount = times(term.amount, levels ? Math.max(fewest, Math.floor(level / levels)) : 1);
    const like = levels && !term.faces && sum.find(({ unit, faces }) => unit === term.unit && !faces);
    if (like) like.amount = plus(like.amount, amount);
    else if (!levels || amount !== "0") sum.push({ ...term, amount });
  }
  return sum;
}

/** Its terms at a caster's level, and within its bounds. Undefined where the dice or the game would decide which is less. */
function worked(phrase: Phrase, level: number): Term[] | undefined {
  let terms = atLevel(phrase.terms, level);
  for (const [bound, sign] of [[phrase.most, 1] as const, [phrase.least, -1] as const]) {
    if (!bound) continue;
    const [unit, ...others] = new Set(terms.map((term) => term.unit));
    const limit = atLevel(bound, level).map((term) => ({ ...term, unit: term.unit ?? (others[0] ? undefined : unit) }));
    const limits = secondsOf(limit);
    const excess = secondsOf(terms).map((seconds, game) => sign * (seconds - limits[game]!));
    if (excess.every((each) => each >= 0)) terms = limit;
    else if (!excess.every((each) => each <= 0)) return undefined;
  }
  return terms;
}

/** The terms of a time that something takes. They may have dice. */
function timeTaken(input: unknown): Term[] {
  const phrase = parsePhrase(readText(input));
  const isOne = phrase && !phrase.ranged && !hasLevels(phrase) && !phrase.instant === phrase.terms.length > 0;
  const terms = isOne && (phrase.instant ? [{ amount: "0" }] : worked(phrase, 1));
  return terms || refuse("notATime", { value: quoted(input) });
}

/** A duration as rulebooks write it, as the terms that it is the sum of. */
export function parseDuration(input: unknown): DurationTerm[] {
  const terms = timeTaken(input);
  return hasDice(terms) ? refuse("notATime", { value: quoted(input) }) : terms.map(stored);
}

const spelled = (terms: readonly DurationTerm[]): string =>
  terms.map(({ amount, unit }) => `${amount} ${unit}`.trim()).join(" + ");

/** A duration in the one spelling that is stored: "3/2 round", "1 round + 2 segment". */
export const readDuration = (input: unknown): string => spelled(parseDuration(input));

/** The stored spelling or, while there are dice to roll, one in which each roll stands apart: "2d4 x 10 round", "1d4+1 turn". */
function withDice(terms: readonly Term[]): string {
  if (!hasDice(terms)) return spelled(terms.map(stored));
  // With no unit between them, the numbers must be part of one roll.
  const ordered = terms[0]!.unit ? terms : terms.toSorted((a, b) => +!a.faces - +!b.faces);
  return ordered
    .map(({ amount, faces, factor, unit }, i) => {
      const next = ordered[i + 1];
      const figure = faces ? `${amount}d${faces}${factor ? ` x ${factor}` : ""}` : amount;
      const isBonus = faces && !factor && next && next.unit === unit && /^-?\d+$/.test(next.amount) && !next.factor;
      if (isBonus) return approx(next.amount) < 0 ? figure : `${figure}+`;
      return `${figure} ${unit ?? ""}`.trim() + (next ? " + " : "");
    })
    .join("");
}

/** A casting time, with any dice left in. */
export const readCastingTime = (input: unknown): string => withDice(timeTaken(input));

export const needsLevel = (text: string): boolean => {
  const read = attempt(() => ({ phrase: parsePhrase(readText(text)) }));
  return read.ok && !!read.phrase && hasLevels(read.phrase);
};

/** How long a spell lasts, with any dice left in. Undefined for one with no set end, which includes one that is over at once. */
export function readLasting(input: unknown, level?: number): string | undefined {
  const phrase = parsePhrase(readText(input));
  const terms = phrase && !phrase.each && (level || !hasLevels(phrase)) && worked(phrase, level ?? 1);
  if (!terms) refuse("notASpan", { value: quoted(input) });
  return terms.length > 0 ? withDice(terms) : undefined;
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
