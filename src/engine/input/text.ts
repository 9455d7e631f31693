import { fold, foldWord, LIMITS, quoted, refuse, tidy } from "../model/index.ts";

/** Spaces and other strays can make up this much of a text. Anything longer is refused unread. */
const MOST_STRAYS = 1000;

export function readText(value: unknown, most: number = LIMITS.text): string {
  if (typeof value !== "string" && typeof value !== "number") refuse("notText", { value: quoted(value) });
  const given = String(value);
  const text = given.length > most + MOST_STRAYS ? given : tidy(given);
  return text.length > most ? refuse("tooLong", { value: quoted(text), most }) : text;
}

const RESERVED = ["__proto__", "constructor", "prototype"];

export function readId(value: unknown): string {
  const id = readText(value);
  if (!id) refuse("empty");
  return RESERVED.includes(id) ? refuse("reserved", { value: id }) : id;
}

export function readChoice<T extends string>(value: unknown, choices: readonly T[]): T {
  const word = foldWord(readText(value));
  const choice = choices.find((each) => foldWord(each) === word);
  return choice ?? refuse("notAChoice", { value: quoted(value), choices: choices.join(", ") });
}

export function readYesNo(value: unknown): boolean {
  const word = typeof value === "object" ? "" : fold(quoted(value));
  if (["true", "yes", "y", "on", "1"].includes(word)) return true;
  return ["false", "no", "n", "off", "0"].includes(word) ? false : refuse("notYesNo", { value: quoted(value) });
}

export const isBlank = (value: unknown): boolean =>
  value == null || (typeof value === "string" && value.length <= MOST_STRAYS && !tidy(value));
