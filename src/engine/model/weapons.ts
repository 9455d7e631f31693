// Finds a weapon in the table by its name, however a rulebook or a sheet spells it.
import { memoize } from "../../util/index.ts";
import type { Stats, Weapon } from "./fight.ts";
import { COUNTS_AS, NATURAL_ATTACKS, WEAPONS } from "./weapon-table.ts";
import { fold } from "./text.ts";

const TWO_HANDED = "twohanded";

const SPELLINGS: [RegExp, string][] = [
  [/[+\-−] ?\d+\b(?![ -]?h)/g, " "],
  [/'/g, ""],
  [/\b(2|two)[ \-‐-―]?h(and(ed|er)?)?\b/g, TWO_HANDED],
  [/\bhand[ -](and|&)[ -]a[ -]half\b/g, "bastard"],
  [/\b(horse|foot) ?m[ae]ns?\b/g, "$1man"],
  [/ax\b/g, "axe"],
  [/\bhalb[ea]r[dt]/g, "halberd"],
  [/\bberdiche/g, "bardiche"],
  [/\bgisarme/g, "guisarme"],
  [/\bpartizan/g, "partisan"],
  [/\blucerne/g, "lucern"],
  [/zweihänder/g, "zweihander"],
  // Compounds are split, so that "Broadsword", "broad sword" and "sword, broad" have the same words.
  [/(?<=\p{L})(?<!\bel|\brain)(sword|axe|bow|staff|star|hammer|spear|club|pick|knife)(?=s?\b)/gu, " $1"],
  [/\b(heavy|light|hand|pole)(cross|arm)/g, "$1 $2"],
];

const respelled = (name: string): string =>
  SPELLINGS.reduce((text, [spelling, usual]) => text.replace(spelling, usual), fold(name));

const wordsIn = (text: string): string[] =>
  text
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => word.replace(/(?<=..[^s])s$/, ""))
    .filter((word) => word !== "");

const wordsOf = (name: string): string[] => wordsIn(respelled(name));

/** Two names for the same weapon have the same key. */
export const weaponKey = (name: string): string => wordsOf(name).sort().join(" ");

/** The one with this very name, or else the first whose name is another spelling of it. */
export function findByWeaponName<T>(list: readonly T[], name: string, nameOf: (each: T) => string): T | undefined {
  const by = (key: (name: string) => string): T | undefined => list.find((each) => key(nameOf(each)) === key(name));
  return by(fold) ?? by(weaponKey);
}

interface Entry {
  weapon: Weapon;
  words: string[];
  /** It is the table's own name for the weapon. */
  listed: boolean;
}

function entriesOf(table: readonly Weapon[]): Entry[] {
  const byKey = new Map(table.map((weapon) => [weaponKey(weapon.name), weapon]));
  const others = Object.entries(COUNTS_AS).flatMap(([name, list]) => {
    const weapon = byKey.get(weaponKey(name));
    return weapon ? list.split(", ").map((other) => ({ weapon, words: wordsOf(other), listed: false })) : [];
  });
  const listed = table.map((weapon) => ({ weapon, words: wordsOf(weapon.name), listed: true }));
  return [...listed, ...others].filter(({ words }) => words.length > 0);
}

/** The entry that best fits the name of one weapon, among those whose words are all in it. */
function bestMatch(entries: Entry[], text: string): Weapon | undefined {
  const [all, main] = [wordsIn(text), wordsIn(text.replace(/\(.*?(\)|$)/g, " "))];
  const merits = ({ words, listed }: Entry): number[] => [
    // A note in brackets can say which kind it is, but cannot make it another weapon.
    +words.some((word) => main.includes(word)),
    // "Two-handed" may only say how it is held: a bastard sword stays what it is.
    words.filter((word) => word !== TWO_HANDED).length,
    words.length,
    +listed,
    // English puts the thing itself last: a staff sling is a sling.
    Math.max(...words.map((word) => main.lastIndexOf(word))),
  ];
  const matching = entries.filter(({ words }) => words.every((word) => all.includes(word)));
  const ranked = matching.map((entry) => ({ weapon: entry.weapon, merits: merits(entry) }));
  return ranked.sort((a, b) => b.merits.map((merit, i) => merit - a.merits[i]!).find(Boolean) ?? 0)[0]?.weapon;
}

/** What parts one weapon from the next, or from its powers. Inside brackets it parts nothing. */
const BETWEEN = /(?:\b(?:or|and|of|with|vs)\b|[/&;])(?![^(]*\))/;

const finderFor = memoize((table: readonly Weapon[]) => {
  const entries = entriesOf(table);
  const byKey = new Map(table.map((weapon) => [weaponKey(weapon.name), weapon]));
  byKey.delete("");
  // An entry whose own name has such a word, as "Staff of Striking" has, is looked for whole.
  const long = entries.filter(({ weapon, listed }) => listed && BETWEEN.test(respelled(weapon.name)));
  const found = new Map<string, Weapon | undefined>();
  const search = (name: string): Weapon | undefined => {
    const text = respelled(name);
    const parts = text.split(BETWEEN).map((part) => bestMatch(entries, part));
    return byKey.get(weaponKey(name)) ?? bestMatch(long, text) ?? parts.find(Boolean);
  };
  return (name: string): Weapon | undefined => {
    if (!found.has(name)) found.set(name, search(name));
    return found.get(name);
  };
});

/** A "Goblinoid Scimitar +1" is a scimitar. Of several weapons in one name, the first counts. */
export function findWeapon(name: string | undefined, table: readonly Weapon[] = WEAPONS): Weapon | undefined {
  return name ? finderFor(table)(name) : undefined;
}

const NATURAL = new Set(wordsIn(NATURAL_ATTACKS));

/** A claw or a bite. */
export const isNatural = (name: string): boolean => wordsOf(name).some((word) => NATURAL.has(word));

/** It has a weapon that neither the table nor its sheet can tell anything about. */
export function hasUnknownWeapon({ weapon, weaponKind }: Stats, table?: readonly Weapon[]): boolean {
  return !!weapon && !weaponKind && !findWeapon(weapon, table) && !isNatural(weapon);
}

/** A bow or a sling, unlike a dagger, cannot be used up close. */
export const onlyShoots = (weapon: Weapon | undefined): boolean => !!weapon?.shots && weapon.feet === 0;

/** The routine of a creature that does not attack. An empty one only says that it has no routine. */
export const NO_ATTACKS = "0 attacks";
