// What the section, the panel and the roster all say of creatures and their declarations.
import {
  capital,
  isStrike,
  traitsOf,
  type CreatureView,
  type Declaration,
  type FightView,
} from "../../engine/index.ts";
import { common, findIn, groupBy } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import { counted } from "../shared/index.ts";
import { ruleText } from "./aims.ts";

/** The value of the option "Own targets", by which each of a group keeps the target that it has. */
export const OWN_TARGETS = "\t";

/** Like creatures together. One that a player plays stands alone. */
export const kindsOf = (members: readonly CreatureView[]): CreatureView[][] => [
  ...groupBy(members, ({ id, like, played }) => (played ? `\n${id}` : like)).values(),
];

/** Each squad, and each kind of those that are in none. */
export const groupsOf = (members: readonly CreatureView[]): CreatureView[][] => [
  ...groupBy(members, ({ id, like, played, squad }) => (played ? `\n${id}` : squad ? `\t${squad}` : like)).values(),
];

export function groupName(group: readonly CreatureView[]): string {
  const name = common(group, ({ squad }) => squad) ?? group[0]!.like;
  return group.length > 1 ? counted(name, group.length) : group[0]!.name;
}

/** "Bow ×2 → Lizard man 4". With `byRule` it gives the target rule, which is what a squad has in common. */
export function summary(declaration: Declaration, who: CreatureView, view: FightView, byRule = false): string {
  const { action, label, weapon, routine, blows, move, target, measured, distance = measured } = declaration;
  const strikes = isStrike(action);
  const usual = who.stats?.routine?.join(", ") || who.stats?.weapon;
  const what = strikes ? (routine?.join(", ") ?? label ?? weapon ?? usual) : label;
  let deed = what ? capital(what) : say(`BLOW.declare.action.${action}`);
  const { special, closes } = traitsOf(action);
  if (special && what) deed = say("BLOW.deed.with", { deed: say(`BLOW.declare.action.${action}`), label: what });
  if (strikes && !special && blows && blows !== "1") deed = counted(deed, blows);
  if (move) deed = say("BLOW.tracker.movesFirst", { deed });
  if (byRule && declaration.targets)
    return say("BLOW.words.aimed", { deed, target: ruleText(declaration.targets, view) });
  const aim = findIn(view.creatures, target);
  if (aim) deed = say("BLOW.words.aimed", { deed, target: words.target(aim) });
  const isFar = distance && distance > Number(view.page.rules.options.meleeRange ?? 0);
  return closes && isFar ? say("BLOW.words.away", { deed, feet: Math.round(distance) }) : deed;
}
