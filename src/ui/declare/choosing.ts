// Who is being declared for, and what each of them would declare if Ready were pressed now.
import {
  actionWith,
  DEFAULT_ACTION,
  findWeapon,
  isPlainStrike,
  isTimed,
  traitsOf,
  willAct,
  type Action,
  type CreatureView,
  type Declaration,
  type FightView,
  type RulesView,
} from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { measuredFeet, type Timeline } from "../../foundry/index.ts";
import { usualChoice, withoutLostTarget } from "./creatures.ts";
import { declarationFrom, draftOf, usesWeapon, type Changes, type Draft } from "./draft.ts";
import { chosenPick, quickPicksFor, type QuickPick } from "./quick-picks.ts";

export interface Choosing {
  timeline: Timeline;
  group: [CreatureView, ...CreatureView[]];
  changes: Changes;
  nextRound: boolean;
  rules: RulesView;
}

/** Those that this user can declare for. */
export const declarers = (view: FightView): CreatureView[] =>
  view.creatures.filter((each) => willAct(each) && (view.gm || each.mine));

export const picksOf = ({ timeline, rules }: Choosing, who: CreatureView): QuickPick[] =>
  quickPicksFor(timeline.combat.combatants.get(who.id), who.stats ?? {}, rules);

/** What it does if nothing is changed. A spell or item that has been used is not used again. */
function asItStands({ timeline: { view }, nextRound, rules }: Choosing, who: CreatureView): Declaration {
  const declared = nextRound ? (who.ahead ?? who.standing) : (who.afterwards ?? own(view.page.declared, who.id));
  return declared ? withoutLostTarget(declared, view) : usualChoice(who, rules);
}

const canShoot = ({ action, weapon }: Declaration, rules: RulesView): boolean =>
  !!traitsOf(action).shoots || !!findWeapon(weapon, rules.weapons)?.shots;

/** A bow is no use in a charge, nor a mace as a missile. */
function suits(pick: Declaration, action: Action | undefined, rules: RulesView): boolean {
  const { shoots, holds } = traitsOf(action);
  if (!usesWeapon(action) || !usesWeapon(pick.action)) return false;
  return shoots ? canShoot(pick, rules) : !!holds || !traitsOf(pick.action).shoots;
}

/** A card sets the weapon or spell. The target and the movement stay, and so does an action just chosen that suits it. */
export function withPick(changes: Changes, pick: Declaration, rules: RulesView): Changes {
  const { weapon, spell, time, spellSpeed, routine, speed, blows, label, item } = draftOf(pick, rules);
  const { action: chosen, ...others } = changes;
  const action = isTimed(pick.action) ? pick.action : suits(pick, chosen, rules) && chosen;
  const named = isTimed(pick.action) ? { spell, time, spellSpeed } : { weapon, routine, speed, blows, label };
  return { ...others, ...named, item, ...(action && { action }) };
}

export function draftFor(choosing: Choosing, who: CreatureView, picks = picksOf(choosing, who)): Draft {
  const { changes, rules, timeline } = choosing;
  const before = draftOf(asItStands(choosing, who), rules);
  const isOther = (changes.action ?? changes.weapon ?? changes.spell) !== undefined;
  let draft: Draft = { ...before, ...(isOther && { rest: {}, item: undefined }), ...changes };
  const pickOf = (each: Draft): QuickPick | undefined => chosenPick(picks, each, who.stats ?? {});

  if (changes.weapon !== undefined && !changes.action && (isPlainStrike(before.action) || !usesWeapon(before.action))) {
    // The weapon says whether it is swung or shot.
    const pick = pickOf({ ...draft, action: DEFAULT_ACTION });
    draft.action =
      pick?.choice.action ?? actionWith(draft.weapon ? { weapon: draft.weapon } : (who.stats ?? {}), rules);
  } else if (changes.action && changes.weapon === undefined) {
    // Or the action says which weapon is drawn.
    const held = pickOf(draft);
    const better = picks.find(({ choice }) => suits(choice, draft.action, rules));
    if (better && !(held && suits(held.choice, draft.action, rules)))
      draft = { ...draft, ...withPick(changes, better.choice, rules), ...changes };
  }
  const target = findIn(timeline.view.creatures, draft.target)?.left === false ? draft.target : "";
  // One distance serves all the targets that are shared out.
  if (target !== before.target && !draft.targets) draft.distance = changes.distance ?? "";
  // With it the preview is true before the GM's client has measured.
  const rest = { ...draft.rest, measured: measuredFeet(timeline.combat, who.id, target) };
  // Each creature's own sheet has its own id for the same weapon.
  return { ...draft, rest, target, item: pickOf(draft)?.choice.item ?? (isOther ? undefined : draft.item) };
}

export const declarationFor = (choosing: Choosing, who: CreatureView): Record<string, unknown> =>
  declarationFrom(draftFor(choosing, who), choosing.rules);
