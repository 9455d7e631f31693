import { approx, exact, LIMITS, over, plus, quoted, refuse, tidy, times, type Time } from "../model/index.ts";

const FOOTNOTE = /(?<=\S)[⁰¹²³⁴-⁹]+(?![/⁄][₀-₉])/g;

/** "1½" becomes "1 1/2", and full-width digits and typographic signs become plain ones. A footnote's number goes. */
export function plainDigits(text: string): string {
  return tidy(
    text
      .replace(FOOTNOTE, "")
      .replace(/[¼-¾⅐-⅞]|[¹²³⁴-⁹]+(?=[/⁄])/g, " $&")
      .normalize("NFKC"),
  )
    .replace(/[⁄∕]/g, "/")
    .replace(/[−–—]/g, "-");
}

export const NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split(" ");

const IN_DIGITS: [RegExp, string][] = [
  ...NUMBER_WORDS.map((word, i): [RegExp, string] => [new RegExp(`\\b${word}\\b`, "g"), `${i + 1}`]),
  [/\bfifteen\b/g, "15"],
  [/\btwenty[ -](\d)\b/g, "2$1"],
  [/\btwenty\b/g, "20"],
  [/\bthirty\b/g, "30"],
  [/\bonce\b/g, "1"],
  [/\btwice\b/g, "2"],
  [/\bthrice\b/g, "3"],
  [/ and (?:a|1)[ -]half\b/g, " 1/2"],
  [/\b(?:(?:a|1)[ -])?half(?: of)?(?: an?)?\b/g, "1/2"],
  [/^an? /, "1 "],
];

/** In lower case, with numbers that are spelled out put into digits: "one and a half rounds". */
export function inDigits(text: string): string {
  const plain = plainDigits(text).toLowerCase();
  return IN_DIGITS.reduce((rest, [words, digits]) => rest.replace(words, digits), plain);
}

const DECIMAL = /^(\d{0,9})(?:[.,](\d{0,17}))?$/;
const FRACTION = /^(?:(\d{1,9})[ -]+)?(\d{1,9}) ?\/ ?(\d{1,9})$/;

function readUnsigned(text: string, value: string): Time {
  const fraction = FRACTION.exec(text);
  if (fraction) {
    const [, whole = "0", above, below] = fraction;
    if (Number(below) === 0) refuse("dividedByZero", { value });
    return plus(over(Number(above), Number(below)), Number(whole));
  }
  if (!DECIMAL.test(text) || !/\d/.test(text)) refuse("notANumber", { value });
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) refuse("ambiguousNumber", { value });
  return exact(Number(text.replace(",", ".")));
}

/** A number as people type it, exactly: 3, "3 / 2", "1 1/2", "1½", "1,5". */
export function readFraction(input: unknown): Time {
  const value = quoted(input);
  if (typeof input === "number" && Math.abs(input) > LIMITS.number) refuse("tooBig", { value, most: LIMITS.number });
  if ((typeof input !== "string" && typeof input !== "number") || String(input).length > LIMITS.text) {
    refuse("notANumber", { value });
  }
  const [, sign, digits = ""] = /^([+-]?) ?(.*)$/.exec(plainDigits(String(input))) ?? [];
  const size = readUnsigned(digits, value);
  if (approx(size) > LIMITS.number) refuse("tooBig", { value, most: LIMITS.number });
  return sign === "-" ? times(size, -1) : size;
}

export function readNumber(input: unknown, least: number = -LIMITS.number, most: number = LIMITS.number): number {
  const number = approx(readFraction(input));
  return number < least || number > most ? refuse("outOfRange", { value: quoted(input), least, most }) : number;
}

export function readWhole(input: unknown, least?: number, most?: number): number {
  const number = readNumber(input, least, most);
  return Number.isInteger(number) ? number : refuse("notWhole", { value: quoted(input) });
}

/** "2 attacks per round", "3/2 rounds", "1 every other round", "×2". */
const RATE =
  /^[x×]? ?(.+?) ?[x×]?(?: ?(?:attacks?|att|blows?|shots?|times?))?(?: ?(?:\/|\b(?:per|every|each|in|a)\b) ?(\d+|other)? ?(?:rounds?|rnds?|rds?|r)\.?)?$/;

/** Damage, or where to look for it: "(1d4/1d4/1d10)", "(by weapon)". */
const DAMAGE_NOTE =
  / ?\((?:\d*d\d|\d+-\d|see\b|special\b|(?:by |as )?weapon\b)(?![^()]*\b(?:per|every|twice|rounds?|attacks?)\b)[^()]*\)$/;

export function readBlows(input: unknown): string {
  const text = typeof input === "string" && input.length <= LIMITS.text ? inDigits(input).replace(DAMAGE_NOTE, "") : "";
  const [, count, rounds] = RATE.exec(text) ?? [];
  const blows = readFraction(/^[\d.,/ -]+$/.test(count ?? "") ? count : input);
  const rate = rounds ? readFraction(over(blows, rounds === "other" ? 2 : readWhole(rounds, 1))) : blows;
  const number = approx(rate);
  return number <= 0 || number > LIMITS.blows ? refuse("badBlows", { value: quoted(input), most: LIMITS.blows }) : rate;
}
