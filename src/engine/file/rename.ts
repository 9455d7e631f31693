import { defined } from "../records.ts";
import { refuse } from "../refusal.ts";
import { findRules } from "../rules/registry.ts";
import type { FightFile, FileRound } from "./read.ts";

type Rename = (id: string) => string;

/** The file with each creature's id changed wherever it stands. */
export function renameCreatures(file: FightFile, rename: Rename): FightFile {
  // Dice belong to sides or to creatures, by the rules then in force.
  let [rules, nextRules] = [file.rules, file.rules];
  const inEvent = (id: string): string => id.replace(/^(\d+\.\d+e?\.)(.+)$/s, (_, serial, who) => serial + rename(who));
  const keyed = (record: object): object => {
    const entries = Object.entries(record).map(([id, each]) => [rename(id), walk(each)]);
    const repeat = entries.length > new Set(entries.map(([id]) => id)).size;
    if (repeat)
      refuse("repeated", {
        value: String(entries.find(([id], i) => entries.findIndex(([other]) => other === id) < i)![0]),
      });
    return Object.fromEntries(entries);
  };

  function field(key: string, value: unknown): unknown {
    const each = (change: Rename): unknown =>
      Array.isArray(value) ? value.map(change) : typeof value === "string" ? change(value) : value;
    if (key === "who" || key === "target" || key === "hit") return each(rename);
    if (key === "event" || key === "events") return each(inEvent);
    if (key === "declare" || key === "edit") return keyed(value as object);
    if (key === "dice") return findRules(rules).dice?.by === "combatant" ? keyed(value as object) : value;
    if (key === "creatures")
      return (value as { id: string }[]).map((creature) => ({ ...creature, id: rename(creature.id) }));
    return value;
  }

  function walk<T>(value: T): T {
    if (typeof value !== "object" || !value) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, field(key, each)])) as T;
  }

  const round = (given: FileRound): FileRound => {
    rules = nextRules;
    const rulings = given.rulings?.map((ruling) => {
      if (ruling.do?.type === "rules") nextRules = ruling.do.rules.id;
      if (ruling.played === "declaring") rules = nextRules;
      return defined({
        ...walk(ruling),
        after: ruling.after?.replace(/^(\S+ )(.+)(:\w+)$/, (_, time, who, kind) => time + rename(who) + kind),
        out: ruling.out?.map(rename),
        do: walk(ruling.do),
      });
    });
    return defined({ ...walk(given), rulings });
  };

  return defined({
    ...file,
    combatants: file.combatants.map((combatant) => ({ ...combatant, id: rename(combatant.id) })),
    surpriseRound: file.surpriseRound && round(file.surpriseRound),
    rounds: file.rounds.map(round),
  });
}
