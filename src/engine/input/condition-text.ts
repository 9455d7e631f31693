// A condition in one line, as it is typed on a sheet: "Poisoned, 1d4 rounds, secret, then Dead".
import { attempt, isDead, quoted, refuse, times, type GivenCondition } from "../model/index.ts";
import { parseDuration, readLasting } from "./durations.ts";
import { inDigits } from "./numbers.ts";
import { readText } from "./text.ts";

const SWITCHES = ["out", "secret", "sustained", "withdraws"] as const;

/** "+3 each round", "1d6", "2 hp every 3 segments", "1/round". "3/2 rounds" is a length. */
const ONGOING =
  /^(?!\d+ ?\/ ?\d)([+\-−–]?) ?([\dd](?:[\dd+-]*\d)?)(?: ?hp)?(?:(?: (?:each|every|per|a) | ?\/ ?)(.+))?$/i;
const COUNTS = ["once", "twice", "thrice"];

function countOf(part: string): number | undefined {
  const [, figure] = /^(\d{1,3}) times$/.exec(inDigits(part)) ?? [];
  return Number(figure) || COUNTS.indexOf(part.toLowerCase()) + 1 || undefined;
}

const multiplied = (span: string, count: number): string =>
  parseDuration(span)
    .map(({ amount, unit }) => `${times(amount, count)} ${unit}`)
    .join(" + ");

/** Where a comma has been left out: "Paralysed 3d4 turns", "1d6 twice". The 2 of "Frightened 2" is part of its name. */
const AFTER_NAME = /(?<=^\p{L}[^\d]*?) (?=(?:for )?[+\-−–]?(?:\d*d\d|\d[\d/.,-]* ?\p{L}))/iu;
const BEFORE_COUNT = / (?=(?:once|twice|thrice|\d+ times)$)/i;

function partsOf(line: string): string[] {
  const [first = "", ...others] = line.split(/;|(?<!\d),|,(?!\d)/).flatMap((each) => each.trim() || []);
  const gap = /^(?:for|each|every|rate) /i.test(first) ? -1 : first.search(AFTER_NAME);
  const parts = gap < 0 ? [first, ...others] : [first.slice(0, gap), first.slice(gap + 1), ...others];
  return parts.flatMap((part) => part.split(BEFORE_COUNT)).filter(Boolean);
}

/** Its fields, still to be read. An amount with no sign is damage, unless the name says otherwise, and by default comes each round. */
export function termsInText(input: string, name = input): Record<string, unknown> {
  const [own = "", then] = readText(input).split(/(?:^|[,;] ?| )then (.*)/is);
  const terms: Record<string, unknown> = { then };
  const plainSign = /^(?:regenerat|(?:fast )?heal)/i.test(name.trim()) ? "+" : "-";
  let count: number | undefined;
  for (const part of partsOf(own)) {
    const on = SWITCHES.find((each) => each === part.toLowerCase());
    const [, sign, amount, every] = ONGOING.exec(part) ?? [];
    const span = part.replace(/^for /i, "");
    const lasting = attempt(() => ({ span: readLasting(span) }));
    const set = (key: string, value: unknown): void => {
      if (terms[key] !== undefined) refuse("notATerm", { value: quoted(part) });
      terms[key] = value;
    };
    if (on) terms[on] = true;
    else if (amount) {
      set("amount", ((sign || plainSign) === "+" ? "" : "-") + amount);
      if (every) set("every", every);
    } else if (/^(each|every) /i.test(part)) set("every", part);
    else if (countOf(part)) {
      set("lasts", part);
      count = countOf(part);
    } else if (/^(rate |[x×] ?(?=\d))/i.test(part)) set("rate", part.replace(/^rate /i, ""));
    else if (lasting.ok && (lasting.span || terms.label !== undefined)) set("lasts", span);
    else if (terms.label === undefined && !/^\d/.test(part)) terms.label = part;
    else refuse("notATerm", { value: quoted(part) });
  }
  if (terms.amount !== undefined) terms.every ??= "1 round";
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
