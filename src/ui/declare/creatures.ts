// What the section, the panel and the roster all say of creatures and their declarations.
import {
  capital,
  DEFAULT_ACTION,
  isStrike,
  type CreatureView,
  type Declaration,
  type FightView,
} from "../../engine/index.ts";
import { defined, findIn, groupBy } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";

/** Like creatures together. One that a player plays stands alone. */
export const groupsOf = (members: readonly CreatureView[]): CreatureView[][] => [
  ...groupBy(members, ({ id, like, played }) => (played ? `\n${id}` : like)).values(),
];

export const groupName = (group: readonly CreatureView[]): string =>
  group.length > 1 ? say("BLOW.declare.group", { name: group[0]!.like, count: group.length }) : group[0]!.name;

/** "Bow ×2 → Lizard man 4" */
export function summary(declaration: Declaration, who: CreatureView, view: FightView): string {
  const { action, label, weapon, routine, blows, move, target } = declaration;
  const strikes = isStrike(action);
  const usual = who.stats?.routine?.join(", ") || who.stats?.weapon;
  const what = strikes ? (routine?.join(", ") ?? label ?? weapon ?? usual) : label;
  let deed = what ? capital(what) : say(`BLOW.declare.action.${action}`);
  if (strikes && blows && blows !== "1") deed = say("BLOW.declare.group", { name: deed, count: blows });
  if (move) deed = say("BLOW.tracker.movesFirst", { deed });
  const aim = findIn(view.creatures, target);
  return aim ? say("BLOW.words.aimed", { deed, target: words.target(aim) }) : deed;
}

/** The declaration without a target that has since left the fight. */
export function withoutLostTarget(declaration: Declaration, view: FightView): Declaration {
  const target = findIn(view.creatures, declaration.target);
  return defined({ ...declaration, target: target && !target.left ? target.id : undefined });
}

/** What "same as last round" declares. Whoever declared nothing attacked as usual. */
export function lastRound(who: CreatureView, view: FightView): Declaration | undefined {
  const last =
    who.previous ?? who.standing ?? (view.page.number > 1 ? ({ action: DEFAULT_ACTION } as const) : undefined);
  return last && withoutLostTarget(last, view);
}
