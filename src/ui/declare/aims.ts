// A target or a target rule: as the value of a list's option or a button, and in words.
import { isIn, NEAREST, type Declaration, type FightView, type TargetRule } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import { enemiesFirst } from "../shared/index.ts";

/** Marks a value as a rule in JSON, since no creature's id starts with a tab. */
const RULE = "\t";

export const aimValue = ({ target = "", targets }: Pick<Declaration, "target" | "targets"> = {}): string =>
  targets ? RULE + JSON.stringify(targets) : target;

/** A rule comes without a target, so that the engine shares them out afresh. */
export const aimOf = (value: string): { target: string; targets: TargetRule | undefined } =>
  value.startsWith(RULE)
    ? { target: "", targets: JSON.parse(value.slice(RULE.length)) as TargetRule }
    : { target: value, targets: undefined };

export const aimAt = (ids: string[]): string => aimValue(ids.length > 1 ? { targets: ids } : { target: ids[0] });

export function ruleText(rule: TargetRule, { creatures, sides }: FightView): string {
  if (rule === NEAREST) return say("BLOW.declare.nearest");
  if (Array.isArray(rule)) {
    const listed = rule.flatMap((id) => findIn(creatures, id) ?? []);
    return (listed.some(isIn) ? listed.filter(isIn) : listed).map((each) => words.target(each)).join(", ");
  }
  return say("BLOW.declare.wholeSide", { side: words.side(findIn(sides, rule.side) ?? { id: rule.side }) });
}

/** The rules that the GM can give a creature, and the one that is `chosen`. */
export function rulesFor(
  view: FightView,
  who: string,
  chosen: string,
): { value: string; label: string; selected: boolean }[] {
  if (!view.gm) return [];
  const own = findIn(view.creatures, who)?.side;
  const others = enemiesFirst(view, who).filter(({ id, members }) => id !== own && members.some(isIn));
  const rules: TargetRule[] = [NEAREST, ...others.map(({ id }) => ({ side: id }))];
  const values = new Set([...rules.map((targets) => aimValue({ targets })), chosen]);
  return [...values].flatMap((value) => {
    const rule = value !== RULE && aimOf(value).targets;
    return rule ? { value, label: ruleText(rule, view), selected: value === chosen } : [];
  });
}
