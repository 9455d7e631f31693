// What a set of rules allows: refusing what it does not, and bringing within it what was set under another.
import {
  approx,
  at,
  DEFAULT_ACTION,
  exact,
  isAtOnce,
  isOffered,
  isTimed,
  refuse,
  type Action,
  type Declaration,
  type Stats,
  type Variant,
} from "../model/index.ts";
import { rulesetOf, type Rules } from "../rules/index.ts";

export function checkBlows(blows: string | undefined, { blows: allowed, id }: Rules): void {
  if (blows === undefined || !allowed) return;
  const { least, most, whole } = allowed;
  const rate = approx(blows);
  if (rate < least || rate > most || (whole && !Number.isInteger(rate))) {
    refuse(whole ? "wholeBlows" : "blowsRange", { value: blows, least, most, rules: id });
  }
}

export function checkTime({ action, time }: Declaration, { timeOptional }: Rules): void {
  if (isTimed(action) && time === undefined && !timeOptional && !isAtOnce({ action }))
    at("time", () => refuse("noTime"));
}

export function allowedRate(given: string, { blows: allowed }: Pick<Rules, "blows">): string {
  if (!allowed) return given;
  const rate = approx(given);
  const bounded = Math.max(allowed.least, Math.min(allowed.most, allowed.whole ? Math.ceil(rate) : rate));
  return bounded === rate ? given : exact(bounded);
}

/** Blows and actions that were set under other rules are brought within what these allow. */
export function withinRules<T extends Stats & { action?: Action }>(given: T, variant: Variant): T {
  const { rules } = rulesetOf(variant);
  const stats = !given.action || isOffered(given.action, rules) ? given : { ...given, action: DEFAULT_ACTION };
  const blows = stats.blows && allowedRate(stats.blows, rules);
  return blows === stats.blows ? stats : { ...stats, blows };
}
