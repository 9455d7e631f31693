import { LIMITS } from "./limits.ts";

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
