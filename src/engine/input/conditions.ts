// Reading what a condition is: its length, its rate, its ongoing effect and what follows it.
import { approx, LIMITS, quoted, refuse, type Amount, type GivenCondition } from "../model/index.ts";
import { termsInText } from "./condition-text.ts";
import { parseDuration, readLasting } from "./durations.ts";
import { inDigits, readFraction, readWhole } from "./numbers.ts";
import { fields, maybe, read, typed, type Schema } from "./schema.ts";
import { readText, readYesNo } from "./text.ts";

/** How many conditions may follow one from another. */
const LONGEST_CHAIN = 10;

/** "2", "×2", "1/2", "half" */
const rate = typed((input) => {
  const factor = readFraction(
    typeof input === "string" ? inDigits(readText(input)).replace(/^[x×] ?| ?[x×]$/, "") : input,
  );
  const inRange = approx(factor) >= 1 / LIMITS.blows && approx(factor) <= LIMITS.blows;
  return inRange ? factor : refuse("badRate", { value: quoted(input), most: LIMITS.blows });
});

function readSpan(input: unknown): string | undefined {
  const span = readLasting(input);
  return span && /\dd\d/.test(span) ? refuse("notASpan", { value: quoted(input) }) : span;
}

const every = typed((input) => {
  const span = readSpan(typeof input === "string" ? input.replace(/^\s*(each|every)\s+/i, "") : input);
  const takesTime = !!span && parseDuration(span).some(({ amount }) => approx(amount) > 0);
  return takesTime ? span : refuse("notASpan", { value: quoted(input) });
});

/** "2d4", "d6+1", "1d4+1d6" */
const DICE = /^(?:\d{1,3}\+)?\d{0,2}d[1-9]\d{0,2}(?:[+-](?:\d{0,2}d[1-9]\d{0,2}|\d{1,3}))*$/i;

export function readAmount(input: unknown): Amount {
  const typedText = typeof input === "string" ? readText(input).replace(/[−–]/g, "-").replace(/ |hp$/gi, "") : "";
  const [, sign, dice = ""] = /^([+-]?)(.*)$/.exec(typedText)!;
  if (DICE.test(dice)) return `${sign === "-" ? sign : ""}${dice.toLowerCase().replace(/\bd/g, "1d")}`;
  return readWhole(typedText || input, -LIMITS.number, LIMITS.number);
}

type SpanReader = (input: unknown) => string | undefined;

function conditionFields(span: SpanReader, depth: number) {
  const yesNo = maybe(typed(readYesNo));
  const following = (input: unknown): GivenCondition =>
    depth < LONGEST_CHAIN
      ? read(namedCondition(span, depth + 1), input)
      : refuse("tooMany", { count: depth + 1, most: LONGEST_CHAIN });
  return {
    label: maybe(typed(readText)),
    lasts: maybe(typed(span)),
    out: yesNo,
    rate: maybe(rate),
    secret: yesNo,
    every: maybe(every),
    amount: maybe(typed(readAmount)),
    then: maybe(typed(following)),
    sustained: yesNo,
    withdraws: yesNo,
    rolled: yesNo,
  };
}

/** It may be given in one line of text. */
function namedCondition(span: SpanReader, depth = 1): Schema<GivenCondition> {
  const shape = fields({ ...conditionFields(span, depth), label: typed(readText) });
  return typed((input) => read(shape, typeof input === "string" ? termsInText(input) : input));
}

export const CONDITION_FIELDS = conditionFields(readSpan, 1);

/** What a creature or a weapon carries. Its lengths may be dice. */
export const carriedCondition = namedCondition((input) => readLasting(input));
