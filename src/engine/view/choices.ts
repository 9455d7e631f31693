// Who has a part in a round or has still to declare, and the declarations that one click stands for.
import { defined, findIn, own } from "../../util/index.ts";
import {
  findWeapon,
  isIn,
  isPulse,
  isStrike,
  isTimed,
  repeatedAs,
  traitsOf,
  type Action,
  type Declaration,
} from "../model/index.ts";
import { actionWith, layered } from "../scheduling/index.ts";
import { isSurprised, surprisedFor } from "../rules/index.ts";
import { hasPulses } from "./movement.ts";
import {
  willAct,
  type CreatureView,
  type EventView,
  type FightView,
  type Page,
  type RulesView,
  type SideView,
} from "./types.ts";

/** The declaration without a target that has since left the fight. */
export function withoutLostTarget(declaration: Declaration, view: FightView): Declaration {
  const target = findIn(view.creatures, declaration.target);
  return defined({ ...declaration, target: target && !target.left ? target.id : undefined });
}

/** Its usual weapon, swung or shot. */
export const usualChoice = ({ stats = {} }: CreatureView, rules: RulesView): Declaration => ({
  action: actionWith(stats, rules),
  lookUp: true,
});

/** What "same as last round" declares: the last round that was placed. Whoever declared nothing attacked as usual. */
export function lastRound(who: CreatureView, view: FightView): Declaration | undefined {
  const { phase, page } = view;
  const declared = (phase === "play" ? own(page.declared, who.id) : who.previous) ?? who.standing;
  const last = declared ?? (page.number > (phase === "play" ? 0 : 1) ? usualChoice(who, page.rules) : undefined);
  if (!last) return undefined;
  // The charge has been made, and only a distance that is known for the coming round still holds.
  const action = repeatedAs(last.action);
  const coming = phase === "play" ? who.standing : own(page.declared, who.id);
  return withoutLostTarget(
    { ...last, action, measured: undefined, distance: coming?.target === last.target ? coming?.distance : undefined },
    view,
  );
}

/** Which of Engage and Disengage make sense at this event. */
export function engagementAt(view: FightView, event: EventView): { engages: boolean; disengages: boolean } {
  const creature = findIn(view.creatures, event.who);
  const free = hasPulses(view.page.rules) && !!creature && isIn(creature) && (event.kind === "blow" || isPulse(event));
  return { engages: free && (!event.target || !!event.targetOut), disengages: free && isStrike(event.action) };
}

/** The parts of a creature's declaration, such as its weapon, that Engage and Disengage leave as they are. */
function lastingChoices({ creatures, page }: FightView, who: string): Partial<Declaration> {
  const declared = own(page.declared, who);
  const usual = isTimed(declared?.action) ? findIn(creatures, who)?.standing : declared;
  return {
    ...usual,
    label: isStrike(usual?.action) ? usual!.label : undefined,
    distance: undefined,
    measured: undefined,
    move: undefined,
  };
}

export function engaging(view: FightView, who: string, target: string): Declaration {
  const lasting = lastingChoices(view, who);
  const stats = layered(findIn(view.creatures, who)?.stats, lasting);
  return defined({
    ...lasting,
    action: isStrike(lasting.action) ? lasting.action! : actionWith(stats, view.page.rules),
    target,
  });
}

export const disengaging = (view: FightView, who: string): Declaration =>
  defined({ ...lastingChoices(view, who), action: "move", label: undefined, target: undefined });

/** Whether a weapon will do for an action. A bow is no use in a charge, nor a mace as a missile. */
export function suitsAction(weapon: Declaration, action: Action | undefined, { weapons }: RulesView): boolean {
  const [wanted, given] = [traitsOf(action), traitsOf(weapon.action)];
  if (!wanted.usesWeapon || !given.usesWeapon) return false;
  return wanted.shoots
    ? !!given.shoots || !!findWeapon(weapon.weapon, weapons)?.shots
    : !!wanted.holds || !given.shoots;
}

/** Those that this user can declare for. */
export const declarers = (view: FightView): CreatureView[] =>
  view.creatures.filter((each) => willAct(each) && (view.gm || each.mine));

export const rulesOfRound = (view: FightView, nextRound: boolean): RulesView =>
  (nextRound && view.nextRules) || view.page.rules;

/** The players' creatures that the table is waiting for. */
export const lateIn = ({ creatures }: FightView): CreatureView[] =>
  creatures.filter((each) => each.played && each.ready === false && willAct(each) && !each.casting);

/** For the GM, while declaring: those who would strike at nobody, or at one who is out. */
export function unaimed(view: FightView): string[] {
  if (!view.gm || view.phase !== "declare") return [];
  const lacksAim = (id: string): boolean => {
    const declared = own(view.page.declared, id);
    const target = findIn(view.creatures, declared?.target);
    const { strikes, awaitsCharge } = traitsOf(declared?.action);
    return !declared || (!!strikes && !awaitsCharge && !(target && isIn(target)));
  };
  return view.creatures.flatMap((creature) => (isIn(creature) && lacksAim(creature.id) ? creature.id : []));
}

/** Whether a creature had a part in a round. One who was out for all of it had none, whatever its standing order. */
export function tookPart(view: FightView, page: Page, creature: CreatureView, events: readonly EventView[]): boolean {
  if (events.length > 0) return events.some(({ lost }) => lost?.cause !== "out");
  const isOver = page.number !== view.page.number;
  return isOver ? !!traitsOf(own(page.declared, creature.id)?.action).idle : isIn(creature) || !!creature.returns;
}

/** The sides that their surprise dice have caught, each with the time that its slowest member loses. */
export function surprisedSides({ sides, surprise, page }: FightView): { side: SideView; units: number }[] {
  const { options } = page.rules;
  return sides.flatMap((side) => {
    const lost = side.members
      .filter(willAct)
      .map(({ stats }) => surprisedFor({ side: side.id, reaction: stats?.reaction ?? 0 }, surprise, options));
    return lost.length > 0 && isSurprised(side.id, surprise, options) ? { side, units: Math.max(...lost) } : [];
  });
}
