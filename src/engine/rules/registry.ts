import { memoize, own } from "../../util/index.ts";
import { foldWord, quoted, refuse, type Clock, type Options, type Variant } from "../model/index.ts";
import { optionSpecs } from "./options.ts";
import { schedulingOf, SCHEDULINGS, type Scheduling, type SchedulingName } from "./scheduling.ts";
import { countDown } from "./sets/count-down.ts";
import { countUp } from "./sets/count-up.ts";
import { individual } from "./sets/individual.ts";
import { multiplexor } from "./sets/multiplexor.ts";
import { osric } from "./sets/osric.ts";
import { phases } from "./sets/phases.ts";
import { segments } from "./sets/segments.ts";
import { speedChart } from "./sets/speed-chart.ts";
import { speedFactor } from "./sets/speed-factor.ts";
import { strikeRanks } from "./sets/strike-ranks.ts";
import type { Rules } from "./types.ts";

const installed = new Map<string, Rules>();

const BUILT_IN = [
  multiplexor,
  segments,
  osric,
  individual,
  speedChart,
  countUp,
  speedFactor,
  strikeRanks,
  countDown,
  phases,
];

const lookUp = (id: string): Rules | undefined =>
  installed.get(id) ?? allRules().findLast((rules) => foldWord(rules.id) === foldWord(id));

export function registerRules<O>(rules: Rules<O>): void {
  const given = Object(rules) as Record<string, unknown>;
  const lacking =
    ["id", "name"].find((key) => typeof given[key] !== "string" || !given[key]) ??
    ["clock", "place"].find((key) => typeof given[key] !== "function") ??
    (["second", "segment", "count", "rank"].includes(rules.unit) ? undefined : "unit") ??
    (Array.isArray(rules.uses) ? undefined : "uses") ??
    (rules.scheduling === undefined || own(SCHEDULINGS, rules.scheduling) ? undefined : "scheduling");
  if (lacking) refuse("badRules", { key: lacking });
  // A module's set may take the place of ours, but not of another module's.
  const taken = lookUp(rules.id);
  if (taken && !BUILT_IN.some((each) => each === (taken as unknown))) refuse("rulesTaken", { value: rules.id });
  // `O` is whatever the set's own option specs give, and only those are ever passed to it.
  installed.set(rules.id, rules as unknown as Rules);
}

export const allRules = (): Rules[] => [...installed.values()];
export const hasRules = (id: string): boolean => !!lookUp(id);

export function findRules(id: string): Rules {
  const known = allRules().map((rules) => rules.id);
  return lookUp(id) ?? refuse("unknownRules", { value: quoted(id), known: known.join(", ") });
}

export interface Ruleset {
  rules: Rules;
  options: Options;
  clock: Clock;
  scheduling: Scheduling & { name: SchedulingName };
}

/** A variant's rules, with every option filled in. */
export const rulesetOf = memoize((variant: Variant): Ruleset => {
  const rules = findRules(variant.id);
  const defaults = Object.fromEntries(optionSpecs(rules).map((spec) => [spec.key, spec.default]));
  const options = { ...defaults, ...variant.options };
  const given = rules.clock(options);
  const clock = given.down ? { ...given, open: true } : given;
  return { rules, options, clock, scheduling: schedulingOf(rules, clock) };
});

for (const rules of BUILT_IN) installed.set(rules.id, rules as unknown as Rules);
