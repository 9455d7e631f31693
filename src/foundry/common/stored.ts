import {
  hasRules,
  MIDDLING_FACTOR,
  newFight,
  quoted,
  TABLE_PREFERENCES,
  type Fight,
  type Refusal,
  type Round,
  type Variant,
} from "../../engine/index.ts";
import { FORMAT, Journal, Sealer, type Flags, type Snapshot, type StoredWords } from "../../history/index.ts";
import { memoize } from "../../util/index.ts";
import { cipher } from "./keys.ts";
import { MODULE_ID, say } from "./module.ts";
import { setting } from "./settings.ts";
import { viewerOf } from "./viewer.ts";

/** A fight that cannot be read is `broken`. It is left as it is, and the encounter runs as an ordinary one. */
export type Stored =
  { state: "none" } | { state: "on" | "off"; journal: Journal } | { state: "broken"; problem: Refusal };

/** In place of a journal: the head with which the flags were found damaged. */
type Damaged = { head: unknown };

const journals = new WeakMap<Combat.Implementation, Journal | Damaged>();

export const flagsOf = (combat: Combat.Implementation): Flags | undefined => combat.flags[MODULE_ID];

/** Reads everything again. Only our own writes can be followed step by step. */
export const forgetStored = (combat: Combat.Implementation): void => void journals.delete(combat);

/** Reads everything again if some of it could not be opened, and says whether that was so. */
export function readAgainWithKeys(combat: Combat.Implementation): boolean {
  const known = journals.get(combat);
  return known instanceof Journal && known.sealer.lacksKey && journals.delete(combat);
}

/** Earlier releases stored these in the GM's language. */
export const wordsOnceStored = (): StoredWords => ({
  dead: say("BLOW.ruling.reason.dead"),
  defeated: say("BLOW.defeated"),
  counter: say("BLOW.ruling.counter"),
});

function readJournal(combat: Combat.Implementation, flags: Flags): Journal | Damaged {
  const known = journals.get(combat);
  try {
    if (known && (known instanceof Journal ? known.catchUp(flags) : known.head === flags.head)) return known;
    journals.set(combat, new Journal(flags, wordsOnceStored(), new Sealer(cipher, () => viewerOf(combat).players!)));
  } catch {
    journals.set(combat, { head: flags.head });
  }
  return journals.get(combat)!;
}

const earlierRules = memoize((history: readonly Round[]) => [...new Set(history.map(({ rules }) => rules.id))]);

function missingRules({ round, history, nextRules = round.rules }: Fight): string | undefined {
  return [round.rules.id, nextRules.id, ...earlierRules(history)].find((id) => !hasRules(id));
}

export function storedOf(combat: Combat.Implementation): Stored {
  const flags = flagsOf(combat);
  if (flags == null || (typeof flags === "object" && flags.format === undefined && Object.keys(flags).length === 0)) {
    return { state: "none" };
  }
  if (Number(flags.format) > FORMAT)
    return { state: "broken", problem: { code: "newerFormat", data: { value: quoted(flags.format) } } };
  const journal = readJournal(combat, flags);
  if (!(journal instanceof Journal)) return { state: "broken", problem: { code: "damaged" } };
  if (!journal.on) return { state: "off", journal };
  const missing = missingRules(journal.head.value.fight);
  if (missing !== undefined) return { state: "broken", problem: { code: "rulesMissing", data: { value: missing } } };
  return { state: "on", journal };
}

/** The journal of a fight that can be read, whether the timeline is on or off. */
export function journalOf(combat: Combat.Implementation): Journal | undefined {
  const stored = storedOf(combat);
  return "journal" in stored ? stored.journal : undefined;
}

/** The fight of an encounter that uses the timeline. */
export function fightOf(combat: Combat.Implementation | null | undefined): Fight | undefined {
  const stored = combat && storedOf(combat);
  return stored?.state === "on" ? stored.journal.head.value.fight : undefined;
}

export function emptySnapshot(rules: Variant): Snapshot {
  const fight = newFight(rules, {
    ...TABLE_PREFERENCES,
    ask: setting("askEachRound"),
    unknownFactor: MIDDLING_FACTOR,
    bowsShoot: true,
  });
  return { fight, notified: { round: 0, keys: [] }, origin: foundry.utils.randomID(8) };
}

/** Whether an update changes our flags, or deletes them under a key with an operator in front. */
export const touchesStored = ({ flags }: Combat.UpdateData): boolean =>
  Object.keys(flags ?? {}).some((key) => key.endsWith(MODULE_ID));
