import { memoize } from "../../util/index.ts";
import type { Weapon } from "./fight.ts";
import { fold } from "./text.ts";

const TABLE: [name: string, factor: number, feet: number, shots?: string][] = [
  ["fist", 1, 2],
  ["dagger", 2, 1.25, "2"],
  ["short sword", 3, 2],
  ["hand axe", 4, 1.5, "1"],
  ["club", 4, 3],
  ["hammer", 4, 1.5, "1"],
  ["scimitar", 4, 3],
  ["quarterstaff", 4, 7],
  ["broadsword", 5, 3.5],
  ["longsword", 5, 3.5],
  ["bastard sword", 6, 4.5],
  ["spear", 6, 9, "1"],
  ["horseman's mace", 6, 1.5],
  ["mace", 7, 2.5],
  ["flail", 7, 4],
  ["morning star", 7, 4],
  ["battle axe", 7, 4],
  ["trident", 7, 6],
  ["light lance", 7, 10],
  ["heavy lance", 8, 14],
  ["glaive", 8, 8],
  ["guisarme", 8, 6],
  ["halberd", 9, 5],
  ["bardiche", 9, 5],
  ["voulge", 10, 8],
  ["two-handed sword", 10, 6],
  ["pike", 13, 18],
  ["bow", 0, 0, "2"],
  ["crossbow", 0, 0, "1"],
  ["heavy crossbow", 0, 0, "1/2"],
  ["sling", 0, 0, "1"],
  ["dart", 0, 0, "3"],
];

export const WEAPONS: readonly Weapon[] = TABLE.map(([name, factor, feet, shots]) =>
  shots ? { name, factor, feet, shots } : { name, factor, feet },
);

/** Compounds are split, so that "Broadsword", "broad sword" and "sword, broad" have the same words. */
function wordsOf(name: string): string[] {
  return fold(name)
    .replace(/[+\-−] ?\d+\b/g, " ")
    .replace(/'/g, "")
    .replace(/\b(2|two)[ \-‐-―]?h(and(ed)?)?\b/g, "two handed")
    .replace(/\b(horse|foot) ?m[ae]ns?\b/g, "$1man")
    .replace(/(?<=\p{L})(sword|axe|bow|staff|star|hammer)(?=s?\b)/gu, " $1")
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => word.replace(/(?<=...[^s])s$|(?<=^(?:bow|axe))s$/, ""))
    .filter((word) => word !== "");
}

/** Two names for the same weapon have the same key. */
export const weaponKey = (name: string): string => wordsOf(name).sort().join(" ");

const ALIASES: Record<string, string> = { staff: "quarter staff", "great sword": "two handed sword" };

const finderFor = memoize((table: readonly Weapon[]) => {
  const entries = table
    .map((weapon) => ({ weapon, words: wordsOf(weapon.name) }))
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.words.length - a.words.length);
  const within = (words: string[]): Weapon | undefined =>
    entries.find((entry) => entry.words.every((word) => words.includes(word)))?.weapon;
  const found = new Map<string, Weapon | undefined>();
  return (name: string): Weapon | undefined => {
    if (!found.has(name)) {
      const words = wordsOf(name);
      const alias = Object.entries(ALIASES).find(([other]) => other.split(" ").every((word) => words.includes(word)));
      found.set(name, within(words) ?? (alias && within(alias[1].split(" "))));
    }
    return found.get(name);
  };
});

/** The entry with the most words that are all in `name`, so a "Goblinoid Scimitar +1" is a scimitar. */
export function findWeapon(name: string | undefined, table: readonly Weapon[] = WEAPONS): Weapon | undefined {
  return name ? finderFor(table)(name) : undefined;
}

/** A bow or a sling, unlike a dagger, cannot be used up close. */
export const onlyShoots = (weapon: Weapon | undefined): boolean => !!weapon?.shots && weapon.feet === 0;
