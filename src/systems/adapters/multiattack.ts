// Reads a fifth-edition Multiattack, whose numbers are only in its English prose.
import { fold, LIMITS, NUMBER_WORDS, tidy } from "../../engine/index.ts";
import type { Strike } from "../adapter.ts";
import { repeated } from "../routines.ts";

const NUMBER = `(?:${NUMBER_WORDS.join("|")}|\\d\\d?)`;
const BEFORE_NUMBER = new RegExp(`(?=\\b${NUMBER}\\b)`);
const LEADING_NUMBER = new RegExp(`^${NUMBER}\\b`);
/** An "or" that a number follows starts another routine. Any other offers a choice of weapons for one blow. */
const OR_ANOTHER = new RegExp(`\\bor (?=(?:(?:it|he|she|they|can|makes?) )*${NUMBER}\\b)`);
/** What follows these limits or replaces the attacks, and adds none. */
const PROVISO = /\b(?:replaces?|in place of|instead|each of which|each one|only one|no more than|can't|cannot)\b/;
const MOST_PROSE = 1000;

const countOf = (word: string): number => NUMBER_WORDS.indexOf(word) + 1 || Number(word);

/** A description as it reads on the sheet. `nameOf` gives the name of the item with an id. */
export function plainText(html: string, nameOf: (id: string) => string | undefined): string {
  const text = html
    .slice(0, MOST_PROSE * 10)
    .replace(/(?:\[\[[^\]]*\]\]|@\w+\[[^\]]*\])\{([^}]*)\}/g, "$1")
    .replace(/\[\[\/item (\.?)([^\]]*)\]\]/g, (_link, byId, key: string) =>
      byId ? ` ${nameOf(key.split(".")[0]!) ?? ""} ` : key,
    )
    .replace(/\[\[(?:\/r\w* |lookup @)?([^\]]*)\]\]/g, "$1")
    .replace(/<\/(?:p|li|div)>|<br ?\/?>|&nbsp;/g, " ")
    .replace(/<[^<>]*>/g, "");
  return tidy(text)
    .replace(/ (?=[.,])/g, "")
    .slice(0, MOST_PROSE);
}

/** Lower case and singular, and without a note such as "(Bear Form Only)". */
const stem = (text: string): string =>
  fold(text)
    .replace(/ ?\([^()]*\)/g, "")
    .replace(/hooves/g, "hoof")
    .replace(/(?<=\p{L}{2}[^s ])s\b/gu, "");

/** The strikes that the text names, in its order. A long name hides a short one inside it, as "tail spike" does "tail". */
function named(text: string, strikes: Strike[]): Strike[] {
  const spaced = (words: string): string => ` ${stem(words).replace(/[^\p{L}]+/gu, " ")} `;
  let rest = spaced(text);
  const found = strikes
    .map((strike) => ({ strike, name: spaced(strike.name) }))
    .sort((a, b) => b.name.length - a.name.length)
    .map(({ strike, name }) => {
      const at = name.trim() ? rest.indexOf(name) : -1;
      rest = rest.replaceAll(name, " ".repeat(name.length));
      return { strike, at };
    });
  return found
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ strike }) => strike);
}

/** So many blows, with any one of `choices`. */
interface Part {
  count: number;
  choices: Strike[];
}

/** `unnamed` are the weapons for attacks that name none. */
function partsOf(text: string, strikes: Strike[], unnamed: Strike[]): Part[] {
  const phrases = text.split(BEFORE_NUMBER).filter((phrase) => LEADING_NUMBER.test(phrase));
  const parts = phrases.flatMap((whole) => {
    // What is "used" beside the attacks is not one of them.
    const [phrase = ""] = whole.split(/\b(?:uses?|casts?)\b/);
    const mentioned = named(phrase, strikes);
    if (!mentioned.length && !/\b(?:attacks?|with)\b/.test(phrase)) return [];
    const matching = unnamed.filter(
      ({ missile }) => !(missile ? /\bmelee\b(?! or)/ : /(?<!or )\branged\b/).test(phrase),
    );
    const choices = (mentioned.length ? mentioned : matching).toSorted((a, b) => +a.missile - +b.missile);
    const isTotal = !mentioned.length && /attacks? ?[:,(\-–—]/.test(phrase);
    return { count: countOf(LEADING_NUMBER.exec(phrase)![0]), choices, isTotal };
  });
  return (parts.length > 1 && parts[0]!.isTotal ? parts.slice(1) : parts).filter(({ choices }) => choices.length);
}

/** The routine with each part's first choice, and then one for each other choice. */
function waysOf(parts: Part[]): Strike[][] {
  const using = (chosen: Strike): Strike[] =>
    parts
      .flatMap(({ count, choices }) => repeated(choices.includes(chosen) ? chosen : choices[0]!, count))
      .slice(0, LIMITS.blows);
  return parts.flatMap(({ choices }) => choices.map(using));
}

/** Puts the other ways of counting into the usual one: "two claw attacks". `features` may say how many heads it has. */
function withNumbers(prose: string, features: () => string): string {
  return fold(prose)
    .replace(/\d*d\d+/g, "some")
    .replace(/\bas many ([^.]+?) as it has (\w+)/, (_all, attacks: string, what: string) => {
      const count = new RegExp(`\\bhas (${NUMBER}) ${what}`).exec(fold(features()))?.[1];
      return `${count ?? "some"} ${attacks}`;
    })
    .replace(
      /\b(?:uses?|attacks?) ([^.,]{0,40}?) ?(twice|(\w+) times)/g,
      (_all, what, _often, count = "two") => `makes ${count} ${what} attacks`,
    )
    .replace(/\b(makes?|and) an? (?!number)(?=[^.,]*attack)/g, "$1 one ");
}

/** Every routine that the prose offers, and none if it cannot be read. */
export function readMultiattack(prose: string, strikes: Strike[], features: () => string): Strike[][] {
  const routines: Part[][] = [];
  for (const sentence of withNumbers(prose, features).split(/[.;]/)) {
    const [said = "", ...provisos] = sentence.split(PROVISO);
    if (provisos.length && routines.length) continue;
    const limited = named(provisos.join(" "), strikes);
    const ready = strikes.filter((strike) => strike.facts?.equipped !== false);
    const free = ready.filter((strike) => !limited.includes(strike));
    const alternatives = said
      .split(OR_ANOTHER)
      .filter((text, i) => i === 0 || !/\bif\b/.test(text))
      .map((text) => partsOf(text, strikes, free.length ? free : ready))
      .filter((parts) => parts.length);
    const adds = /\balso makes?\b|^ ?if .*\bhits?\b/.test(said);
    if (adds && routines.length) routines.at(-1)!.push(...(alternatives[0] ?? []));
    else routines.push(...alternatives);
  }
  return routines.flatMap(waysOf);
}
