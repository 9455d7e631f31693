// A routine as stat blocks write it: "2 claws/1 bite", "2 × claw (1d4), 1 × bite (1d6, poison)".
//
//   line    = routine ("or" routine)*, of which the first counts
//   routine = entry (joint? entry)*
//   entry   = count? name? count? note*
import { findWeapon, isNatural, LIMITS, NO_ATTACKS, quoted, refuse } from "../model/index.ts";
import { Cursor } from "./cursor.ts";
import { NUMBER_WORDS } from "./numbers.ts";
import { readText } from "./text.ts";

const pattern = (source: string): RegExp => new RegExp(`^(?:${source})`, "iu");

const NUMBER = `(?:\\d+|(?:${NUMBER_WORDS.join("|")})(?![\\p{L}-]))`;
const DAMAGE = String.raw`(?:\d*d\d+|\d+ ?[-–] ?\d+)(?: ?[+-] ?\d+(?![\dd]| ?[x×*]| \p{L}))?`;
/** "2 claws", "2x claw", "2 or 4 blades", "3 (1d6)". A "2 handed sword" and a "10 foot pole" are one thing each. */
const COUNT = pattern(
  String.raw`(${NUMBER})(?: or ${NUMBER})*(?:( ?[×*]| ?x(?!\p{L}))|(?= (?!(?:handed|foot|ft|feet|hp|to)\b)\p{L}| ?[([]| \+ \p{L}|$))`,
);
const COUNT_AFTER = pattern(
  String.raw`[x×*] ?(\d+)(?![\dd])|\((?:[x×] ?(\d+)|(\d+) ?(?:[x×]|attacks|times|shots|(?:/|per) ?(?:round|rd)))\)|\(?(twice)\b\)?`,
);
const JOINT = pattern(
  String.raw`(?:[,;] ?)?(?:or\b|(?:and|plus|then)\b(?! (?:a )?(?:shield|chain|half)\b)|&|\+(?! ?\d+ ?(?:$|[^\p{L}\d ×*]|(?:to hit|melee|ranged|damage|dmg|vs|or|and)\b)))|[,;/、]`,
);
const A_ROUND = pattern(String.raw`(?:per|each|a|/) ?(?:round|rd)\b\.?`);
/** One word of a name, or a figure that counts nothing: damage, a bonus or a size. */
const WORD = pattern(
  String.raw`${DAMAGE}|[+-] ?\d+|\d+[ -]?(?:handed|foot|feet|ft|hp|h|points?)\b|\d+['’"]|#\d+|[\p{L}\p{M}'’.:!?"“”*†\p{So}-]+`,
);
const NOTE = pattern(String.raw`\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]`);

const NONE = /^(?:none|nil|n\/a|[-–—]+|0|no attacks?|0 attacks)(?:\.| ?\(.*\)|[,;] see .*)?$/i;
/** These make the number of blows depend on something. */
const VARIES =
  /^as (?!weapon)|\b(?:per(?! (?:pack|swarm))|each|every|up to|varies|variable|several|many|multiple|all|both|pair|thrice|times|rounds?|if|when|dual|twin|double(?![- ](?:axe|bladed|headed))|triple|dozen|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six)ty)\b/i;
