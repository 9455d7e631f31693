// A fight brought into line with Foundry's documents.
import { performAll, type Fight } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import type { Marks } from "../common/defeat.ts";
import { withMeasured } from "../common/distances.ts";
import { corrections, knownCombatants, type SyncState } from "./corrections.ts";
import { withEarlyLeavers } from "./early-leavers.ts";
import { successorsIn, withSuccessors, type Successors } from "./successors.ts";

export interface Corrected extends SyncState {
  successors: Successors;
  /** Whether a defeated mark put somebody out, or brought them back. */
  byMark: boolean;
}

/** `pending` gives the defeated marks that are about to be set, for the fight with its creatures' present ids. */
export function corrected(
  combat: Combat.Implementation,
  before: SyncState,
  pending?: (fight: Fight) => Marks,
): Corrected {
  const { origin } = before;
  const successors = successorsIn(combat, before);
  const { fight, combatants } = withSuccessors({ fight: before.fight, combatants: before.combatants }, successors);
  const creatures = [...successors.values()].flatMap((id) => (findIn(fight.roster, id)?.left ? { id } : []));
  const rejoined = performAll(
    withEarlyLeavers(combat, { fight, combatants, origin }),
    creatures.length > 0 ? [{ type: "join", creatures, back: true }] : [],
  );
  const commands = corrections(combat, { fight: rejoined, combatants, origin }, pending?.(fight));
  return {
    fight: withMeasured(combat, rejoined, performAll(rejoined, commands)),
    combatants: knownCombatants(combat, combatants),
    successors,
    byMark: commands.some(({ type }) => ["out", "in", "end"].includes(type)),
  };
}

/** An imported fight takes its encounter's creatures, with their names and sheets. The map and the marks wait for a command. */
export function adopted(combat: Combat.Implementation, fight: Fight): SyncState {
  const marks = new Map(fight.roster.map(({ id, defeated }) => [id, !!defeated]));
  const commands = corrections(combat, { fight }, marks).filter(
    ({ type }) => type !== "distance" && type !== "nearest",
  );
  return { fight: performAll(fight, commands), combatants: knownCombatants(combat) };
}
