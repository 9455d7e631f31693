// Opening or importing a fight does not change it. Where Foundry's documents already differ from it, they are followed with
// the next command, or once they change again.
import { deepEqual } from "../../util/index.ts";
import { pointerOf } from "../common/pointer.ts";
import { journalOf } from "../common/stored.ts";
import { corrections } from "./corrections.ts";
import { usualSideChanged } from "./sides.ts";

const opened = new WeakMap<Combat.Implementation, { revision: number; differences: string }>();

function differencesIn(combat: Combat.Implementation): string {
  const { value } = journalOf(combat)!.head;
  const turned = combat.combatants.filter((each) => usualSideChanged(each, value.combatants)).map(({ id }) => id);
  const { round, turn } = combat._source;
  const pointer = deepEqual(pointerOf(combat, value.fight), { round, turn }) ? [] : [round, turn];
  return [...corrections(combat, value), ...turned, ...pointer].map((each) => JSON.stringify(each)).join();
}

export function noteOpened(combat: Combat.Implementation): void {
  opened.set(combat, { revision: journalOf(combat)!.head.revision, differences: differencesIn(combat) });
}

/** Whether the documents differed from the fight when it was opened, and nothing has been stored since. */
export function isBehind(combat: Combat.Implementation): boolean {
  const then = opened.get(combat);
  return !!then?.differences && then.revision === journalOf(combat)?.head.revision;
}

export const isAsOpened = (combat: Combat.Implementation): boolean =>
  isBehind(combat) && opened.get(combat)!.differences === differencesIn(combat);
