// Between the engine's working state and the published shapes. Parts on which the two agree are shared, not copied, so that
// a step costs the same in any size of fight.
import { memoize } from "../../util/index.ts";
import type * as working from "../index.ts";
import { withConditionList } from "../model/index.ts";
import { registerRules, rulesetOf } from "../rules/index.ts";
import type { AddedAction, AddedKind, Fight } from "./fight.ts";
import type { Rules } from "./rules.ts";

/** Names that the published unions leave out, because a wider union would stop callers' programs compiling. */
type Added = AddedAction | AddedKind | "phase" | "condition" | "note" | "seen" | "pay" | "extend";
type Released<T> = T extends Added ? never : T extends object ? { [K in keyof T]: Released<T[K]> } : T;

/** The same value, typed without the added names. All else about its shape is still checked. */
export const released = <T>(value: T): Released<T> => value as Released<T>;

export const toPublic = ({ preferences, prepared, ...fight }: working.Fight): Fight =>
  released({ ...fight, habits: preferences, ahead: prepared });

export function fromPublic({ habits, ahead, ...rest }: Fight): working.Fight {
  // The published event is one record of optional fields. Only the engine makes fights, so each event fits its kind.
  const fight = { ...rest, preferences: habits, prepared: ahead } as working.Fight;
  return "conditions" in rest ? fight : withConditionList(fight);
}

/** A set is given an added action only if it lists that in `uses`. */
export const registerPublished = registerRules as <O>(rules: Rules<O>) => void;

/** Published sets say `spendsBlows` where ours name a model of scheduling. */
export const publicRules = memoize((rules: working.Rules): Rules => {
  // Our sets ask more of a creature than the published `Actor` promises, and the engine gives it.
  const published = rules as Rules & Pick<working.Rules, "scheduling">;
  const { scheduling, ...others } = published;
  if (!scheduling) return published;
  return rulesetOf({ id: rules.id }).scheduling.spendsBlows ? { ...others, spendsBlows: true } : others;
});
