// Target rules: how a creature picks its target, and the next when that one goes out.
import { findIn } from "../../util/index.ts";
import { isTimed } from "./actions.ts";
import { isIn, type Creature, type Declared, type Fight, type TargetRule } from "./fight.ts";
import { findSide } from "./sides.ts";

export const NEAREST = "nearest" satisfies TargetRule;
const BYSTANDERS = "neutrals";

/** Its rule, unless the spell or item that it was for has been used. */
export const ruleOf = ({ targets, spent, action }: Declared): Declared["targets"] =>
  spent && isTimed(action) ? undefined : targets;

/** The targets that a rule may pick now. Hidden ones count only if listed by name, or the sharing out would give them away. */
export function candidatesFor({ roster, sides }: Fight, who: Creature, rule: TargetRule): Creature[] {
  const isOpen = (each: Creature): boolean => isIn(each) && each !== who;
  if (Array.isArray(rule)) return rule.flatMap((id) => findIn(roster, id) ?? []).filter(isOpen);
  const named = rule === NEAREST ? undefined : findSide(sides, rule.side)?.id;
  const fits = ({ side }: Creature): boolean =>
    rule === NEAREST ? side !== who.side && side !== BYSTANDERS : side === named;
  return roster.filter((each) => fits(each) && isOpen(each) && !each.hidden);
}
