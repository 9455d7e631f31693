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
} from "../engine/index.ts";
import { FORMAT, Journal, type Snapshot, type StoredFlags } from "../history/index.ts";
import { memoize } from "../util/index.ts";
import { MODULE_ID } from "./module.ts";
import { setting } from "./settings.ts";

/** A fight that cannot be read is `broken`. It is left as it is, and the encounter runs as an ordinary one. */
export type Stored =
  { state: "none" } | { state: "on" | "off"; journal: Journal } | { state: "broken"; problem: Refusal };

const journals = new WeakMap<Combat.Implementation, Journal | "damaged">();

export const flagsOf = (combat: Combat.Implementation): Partial<StoredFlags> | undefined => combat.flags[MODULE_ID];

/** Reads everything again. Only our own writes can be followed step by step. */
export const forgetStored = (combat: Combat.Implementation): void => void journals.delete(combat);

function journalOf(combat: Combat.Implementation, flags: Partial<StoredFlags>): Journal | "damaged" {
  const known = journals.get(combat);
  try {
    if (known === "damaged" || known?.catchUp(flags)) return known!;
    journals.set(combat, new Journal(flags));
  } catch {
    journals.set(combat, "damaged");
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
  const journal = typeof flags.on === "boolean" ? journalOf(combat, flags) : "damaged";
  if (journal === "damaged") return { state: "broken", problem: { code: "damaged" } };
  if (!flags.on) return { state: "off", journal };
  const missing = missingRules(journal.head.value.fight);
  if (missing !== undefined) return { state: "broken", problem: { code: "rulesMissing", data: { value: missing } } };
  return { state: "on", journal };
}

/** The fight of an encounter that uses the timeline. */
export function fightOf(combat: Combat.Implementation | null | undefined): Fight | undefined {
  const stored = combat && storedOf(combat);
  return stored?.state === "on" ? stored.journal.head.value.fight : undefined;
}

export function emptySnapshot(rules: Variant): Snapshot {
  const fight = newFight(rules, { ...TABLE_PREFERENCES, ask: setting("askEachRound"), unknownFactor: MIDDLING_FACTOR });
  return { fight, notified: { round: 0, keys: [] }, origin: foundry.utils.randomID(8) };
}

/** Whether an update changes our flags, or deletes them under a key with an operator in front. */
export const touchesStored = ({ flags }: Combat.UpdateData): boolean =>
  Object.keys(flags ?? {}).some((key) => key.endsWith(MODULE_ID));
