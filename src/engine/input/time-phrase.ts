// The grammar of a time as rulebooks print it. A text is read to its last word, or not at all.
//
//   phrase = (bound? sum | remark | "or" | punctuation)*
//   sum    = term ("+" term)*
//   term   = (number | dice | range) ("x" number)? unit? restatement? per? unit?
import { approx, times, type Time } from "../model/index.ts";
import { Cursor } from "./cursor.ts";
import { inDigits, readFraction } from "./numbers.ts";

const UNITS = {
  s: "s|secs?|seconds?",
  segment: "segs?|segments?|sgs?",
  round: "r|rds?|rnds?|rounds?(?: action)?",
  turn: "t|turns?|trns?",
  minute: "mins?|minutes?",
  hour: "h|hrs?|hours?",
  day: "days?",
  week: "wks?|weeks?",
  month: "mos?|months?",
  year: "yrs?|years?",
  action: "action",
  actions: "actions",
  count: "counts?|ticks?|shots?|ranks?|srs?",
};
export type Unit = keyof typeof UNITS;
const UNIT_NAMES = Object.keys(UNITS) as Unit[];

export interface Term {
  /** With `faces`, the number of dice. It is below 0 only in "1d4-1". */
  amount: Time;
  faces?: number;
  /** What the dice are multiplied by. */
  factor?: Time;
  unit?: Unit;
  /** It counts once for each so many of the caster's levels. */
  levels?: number;
}

export interface Phrase {
  /** Empty where it names no time. */
  terms: Term[];
  most?: Term[];
  least?: Term[];
  /** It says that no time is taken, whatever else it says. */
  instant?: true;
  /** It has "2-8" for 2d4. */
  ranged?: true;
  /** The time is for each target, or the like. */
  each?: true;
}

