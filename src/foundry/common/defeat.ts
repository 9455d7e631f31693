// Foundry's defeated mark, where it is ours to set: for the dead, for those who come back in, and on going back.
import { isDead, isIn, regenerates, type Fight } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { guarded } from "./errors.ts";
import { MODULE_ID } from "./module.ts";
import { dyingIn, isDown, storedRunning } from "./running.ts";
import { setting } from "./settings.ts";
import { fightOf } from "./stored.ts";

/** By creature: the mark to set once a change is stored. */
export type Marks = ReadonlyMap<string, boolean>;

/** For a ruling: the newly dead are marked, and those who come back in are unmarked. One that is asleep has no mark. */
export function marksFor(before: Fight, after: Fight): Marks {
  const changes = after.roster.flatMap(({ id, out }): [string, boolean][] => {
    const was = findIn(before.roster, id);
    if (was && isDead(out) && !isDead(was.out)) return [[id, true]];
    return was?.defeated && !isIn(was) && out === undefined ? [[id, false]] : [];
  });
  return new Map(changes);
}

/** The marks to set on returning to another version: those of the dead or, with `all`, those that were set in Foundry too. */
export function marksBetween(from: Fight, to: Fight, all: boolean): Marks {
  const changing = to.roster.filter(({ id, out, defeated }) => {
    const was = findIn(from.roster, id);
    return !defeated !== !was?.defeated && (all || isDead(out) || isDead(was?.out));
  });
  return new Map(changing.map(({ id, defeated }) => [id, !!defeated]));
}

const isMarked = ({ defeated, actor }: Combatant.Implementation): boolean =>
  defeated || !!actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);

/** Some systems count 0 hit points as defeated, with no mark to clear. A reprieve records that the GM has overruled that. */
const hasReprieve = (combatant: Combatant.Implementation): boolean => !!combatant.flags[MODULE_ID]?.reprieve;

/** hyp3e's own getter throws for a combatant with no actor. */
const systemSaysDefeated = (combatant: Combatant.Implementation): boolean =>
  combatant.actor ? combatant.isDefeated : combatant.defeated;

/** Whatever such a system says, one who may be Dying or Down is left for the GM to rule on, in this fight and the next. */
function mayLinger({ id, parent: combat, actor }: Combatant.Implementation): boolean {
  const fight = fightOf(combat);
  const creature = fight && findIn(fight.roster, id);
  if (creature?.defeated) return false;
  if (storedRunning().some((each) => each.actor === actor?.uuid && isDown(each) && !each.over && !each.asks))
    return true;
  if (!creature || fight.phase === "setup" || !setting("followWounds")) return false;
  return regenerates(fight.conditions, creature.id) || (dyingIn(combat!, fight, id)?.deadAt ?? 0) < 0;
}

export const isDefeated = (combatant: Combatant.Implementation): boolean =>
  systemSaysDefeated(combatant) && (isMarked(combatant) || !(hasReprieve(combatant) || mayLinger(combatant)));

/** Sets Foundry's defeated mark as its own tracker does: the field, and the status on the actor. */
export async function markDefeated(combatant: Combatant.Implementation, defeated: boolean): Promise<void> {
  if (isMarked(combatant) !== defeated) {
    await combatant.update({ defeated });
    await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
      active: defeated,
      overlay: true,
    });
  }
  if (!defeated && isDefeated(combatant)) await combatant.setFlag(MODULE_ID, "reprieve", true);
}

/** A creature that has been healed falls again at the next 0. */
export function endReprieves(combat: Combat.Implementation): void {
  for (const combatant of combat.combatants) {
    if (hasReprieve(combatant) && !systemSaysDefeated(combatant))
      void guarded("a reprieve was not ended", () => combatant.setFlag(MODULE_ID, "reprieve", false));
  }
}
