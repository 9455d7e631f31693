// Between the engine's working state and the published shapes. While the two agree, nothing is copied: where one stops
// compiling, convert there, and memoize by list so that a step costs the same in any size of fight.
import { memoize } from "../../util/index.ts";
import type * as working from "../index.ts";
import { rulesetOf } from "../rules/index.ts";
import type { Fight } from "./fight.ts";
import type { Rules } from "./rules.ts";

export const toPublic = (fight: working.Fight): Fight => fight;

/** The published event is one record of optional fields. Only the engine makes fights, so each event fits its kind. */
export const fromPublic = (fight: Fight): working.Fight => fight as working.Fight;

/** Published sets say `spendsBlows` where ours name a model of scheduling. */
export const publicRules = memoize((rules: working.Rules): Rules => {
  const { scheduling, ...others } = rules;
  if (!scheduling) return rules;
  return rulesetOf({ id: rules.id }).scheduling.spendsBlows ? { ...others, spendsBlows: true } : others;
});
