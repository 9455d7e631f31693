// A routine as stat blocks write it: "2 claws/1 bite", "2 × claw (1d4), 1 × bite (1d6, poison)".
import { LIMITS, refuse } from "../model/index.ts";
import { NUMBER_WORDS } from "./numbers.ts";
import { readText } from "./text.ts";

/** Matches only outside round brackets, which hold damage and notes. */
const outsideBrackets = (pattern: string): RegExp => new RegExp(`(?:${pattern})(?![^(]*\\))`, "iu");

const NUMBER = `\\d+|${NUMBER_WORDS.join("|")}`;
/** "2 claws", "2x claw". A "2 handed sword" and a "10 foot pole" are one thing each. */
const COUNT_FIRST = `(${NUMBER})(?: ?[×*] ?| ?x | )(?!(?:handed|foot|ft|feet|hp|to|or)\\b)(?=\\p{L})`;
const BETWEEN = outsideBrackets(
  `[,;/、]| (?:and|&|plus) (?!(?:a )?(?:shield|chain|half)\\b)| ?\\+ ?(?=${COUNT_FIRST.replace("(", "(?:")})| \\+ (?=\\p{L})`,
);
const OR = outsideBrackets(" or ");
const ANOTHER_ROUTINE = outsideBrackets(`\\] or |,? or (?=\\[|${COUNT_FIRST.replace("(", "(?:")})`);
const COUNTED = [
  new RegExp(`^${COUNT_FIRST.replace("(", "(?<count>")}(?<name>.+)$`, "iu"),
  /^(?<name>.+?)(?: x| ?[×*]) ?(?<count>\d+)(?<note> ?\(.*)?$/iu,
  /^(?<name>.+?) ?\((?:[x×] ?(?<count>\d+)|(?<times>\d+) ?[x×])\)(?<note>.*)$/iu,
  // After a singular, a number in brackets is damage: "bite (1)".
  /^(?<name>.+?[^s]s) ?\((?<count>\d+)\)(?<note>.*)$/iu,
];

const singular = (name: string): string =>
  name.replace(/(?<=hoo)ves\b|(?<=sh|ch|ss)es\b|(?<=\p{L}[^\P{L}siu])s(?= ?\(|$)/iu, (end) =>
    end === "ves" ? "f" : "",
  );

function blowsOf(entry: string): string[] {
  const counted = COUNTED.map((pattern) => pattern.exec(entry)?.groups).find(Boolean);
  if (!counted) return [entry];
  const { name = "", note = "", times = "", count = times } = counted;
  const number = NUMBER_WORDS.indexOf(count.toLowerCase()) + 1 || Number(count);
  if (number > LIMITS.blows) refuse("tooMany", { count: number, most: LIMITS.blows });
  const [first = ""] = name.split(OR);
  return Array<string>(number).fill((number > 1 ? singular(first) : first) + note);
}

/** One name for each blow. Of routines with "or" between them, the first counts. */
export function namesInRoutine(text: string): string[] {
  const [first = ""] = readText(text, LIMITS.text * LIMITS.blows).split(ANOTHER_ROUTINE);
  const entries = first.replace(/^\[(.*?)\]?$/, "$1").split(BETWEEN);
  if (entries.length > LIMITS.blows) refuse("tooMany", { count: entries.length, most: LIMITS.blows });
  return entries.flatMap((entry) => blowsOf(readText(entry).replace(/^and /i, "")));
}
