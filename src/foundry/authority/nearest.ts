// The target rule "nearest", which the engine cannot follow without the map.
import { candidatesFor, declarationOf, isIn, NEAREST, ruleOf, type Command, type Fight } from "../../engine/index.ts";
import { isSample } from "../common/sample.ts";
import { feetBetween } from "../common/distances.ts";

/** A command for each creature under that rule that has an enemy nearer than its target. */
export function nearerEnemies(combat: Combat.Implementation, fight: Fight): Command[] {
  if (isSample(combat)) return [];
  return fight.roster.filter(isIn).flatMap((who): Command | [] => {
    const declared = declarationOf(fight, who.id);
    const from = ruleOf(declared) === NEAREST && combat.combatants.get(who.id);
    if (!from) return [];
    const feetTo = (id = ""): number => {
      const to = combat.combatants.get(id);
      return (to && feetBetween(from, to)) ?? Infinity;
    };
    const present = feetTo(declared.target);
    const enemies = candidatesFor(fight, who, NEAREST).map(({ id }) => ({ id, feet: feetTo(id) }));
    const [nearest] = enemies.filter(({ feet }) => feet < present).sort((a, b) => a.feet - b.feet);
    return nearest ? { type: "nearest", who: who.id, target: nearest.id } : [];
  });
}
