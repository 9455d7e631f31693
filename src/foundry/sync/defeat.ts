// Foundry's defeated mark, where it is ours to set: for the dead, for those who come back in, and on going back.
import { fold, isIn, type Command, type Fight } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { say } from "../module.ts";

/** By creature: the mark to set once a change is stored. */
export type Marks = ReadonlyMap<string, boolean>;

export const isDead = (out: string | undefined): boolean => fold(out ?? "") === fold(say("BLOW.ruling.reason.dead"));

export function marksFor({ roster }: Fight, command: Command & { type: "in" | "out" }): Marks {
  if (command.type === "out" && !isDead(command.reason)) return new Map();
  const defeated = command.type === "out";
  const changing = command.who.filter((id) => {
    const creature = findIn(roster, id);
    return !!creature && isIn(creature) === defeated && !!creature.defeated !== defeated;
  });
  return new Map(changing.map((id) => [id, defeated]));
}

/** The marks to set on returning to another version: those of the dead or, with `all`, those that were set in Foundry too. */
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
