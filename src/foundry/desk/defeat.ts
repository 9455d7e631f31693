// Foundry's defeated mark, where it is ours to set: for the dead, for those who come back in, and on going back.
import { fold, isIn, type Fight } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { say } from "../module.ts";
import type { Order } from "./orders.ts";

/** By creature: the mark to set once a move is stored. */
export type Marks = ReadonlyMap<string, boolean>;

export const isDead = (out: string | undefined): boolean => fold(out ?? "") === fold(say("BLOW.ruling.reason.dead"));

export function marksFor({ roster }: Fight, order: Order): Marks {
  if (!(order.type === "in" || (order.type === "out" && isDead(order.reason)))) return new Map();
  const defeated = order.type === "out";
  const changing = order.who.filter((id) => {
    const creature = findIn(roster, id);
    return !!creature && isIn(creature) === defeated && !!creature.defeated !== defeated;
  });
  return new Map(changing.map((id) => [id, defeated]));
}

/** The dead go back with the fight. A mark that was set in Foundry does so only with `all`. */
export function marksBetween(from: Fight, to: Fight, all: boolean): Marks {
  const changing = to.roster.filter(({ id, out, defeated }) => {
    const was = findIn(from.roster, id);
    return !defeated !== !was?.defeated && (all || isDead(out) || isDead(was?.out));
  });
  return new Map(changing.map(({ id, defeated }) => [id, !!defeated]));
}

/** Sets Foundry's defeated mark as its own tracker does: the field, and the status on the actor. */
export async function markDefeated(combatant: Combatant.Implementation, defeated: boolean): Promise<void> {
  if (combatant.isDefeated === defeated) return;
  await combatant.update({ defeated });
  await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: defeated, overlay: true });
}