const NUMBER = /^(?:\d+[ -]+\d+ ?\/ ?\d+|\d+ ?\/ ?\d+(?!\d| ?(?:level|lvl))|\d*[.,]\d+|\d+)/;
const DICE = /^(\d*)d([1-9]\d{0,2})(?!\d)/;
const RANGE = /^(\d+) ?(?:-|to) ?(\d+)(?![\d.,]| ?\/ ?\d)/;
const OR_MORE = /^(?:\+(?= ?(?:$|[(,;*]|[a-ce-z]|d[a-z]))|or (?:more|longer)\b)/;
const UNIT = new RegExp(
  `^-?(?:(?:full|melee|combat|game|standard|magic|strike)[ -])?(?:${UNIT_NAMES.map((unit) => `(${UNITS[unit]})`).join("|")})(?![a-z'])(?:\\(s\\))?\\.?`,
);
const PLUS = /^(?:,? ?(?:\+|&|and\b|plus\b)|,)(?: and\b)?(?: (?:an )?(?:additional|extra|another)\b)?/;
const PER = /^(?:\/|(?:per|(?:for )?(?:each|every)|a)\b|[x×*](?![a-z]))/;

/** Any word may name the caster's class, but these make it some other level. */
const OTHER_LEVEL =
  "spell|slot|power|circle|dungeon|target|victim|subject|recipient|creature|monster|opponent|enemy|foe|undead|item|" +
  "additional|extra|further|other|second|third|fourth|fifth|odd|even|few|difference|higher|lower|drained|lost|" +
  "above|over|beyond|after|past|below|under|excess|per|plus|minus|and|or|until|up|to|max|maximum|min|minimum|see";
const CLASS = `(?!(?:${OTHER_LEVEL})(?:'?s)?\\b)(?!(?:${Object.values(UNITS).join("|")})\\b)[a-z][a-z'-]*\\.?`;
const LEVEL = new RegExp(
  `^(?:([1-9]\\d?) ?)?(?:${CLASS} ){0,3}?(?:c?levels?|c?lvls?|lev|lv|cl|ca(?: levels?| lvls?)?|l)\\b\\.?` +
    `(?: you (?:have|possess))?(?: (?:of|in|as)(?: ${CLASS}(?![a-z'-])){1,4})?`,
);
const THING =
  /^(?:(?:sq|cu)\.? ?|square |cubic )?(?:target|recipient|creature|person|subject|object|item|seed|missile|page|question|f(?:oo|ee)?t|yard|yd|square|cube)s?\b\.?(?: (?:to be )?[a-z]+ed\b)?/;

const MOST =
  /^(?:(?:for )?up to(?: a max(?:imum)? of)?|(?:to )?(?:a )?max(?:imum)?\b\.?(?: of|:)?|at most|no (?:more|longer) than)/;
const LEAST = /^(?:(?:a )?min(?:imum)?\b\.?(?: of|:)?|at least)/;
const NO_TIME =
  /^(?:inst(?:ant(?:aneous(?:ly)?|ly)?)?|immediate(?:ly)?(?! action)|none|nil|(?:less than|under|<) ?1 (?:seg|segment|second)|(?:1 )?(?:reaction|(?:bonus|free|swift|immediate) action)(?:,? (?:which|when|taken)\b.*)?)(?![a-z])/;
/** In the games that word it so, each creature has one turn in a round. */
const NEXT_TURN =
  /^(?:until|till) (?:the )?(?:(?:start|beginning|end) of )?(?:[a-z']+ ){0,2}?next (?:turn|round)(?: (?:begins|starts|ends))?\b/;

/** How a remark begins that leaves the end open, or leaves a time as it is. */
const REMARK =
  /^(?:perm(?:anent(?:ly)?)?|special|spec|var(?:ies|iable)?|indefinite(?:ly)?|unlimited|forever|continu(?:ing|ous|al)|conc(?:entration)?|sustained|until|till|unless|while|as long as|see|as (?:below|above|described)|(?:as )?(?:a )?ritual|d$|dismiss[a-z]+|discharged?|saves? ends|shared|divided(?! by)|split|n\/a)(?![a-z])/;
const ERRAND = /^(?:\d+|specific) (?:mission|task|conversation|touch|attack|use|question|battle|fight|encounter)s?\b/;
/** Words run on until a figure, a bound or a bracket. A page's number is no figure. */
const WORDS =
  /^(?:n\/a|(?:page|pg?)\.? ?\d+|(?!(?:or|up to|max|maximum|at most|for \d)\b)(?!d\d)[a-z']+\b\.?|[ -](?=[a-z]))+/;
/** A remark that has one of these says something of the figure. */
const FIGURE = new RegExp(
  "\\b(?:per|each|every|times|plus|minus|doubl\\w+|tripl\\w+|halv\\w+|levels?|lvls?|" +
    "(?:second|segment|round|turn|minute|hour|day|week|fortnight|month|year|decade)s?)\\b",
);
const PUNCTUATION = /^(?:[,;:.()[\]*†‡]|[-/](?= ?(?:[a-ce-z]|d[a-z]|$)))/;

/** Short forms. "Fast" is OSRIC's word for one segment. */
const SHORT_FORMS: [RegExp, string][] = [
  [/^\+ ?(?=\d)/, ""],
  [/^fast\b/, "1 segment"],
  [/^(?:caster )?level ?[x×*] ?(\d+)/, "$1/level"],
  [/^(?:caster )?level(?= ?\+| [a-z])/, "1/level"],
  [/(?<=\+ ?)(?:caster )?level\b/, "1/level"],
];

const SECONDS = { s: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800, month: 2_592_000, year: 31_536_000 };
/** The seconds in a round and in a turn, in the games whose spells are read. */
const GAMES = [
  { round: 60, turn: 600 },
  { round: 10, turn: 600 },
  { round: 6, turn: 60 },
];

/** A sum's seconds in each game. Not numbers, for dice or the rules' own unit. */
export function secondsOf(terms: readonly Term[]): number[] {
  return GAMES.map((game) => {
    const sizes: Partial<Record<Unit, number>> = { ...SECONDS, ...game, segment: 6, action: 6, actions: 2 };
    const seconds = ({ amount, faces, unit }: Term): number =>
      faces || !unit ? NaN : approx(amount) * (sizes[unit] ?? NaN);
    return terms.reduce((sum, term) => sum + seconds(term), 0);
  });
}

function unitAt(text: Cursor): Unit | undefined {
  const match = text.take(UNIT);
  return match && UNIT_NAMES[match.slice(1).findIndex(Boolean)];
}

/** "2-8" is how older books write 2d4. */
function rangeAsDice(least: number, most: number): Term[] | undefined {
  if (least < 1 || most <= least) return undefined;
  if (most % least === 0) return [{ amount: String(least), faces: most / least }];
  return [{ amount: "1", faces: most - least + 1 }, { amount: String(least - 1) }];
}

function quantityAt(text: Cursor, phrase: Phrase): Term[] | undefined {
  const dice = text.take(DICE);
  if (dice) {
    const less = text.take(/^- ?(\d+)(?![\d/.,d])/);
    const rolled = { amount: readFraction(dice[1] || 1), faces: Number(dice[2]) };
    return less ? [rolled, { amount: readFraction(-Number(less[1])) }] : [rolled];
  }
  const range = text.take(RANGE);
  if (range) {
    phrase.ranged = true;
    return rangeAsDice(Number(range[1]), Number(range[2]));
  }
  const number = text.take(NUMBER)?.[0];
  if (number) return [{ amount: readFraction(number) }];
  return (
    text.take(
      /^(?:an? (?=(?:second|segment|round|turn|minute|hour|day|week|month|year)\b)|(?=(?:(?:full|standard|magic)[ -])?(?:action|round|turn)\b))/,
    ) && [{ amount: "1" }]
  );
}

/** "18 rounds (3 minutes)" says one thing twice, if some game makes the two equal. */
function restatementAt(text: Cursor, said: Term[]): true | undefined {
  const number = text.take(/^[([]/) && text.take(NUMBER)?.[0];
  const unit = number ? unitAt(text) : undefined;
  if (!number || !text.take(/^[)\]]/)) return undefined;
  const again = secondsOf([{ amount: readFraction(number), unit }]);
  return secondsOf(said).some((seconds, game) => Math.abs(seconds - again[game]!) < 0.01) || undefined;
}

/** More than one only for dice with a number added, which share their unit and their levels. */
function termAt(text: Cursor, phrase: Phrase): Term[] | undefined {
  const parts = quantityAt(text, phrase);
  if (!parts) return undefined;
  const by = text.maybe(() => text.take(/^[x×*]/) && text.take(NUMBER)?.[0]);
  const factor = by && readFraction(by);
  text.take(OR_MORE);
  let unit = unitAt(text);
  text.maybe(() => restatementAt(text, [{ ...parts[0]!, unit }]));
  const level = text.maybe(() => text.take(PER) && text.take(LEVEL));
  if (level) unit ??= unitAt(text);
  else if (unit && text.maybe(() => text.take(PER) && text.take(THING))) phrase.each = true;
  const levels = level && Number(level[1] ?? 1);
  return parts.map((part) => ({
    ...part,
    ...(factor && (part.faces ? { factor } : { amount: readFraction(times(part.amount, factor)) })),
    unit,
    levels,
  }));
}

function sumAt(text: Cursor, phrase: Phrase): Term[] | undefined {
  const terms = termAt(text, phrase);
  if (!terms) return undefined;
  for (;;) {
    const last = terms.at(-1)!;
    // "1d4+1 x 10" could multiply either.
    if (!last.unit && /^\+ ?\d+ ?[x×*] ?\d/.test(text.rest)) return undefined;
    const next = text.maybe(() => {
      const sign = text.take(PLUS)?.[0];
      const isAdded = last.unit ? sign || /^\d/.test(text.rest) : sign && sign !== ",";
      return isAdded ? termAt(text, phrase) : undefined;
    });
    if (!next) break;
    terms.push(...next);
  }
  text.take(/^\+(?= ?(?:$|[(,;*]))/);
  text.take(/^or (?:more|longer)\b|^\(?or less\b/);
  // "6 turns + 1 per level" is all in turns, and so is "4 + 1 turn". The 2 of "1 turn + 2" could be anything.
  const whole = terms.map((term, i) => {
    const [before, after] = [terms.slice(0, i), terms.slice(i)];
    const unit = after.find((each) => each.unit)?.unit;
    return { ...term, unit: term.unit ?? (term.levels && before.findLast((each) => each.unit)?.unit) ?? unit };
  }) as Term[];
  const isBare = whole.every(({ unit }) => !unit) && (whole.length === 1 || whole.some((t) => t.faces ?? t.levels));
  return isBare || whole.every(({ unit }) => unit && (unit !== "count" || whole.length === 1)) ? whole : undefined;
}

/** Undefined if any of it is not understood. */
export function parsePhrase(written: string): Phrase | undefined {
  const plain = inDigits(written).replace(/[‘’]/g, "'");
  const text = new Cursor(SHORT_FORMS.reduce((rest, [short, full]) => rest.replace(short, full), plain));
  const phrase: Phrase = { terms: [] };
  /** What came just before, and whether any words have been known or unknown. */
  let after: "start" | "or" | "mark" | "words" | "time" = "start";
  let [known, unknown] = [false, false];
  while (text.rest) {
    const hasTime = phrase.terms.length > 0;
    if (text.take(/^or\b/)) after = "or";
    else if (text.take(PUNCTUATION)) after = after === "or" ? after : "mark";
    else if (text.take(NO_TIME)) [phrase.instant, known, after] = [true, true, "words"];
    else if (text.take(ERRAND)) [known, after] = [true, "words"];
    else if (text.take(NEXT_TURN)) {
      if (hasTime) return undefined;
      [phrase.terms, after] = [[{ amount: "1", unit: "round" }], "time"];
    } else if (hasTime && text.take(/^(?:max|maximum|at most)\.?(?=\)?$)/)) after = "time";
    else {
      const bound = text.take(MOST) ? "most" : text.take(LEAST) ? "least" : undefined;
      const mayBegin = bound ?? text.take(/^for (?=\d)/) ?? !["words", "time"].includes(after);
      const sum = mayBegin && text.maybe(() => sumAt(text, phrase));
      if (sum) {
        // "2 rounds or up to 2 minutes" may last the longer time. Without "or", a bound limits the time before it.
        if (!hasTime) phrase.terms = sum;
        else if (!bound || phrase[bound]) return undefined;
        else if (!/\bor\b/.test(written.toLowerCase())) phrase[bound] = sum;
        else if (bound === "most" && !phrase.terms.some(({ levels }) => levels)) phrase.terms = sum;
        else return undefined;
        after = "time";
        continue;
      }
      const words = bound ? undefined : text.take(WORDS)?.[0].trim();
      // A word straight after a bare number is a unit that is not known: "a while".
      if (!words || FIGURE.test(words) || (after === "time" && !phrase.terms[0]!.unit)) return undefined;
      if (REMARK.test(words)) known = true;
      else if (after === "start") return undefined;
      else unknown = true;
      after = "words";
    }
  }
  // Words that are not known could change a time, but give none to a spell that has no set end.
  return (phrase.terms.length > 0 ? !unknown : known || /^-+$/.test(inDigits(written))) ? phrase : undefined;
}