const NOTE_VARIES =
  /\b(?:(?:per|each|every) (?:head|arm|tentacle|limb|other|\d+ rounds)|twice|thrice|rof|rate of fire|\d+ (?:attacks|times|shots))\b|\((?:only )?(?:if|when)\b|[(,;] ?[x×] ?\d+ ?[,;)]/i;
/** What a blow does, or where to read of it. It is never a blow of its own. */
const EFFECT =
  /^(?:see\b|(?:special|poison|venom|paraly\w+|disease|petrif\w+|(?:energy|level|blood) drain)(?: ?\(|\.?$))/i;
/** What follows from a hit, or is done in place of one, though it is done with the body. */
const FOLLOWS =
  /\b(?:hug|rend|rake|swallow|constrict\w*|squeeze|crush|grab|drain|engulf|breath|gaze|spray|spit|blood)\b/i;
/** After a slash, these are what the count is for: "1 bite/head". */
const FOR_EACH = /^(?:head|arm|limb|level|hd|target|victim|opponent|turn|segment|day)$/i;

interface Entry {
  joint: string;
  count?: number;
  /** Its count has a multiplication sign. */
  sign?: boolean;
  /** Its count is written like a bonus: "+2". */
  tight?: boolean;
  name: string;
  /** A second name for it has been passed over. */
  renamed?: boolean;
  note: string;
}

const numberOf = (word: string): number =>
  /^twice$/i.test(word) ? 2 : NUMBER_WORDS.indexOf(word.toLowerCase()) + 1 || Number(word);

const singular = (name: string): string =>
  name.replace(/(?<=hoo)ves\b|(?<=sh|ch|ss)es\b|(?<=\p{L}[^\P{L}siu])s$/iu, (end) => (end === "ves" ? "f" : ""));
const isPlural = (name: string): boolean => singular(name) !== name;
const isDamage = (name: string): boolean => pattern(`${DAMAGE}$`).test(name);

function entryAt(text: Cursor, joint: string): Entry | undefined {
  const [, first, sign] = text.take(COUNT) ?? [];
  const counts = first ? [first] : [];
  const start = text.rest;
  const isOver = (): boolean => [JOINT, COUNT_AFTER, A_ROUND, COUNT].some((each) => each.test(text.rest));
  while (!isOver() && text.take(WORD));
  const name = start.slice(0, start.length - text.rest.length).trim();
  let note = "";
  for (;;) {
    // After a singular, a number in brackets is damage: "bite (1)".
    const count = text.take(COUNT_AFTER) ?? (!first && !note && isPlural(name) ? text.take(/^\((\d+)\)/) : undefined);
    const more = count ? undefined : text.take(NOTE)?.[0];
    if (count) counts.push(count.slice(1).find(Boolean)!);
    else if (more) note += ` ${more}`;
    else if (!text.take(A_ROUND)) break;
  }
  // In "1d6 vines", the dice are the count.
  const isRolled = pattern(`${DAMAGE} ?\\p{L}`).test(name) && !isDamage(name);
  if (
    counts.length > 1 ||
    (!name && note.startsWith(" [") && !/\d/.test(note)) ||
    isRolled ||
    VARIES.test(name) ||
    NOTE_VARIES.test(note)
  )
    return undefined;
  return name || counts[0]
    ? { joint, count: counts[0] ? numberOf(counts[0]) : undefined, sign: !!sign, name, note }
    : undefined;
}

/** The entries of the first routine. */
function entriesIn(line: string): Entry[] | undefined {
  const text = new Cursor(/^\[([^\]]*)\](?:,? or\b.*)?$/i.exec(line)?.[1] ?? line);
  const entries: Entry[] = [];
  while (!/^[.,;]?$/.test(text.rest)) {
    const last = entries.at(-1);
    const tight = /^\+\d/.test(text.rest);
    const joint =
      (last &&
        text
          .take(JOINT)?.[0]
          .replace(/^[,;] ?(?=.)/, "")
          .toLowerCase()) ??
      "";
    if (joint === "or") {
      // In "1 bite or sting, 2 claws", the choice is for one blow.
      const other = last!.note ? undefined : entryAt(text, joint);
      if (!other || other.count !== undefined || !/^[,;/](?! ?or\b)/i.test(text.rest)) break;
      continue;
    }
    const entry = entryAt(text, joint);
    if (!entry) return undefined;
    entries.push({ ...entry, tight });
  }
  return entries;
}

/** Whether an entry is a blow of its own, or only says more of the one before. Undefined if it could be either. */
function isBlow({ joint, count, sign, tight, name, note }: Entry, last: Entry): boolean | undefined {
  const isStrike = (isNatural(name) || !!findWeapon(name) || /\bweapon/i.test(name)) && !FOLLOWS.test(name);
  // "2 claws +1 bite" has a count, and "sword +3 frost brand" a bonus.
  if (count !== undefined && tight && !sign) return (count > 1 ? isPlural(name) : isStrike) || undefined;
  if (count !== undefined) return name || note ? true : undefined;
  if (EFFECT.test(name + note)) return false;
  if (joint === "/" && FOR_EACH.test(name) && last.count !== undefined) return undefined;
  if (joint === "+" || joint === "plus")
    return isStrike || (/\d/.test(note) && !FOLLOWS.test(name) ? undefined : false);
  if (joint === "") return (isStrike && !isPlural(name)) || !!note || undefined;
  // "1 × horn/tusk" and "2 claws/talons" have two names for one attack, but "2 claws/bite" has two attacks.
  const isOtherName = joint === "/" && !last.note && !!last.count && (last.sign || last.count === 1 || isPlural(name));
  return !isOtherName || (last.renamed ? undefined : false);
}

function namesOf({ count, name, note }: Entry): string[] {
  const damages = note.slice(2, -1).split(/ ?\/ ?/);
  // "claws (1d4/1d4)" are two.
  const number = count ?? (isPlural(name) && damages.every(isDamage) ? damages.length : 1);
  if (number > LIMITS.blows) refuse("tooMany", { count: number, most: LIMITS.blows });
  return Array.from({ length: number }, (_, i) => {
    if (name) return (number > 1 ? singular(name) : name) + note;
    const damage = damages.length === number ? damages[i]! : damages.join("/");
    return isDamage(damage) ? damage : `#${i + 1}${damage && ` (${damage})`}`;
  });
}

/** One name for each blow. */
export function namesInRoutine(written: string): string[] {
  const line = readText(written, LIMITS.text * LIMITS.blows);
  if (NONE.test(line)) return [NO_ATTACKS];
  const unread = (): never => refuse("notARoutine", { value: quoted(written) });
  const blows: Entry[] = [];
  for (const entry of entriesIn(line) ?? unread()) {
    const last = blows.at(-1);
    if (NONE.test(entry.name)) unread();
    if (!last || (isBlow(entry, last) ?? unread())) blows.push(entry);
    else if (entry.joint === "/" && !last.note) Object.assign(last, { renamed: true, note: entry.note });
    else if (!/^see\b/i.test(entry.name)) last.note += ` + ${entry.name}${entry.note}`;
  }
  const names = blows.flatMap(namesOf);
  return names.length > 0 || blows.length === 0 ? names : [NO_ATTACKS];
}
