import { LIMITS } from "../limits.ts";
import { quoted, refuse } from "../refusal.ts";

/** Text without the strays that typing and pasting leave in it. */
export function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\u200b\u2060\ufeff\u00ad]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** A name that is Foundry's, and so cannot be refused for its length. */
export const clipped = (text: string): string => tidy(tidy(text).slice(0, LIMITS.text));

/** Two texts that people would call the same have the same fold. */
export function fold(text: string): string {
  return tidy(text)
    .replace(/[‘’ʼ`´]/g, "'")
    .normalize("NFKC")
    .toLowerCase();
}

/** The fold of a keyword, in which "weapon length", "weapon_length" and "weaponLength" agree. */
export const foldWord = (text: string): string => fold(text).replace(/[\s_\-‐-―]/g, "");

export function readText(value: unknown): string {
  if (typeof value !== "string" && typeof value !== "number") refuse("notText", { value: quoted(value) });
  const text = tidy(String(value));
  return text.length > LIMITS.text ? refuse("tooLong", { value: quoted(text), most: LIMITS.text }) : text;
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
  const word = typeof value === "object" ? "" : fold(String(value));
  if (["true", "yes", "y", "on", "1"].includes(word)) return true;
  return ["false", "no", "n", "off", "0"].includes(word) ? false : refuse("notYesNo", { value: quoted(value) });
}

export const isBlank = (value: unknown): boolean => value == null || (typeof value === "string" && !tidy(value));
