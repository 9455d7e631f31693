// Finds a spell in the table by its name, however a rulebook or a sheet spells it.
import { fold } from "../engine/index.ts";
import { groupBy, memoize } from "../util/index.ts";
import { SPELLS, type Spell } from "./spell-table.ts";

const ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];

const SPELLINGS: [RegExp, string][] = [
  [/(\d+)[ -]?(?:['′]|ft|feet|foot)?\.?[ -]?(?:radius|rad|r)\b|(\d+)[ -]?(?:['′]|(?:ft|feet|foot)\b)/g, " $1$2ft "],
  [/'/g, ""],
  [/\b(?:the|an?|of|from|to|with|and|or|via|vs|spell)\b/g, " "],
  [/\bprot\b/g, "protection"],
  [/\blt\b/g, "light"],
  [/\binvis\b/g, "invisibility"],
  [/\b(?:detect|find) snares?\W+pits?/g, "detect pit snare"],
  [/\bspiritual hammer/g, "spiritual weapon"],
  [/\bglassee\b/g, "glasseye"],
  [/\bspirit.?wrack/g, "spirit rack"],
  [/\bgrowth +(animal|plant)s?/g, "$1 growth"],
  [/\bhigher plane/g, "other plane"],
  [/\bprojected\b/g, "project"],
  [/\bdetect invisible/g, "detect invisibility"],
  [/\bpurify food\W+water/g, "purify food drink"],
  [/^create food$/g, "create food water"],
  [/\bglamer/g, "glamor"],
  [/\bdisc\b/g, "disk"],
  [/\bfa[ie]+ry\b/g, "faerie"],
  [/(?<=l[iy])z/g, "s"],
  [/our\b/g, "or"],
  [/(?<=\p{L}{2}[^s])s\b/gu, ""],
];

/** Two names for the same spell have the same key. Words run together, so that "Fire Ball" is "Fireball". */
export const spellKey = (name: string): string =>
  SPELLINGS.reduce((text, [spelling, usual]) => text.replace(spelling, usual), fold(name))
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => ROMAN.indexOf(word) + 1 || word)
    .join("")
    .replace(/([a-z])\1+/g, "$1");

/** Each book names some spells after a wizard of its own. */
const unowned = (name: string): string => fold(name).replace(/^\p{L}+(?:'s(?= )|(?<!s)s(?= \S+ \S))/u, "");

const CLASSES: Record<string, RegExp> = {
  cleric: /\b(?:cleric(?:al)?|priest(?:ess)?|paladin|acolyte|shaman|divine)\b/,
  druid: /\bdruid(?:ic|ess)?\b/,
  "magic-user": /\b(?:magic.?user|m[-.]?u|mage|magician|wizard|sorcere(?:r|ss)|necromancer|witch|warlock|arcane)\b/,
  illusionist: /\billusionist\b/,
};

/** Two names for the same class have the same key. */
export const classKey = (name: string): string =>
  Object.keys(CLASSES).find((key) => CLASSES[key]!.test(fold(name))) ?? fold(name);

function namesClass(text: string, caster: string): boolean {
  const key = classKey(caster);
  return Object.hasOwn(CLASSES, key) ? CLASSES[key]!.test(fold(text)) : fold(text).includes(key);
}

/** Each entry under its name, and after those under that name without its wizard or its radius. */
const indexOf = memoize((table: readonly Spell[]) => {
  const short = (name: string): string => spellKey(unowned(name)).replace(/\d+ft$/, "");
  const keyed = [spellKey, short].flatMap((keyOf) => table.map((spell) => ({ key: keyOf(spell.name), spell })));
  return groupBy(keyed, ({ key }) => key);
});

/** A spell's place in a list, which compendia put first: "MU1.11 Sleep", "C2.1r Blight", "3 - Haste". */
const LISTED = /^(?:(mu|m|c|d|i)|l|lvl ?|level )?\d(?:\.\d+r?|st|nd|rd|th)?[.:)]? (?:- )?/;
const LISTS: Record<string, string> = { mu: "magic-user", m: "magic-user", c: "cleric", d: "druid", i: "illusionist" };

/** `hints` are texts that may name the caster's class, the surest first. A class in the name itself beats them all. */
export function findSpell(
  name: string,
  hints: readonly string[] = [],
  table: readonly Spell[] = SPELLS,
): Spell | undefined {
  const [place = "", list = ""] = LISTED.exec(fold(name)) ?? [];
  const unlisted = fold(name).slice(place.length);
  const [plain = "", ...notes] = unlisted.split(/[([]/);
  const keys = [name, unlisted, plain].flatMap((each) => [spellKey(each), spellKey(unowned(each))]);
  let found = (keys.map((key) => key && indexOf(table).get(key)).find(Boolean) || []).map(({ spell }) => spell);
  for (const hint of [notes.join(" "), LISTS[list] ?? "", ...hints]) {
    const isNamed = ({ caster }: Spell): boolean => !!caster && namesClass(hint, caster);
    // An entry for any class serves one that has none of its own.
    const namesAny = Object.keys(CLASSES).some((key) => namesClass(hint, key));
    const suited = found.some(isNamed) ? found.filter(isNamed) : found.filter(({ caster }) => namesAny && !caster);
    if (suited.length > 0) found = suited;
  }
  return found[0];
}
