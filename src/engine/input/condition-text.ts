// A condition in one line, as it is typed on a sheet: "Poisoned, 1d4 rounds, secret, then Dead".
import { attempt, isDead, quoted, refuse, times, type GivenCondition } from "../model/index.ts";
import { parseDuration, readLasting } from "./durations.ts";
import { inDigits } from "./numbers.ts";
import { readText } from "./text.ts";

const SWITCHES = ["out", "secret", "sustained", "withdraws"] as const;

/** "+3 each round", "1d6", "2 hp every 3 segments", "1/round" */
const ONGOING = /^([+\-−–]?) ?([\dd](?:[\dd+-]*\d)?)(?: ?hp)?(?:(?: (?:each|every|per|a) | ?\/ ?)(.+))?$/i;
const COUNTS = ["once", "twice", "thrice"];

function countOf(part: string): number | undefined {
  const [, figure] = /^(\d{1,3}) times$/.exec(inDigits(part)) ?? [];
  return Number(figure) || COUNTS.indexOf(part.toLowerCase()) + 1 || undefined;
}

const multiplied = (span: string, count: number): string =>
  parseDuration(span)
    .map(({ amount, unit }) => `${times(amount, count)} ${unit}`)
    .join(" + ");

/** Its fields, still to be read. An amount with no sign is damage, and by default comes each round. */
export function termsInText(input: string): Record<string, unknown> {
  const [own = "", then] = readText(input).split(/(?:^|[,;] ?| )then (.*)/is);
  const terms: Record<string, unknown> = { then };
  let count: number | undefined;
  for (const part of own.split(/; ?|,(?!\d) ?/).flatMap((each) => each.trim() || [])) {
    const on = SWITCHES.find((each) => each === part.toLowerCase());
    const [, sign, amount, every = "1 round"] = ONGOING.exec(part) ?? [];
    const span = part.replace(/^for /i, "");
    if (on) terms[on] = true;
    else if (amount) Object.assign(terms, { amount: (sign === "+" ? "" : "-") + amount, every });
    else if (/^(each|every) /i.test(part)) terms.every = part;
    else if (countOf(part)) count = countOf(part);
    else if (/^(rate |[x×] ?(?=\d))/i.test(part)) terms.rate = part.replace(/^rate /i, "");
    else if (attempt(() => ({ read: readLasting(span) ?? refuse("empty") })).ok) terms.lasts = span;
    else if (terms.label === undefined && !/^\d/.test(part)) terms.label = part;
    else refuse("notATerm", { value: quoted(part) });
  }
  if (count) terms.lasts = multiplied(String(terms.every ?? "1 round").replace(/^(each|every) /i, ""), count);
  return isDead(terms.label as string | undefined) ? { ...terms, out: true } : terms;
}

/** The way back. `span` spells a duration. */
export function conditionText(given: GivenCondition, span = (duration: string): string => duration): string {
  const { label, lasts, amount, every, rate, then } = given;
  const often = every && (every === "1 round" ? "each round" : `every ${span(every)}`);
  const signed = amount === undefined ? [] : String(amount).replace(/^(?!-)/, "+");
  return [
    label,
    often && [signed, often].flat().join(" "),
    lasts && `${/[a-z]$/.test(lasts) ? "" : "for "}${span(lasts)}`,
    rate && `rate ${rate}`,
    ...SWITCHES.filter((each) => given[each]),
    then && `then ${conditionText(then, span)}`,
  ]
    .filter(Boolean)
    .join(", ");
}
