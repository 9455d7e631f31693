// Up to format 3, a death, a counter-blow and a routine's parts were known only by the words that were shown for them.
import { fold, reasonCode, withDeathAsItWas, type Fight } from "../../engine/index.ts";
import { defined, mapInPlace, memoize } from "../../util/index.ts";
import type { Version3 } from "./format-3.ts";
import type { Creature4, Event4, Fight4, Round4, Version4 } from "./format-4.ts";

/** The words in the language of whoever opens the fight, which is how the earlier release would have read it. */
export interface StoredWords {
  dead: string;
  defeated: string;
  counter: string;
}

const ENGLISH: StoredWords = { dead: "dead", defeated: "defeated", counter: "Counter-blow" };

type Coder = <T extends string | undefined>(text: T) => T | string;
type Parts = { fight: Fight4; rounds: readonly Round4[] };

/** Only a death was given `again`, so the word for it is known even in a language that nobody here has. */
const deathWordsIn = memoize(({ rulings }: Round4) =>
  rulings.flatMap(({ command: { type, again, reason } }) => (type === "out" && again ? String(reason) : [])),
);

function coderFor({ fight, rounds }: Parts, words: StoredWords): Coder {
  const fallen = new Set(fight.roster.flatMap(({ defeated, out }) => (defeated && out) || []));
  const foreign = [...rounds, fight.round].flatMap(deathWordsIn).filter((word) => fallen.has(word));
  const codes = new Map<string, string>([
    ...foreign.map((word) => [fold(word), "defeated"] as const),
    [fold(words.dead), "dead"],
    [fold(words.defeated), "defeated"],
  ]);
  // The English words are the codes.
  return (text) => (text && !reasonCode(text) && codes.get(fold(text))) || text;
}

/** The same object if nothing changes, so that what versions share stays shared. */
const changed = <T extends object>(value: T, changes: Partial<T>): T =>
  Object.entries(changes).every(([key, each]) => value[key as keyof T] === each)
    ? value
    : defined({ ...value, ...changes });

const listChanged = <T>(list: readonly T[], change: (item: T) => T): readonly T[] => {
  const items = list.map(change);
  return items.every((item, i) => item === list[i]) ? list : items;
};

function inRound(round: Round4, roster: readonly Creature4[], code: Coder, { counter }: StoredWords): Round4 {
  const isCounter = (label: unknown): boolean => label === counter || label === ENGLISH.counter;
  const sheets = roster.flatMap(({ stats, sheet = {} }) => [stats, sheet, ...(sheet.weapons ?? [])]);
  const routines = [...sheets, ...Object.values(round.declared)].flatMap(({ routine }) =>
    routine?.[1] ? [routine] : [],
  );
  const inEvent = (event: Event4): Event4 => {
    const { kind = "blow", label, lost, extra } = event;
    const noted = changed(event, { lost: lost && changed(lost, { note: code(lost.note) }) });
    if (kind !== "blow") return noted;
    if (extra && isCounter(label)) return changed(noted, { label: undefined, counter: true });
    const isRoutine = (routine: string[]): boolean => routine.join("/") === label;
    return label?.includes("/") && !event.parts ? changed(noted, { parts: routines.find(isRoutine) }) : noted;
  };
  const inCommand = (command: Round4["rulings"][number]["command"]): typeof command => {
    const { type, reason, label, who } = command;
    if (type === "add" && who && isCounter(label)) return changed(command, { label: undefined, counter: true });
    if (type === "out" && typeof reason === "string") return changed(command, { reason: code(reason) });
    if (type === "join") return changed(command, { creatures: inRoster(command.creatures as Creature4[], code) });
    const namesCondition = ["end", "condition", "extend"].includes(type) && typeof label === "string";
    return namesCondition ? changed(command, { label: code(label) }) : command;
  };
  return changed(round, {
    events: mapInPlace(round.events, inEvent),
    rulings: listChanged(round.rulings, (ruling) => changed(ruling, { command: inCommand(ruling.command) })),
  });
}

const inRoster = (roster: readonly Creature4[], code: Coder): readonly Creature4[] =>
  listChanged(roster, (creature) => changed(creature, { out: code(creature.out) }));

/** Versions share their finished rounds, and must go on doing so. */
const finishedRounds = memoize((_round: Round4): { round?: Round4 } => ({}));

function inParts(parts: Parts, words: StoredWords): Parts {
  const { fight, rounds } = parts;
  const code = coderFor(parts, words);
  return {
    rounds: listChanged(rounds, (round) => (finishedRounds(round).round ??= inRound(round, fight.roster, code, words))),
    fight: changed(fight, {
      roster: inRoster(fight.roster, code),
      first: fight.first && changed(fight.first, { roster: inRoster(fight.first.roster, code) }),
      conditions: listChanged(fight.conditions, (each) =>
        changed(each, { label: each.out ? code(each.label) : each.label }),
      ),
      round: inRound(fight.round, fight.roster, code, words),
    }),
  };
}

/** So that an export of the fight plays as it was played. */
const withDeathsAsTheyWere = memoize((round: Round4): Round4 =>
  changed(round, {
    rulings: listChanged(round.rulings, (ruling) => changed(ruling, { command: withDeathAsItWas(ruling.command) })),
  }),
);

export function format3To4(version: Version3, words = ENGLISH): Version4 {
  const { fight, rounds } = inParts(version.value, words);
  const parts = {
    fight: changed(fight, { round: withDeathsAsTheyWere(fight.round) }),
    rounds: listChanged(rounds, withDeathsAsTheyWere),
  };
  return { ...version, value: { ...version.value, ...parts } };
}

/** The same for a fight that has been played from an earlier release's export. */
export function withCodes({ history, ...played }: Fight, words: StoredWords): Fight {
  const { fight, rounds } = inParts({ fight: played, rounds: history }, words);
  // Only words have changed, so each part is still in its working form.
  return { ...fight, history: rounds } as Fight;
}
