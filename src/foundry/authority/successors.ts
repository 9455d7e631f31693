// Knows a creature again under another Combatant: in a copy of the encounter, or when its token is put back.
import { isIn, type Creature, type Fight } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { fightOf } from "../common/stored.ts";
import type { SyncState } from "./corrections.ts";

/** From a creature's id to that of its Combatant now, which may be the same. */
export type Successors = ReadonlyMap<string, string>;

type Test = (creature: Creature, combatant: Combatant.Implementation) => boolean;

/** An id this long and random can safely be replaced in any text, such as an event's id. */
const FOUNDRY_ID = /^[A-Za-z0-9]{16}$/;

/** A shared name is not enough for one who fell or left long ago: the newcomer is more likely a reinforcement. */
const mayReturn = ({ round, history }: Fight, creature: Creature): boolean =>
  !creature.left ||
  (isIn({ out: creature.out }) &&
    [round, history.at(-1)].some((each) => each?.events.some(({ who }) => who === creature.id)));

export function successorsIn(combat: Combat.Implementation, { fight, combatants }: SyncState): Successors {
  const successors = new Map<string, string>();
  const newcomers = new Set(combat.combatants.filter(({ id }) => !findIn(fight.roster, id)));
  const absent = fight.roster.filter(({ id }) => !combat.combatants.has(id) && FOUNDRY_ID.test(id));
  for (const { id, left } of fight.roster) if (left && combat.combatants.has(id)) successors.set(id, id);

  const tokenOf = ({ id }: Creature): string => own(combatants, id)?.token ?? "";
  const byToken: Test = (creature, { tokenId }) => tokenOf(creature) === tokenId;
  const byName: Test = (creature, { name, token }) =>
    creature.name === name && !token?.parent?.tokens.has(tokenOf(creature)) && mayReturn(fight, creature);
  // When Undo returns to an earlier version, two creatures that are both in the present fight must not be merged.
  const present = fightOf(combat)?.roster ?? [];
  const differ: Test = (creature, { id }) => !!findIn(present, creature.id) && !!findIn(present, id);
  for (const test of [byToken, byName]) {
    for (const combatant of newcomers) {
      const creature = absent.find(
        (each) => !successors.has(each.id) && test(each, combatant) && !differ(each, combatant),
      );
      if (!creature) continue;
      successors.set(creature.id, combatant.id!);
      newcomers.delete(combatant);
    }
  }
  return successors;
}

/** A JSON value with each creature's id changed to its successor's. Parts with no such id keep their identity, and are not stored again. */
export function withSuccessors<T>(value: T, successors: Successors = new Map()): T {
  const changing = [...successors].flatMap(([id, next]) => (id === next ? [] : id));
  if (changing.length === 0) return value;
  const pattern = new RegExp(changing.join("|"), "g");
  const inText = (text: string): string => text.replace(pattern, (id) => successors.get(id)!);
  function inPart(part: unknown): unknown {
    if (typeof part === "string") return inText(part);
    if (typeof part !== "object" || !part) return part;
    const before = Object.entries(part);
    const after = before.map(([key, each]) => [inText(key), inPart(each)] as const);
    if (after.every(([key, each], i) => key === before[i]![0] && each === before[i]![1])) return part;
    return Array.isArray(part) ? after.map(([, each]) => each) : Object.fromEntries(after);
  }
  return inPart(value) as T;
}
