// Who is being declared for, and what each of them would declare if Ready were pressed now.
import {
  actionWith,
  DEFAULT_ACTION,
  isPlainStrike,
  isTimed,
  suitsAction,
  traitsOf,
  usualChoice,
  withoutLostTarget,
  type CreatureView,
  type Declaration,
  type RulesView,
  type Stats,
} from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { measuredFeet, tabledSpell, type Timeline } from "../../foundry/index.ts";
import { declarationFrom, draftOf, usesWeapon, type Changes, type Draft } from "./draft.ts";
import { chosenPick, quickPicksFor, type QuickPick } from "./quick-picks.ts";

export interface Choosing {
  timeline: Timeline;
  group: [CreatureView, ...CreatureView[]];
  changes: Changes;
  nextRound: boolean;
  rules: RulesView;
}

export const picksOf = ({ timeline, rules }: Choosing, who: CreatureView): QuickPick[] =>
  quickPicksFor(timeline.combat.combatants.get(who.id), who.stats ?? {}, rules);

/** What it does if nothing is changed. A spell or item that has been used is not used again. */
function asItStands({ timeline: { view }, nextRound, rules }: Choosing, who: CreatureView): Declaration {
  const declared = nextRound ? (who.ahead ?? who.standing) : (who.afterwards ?? own(view.page.declared, who.id));
  return declared ? withoutLostTarget(declared, view) : usualChoice(who, rules);
}

/** The changes after a click on a card. The target and the movement stay, and so does a chosen action that suits the weapon. */
export function withPick(changes: Changes, pick: Declaration, rules: RulesView): Changes {
  const { weapon, spell, time, spellSpeed, routine, speed, blows, label, item } = draftOf(pick, rules);
  const { action: chosen, ...others } = changes;
  const action = isTimed(pick.action) ? pick.action : suitsAction(pick, chosen, rules) && chosen;
  const named = isTimed(pick.action) ? { spell, time, spellSpeed } : { weapon, routine, speed, blows, label };
  return { ...others, ...named, item, ...(action && { action }) };
}

/** Choosing only a weapon decides between attack and missile. Choosing only an action may call for another weapon. */
function withWeaponAndActionMatched(
  { changes, rules }: Choosing,
  draft: Draft,
  picks: readonly QuickPick[],
  usual: Stats,
): Draft {
  if (changes.weapon !== undefined && !changes.action && (isPlainStrike(draft.action) || !usesWeapon(draft.action))) {
    const pick = chosenPick(picks, { ...draft, action: DEFAULT_ACTION }, usual);
    return {
      ...draft,
      action: pick?.choice.action ?? actionWith(draft.weapon ? { weapon: draft.weapon } : usual, rules),
    };
  }
  if (!changes.action || changes.weapon !== undefined) return draft;
  const inHand = chosenPick(picks, draft, usual);
  if (inHand && suitsAction(inHand.choice, draft.action, rules)) return draft;
  const better = picks.find(({ choice }) => suitsAction(choice, draft.action, rules));
  return better ? { ...draft, ...withPick(changes, better.choice, rules), ...changes } : draft;
}

/** The spell table's entry for what is being cast, if it has a time. */
export function tabledFor(
  { timeline, rules }: Choosing,
  who: CreatureView,
  { action, spell, item }: Pick<Draft, "action" | "spell" | "item">,
): ReturnType<typeof tabledSpell> {
  const caster = timeline.combat.combatants.get(who.id);
  const entry = traitsOf(action).spell ? tabledSpell(caster, { label: spell, item }, rules) : undefined;
  return entry?.time ? entry : undefined;
}

/** One creature's own declaration, with the user's changes laid over it. */
export function draftFor(choosing: Choosing, who: CreatureView, picks = picksOf(choosing, who)): Draft {
  const { changes, rules, timeline } = choosing;
  const usual = who.stats ?? {};
  const before = draftOf(asItStands(choosing, who), rules);
  const isNewChoice = (changes.action ?? changes.weapon ?? changes.spell) !== undefined;
  const changed: Draft = { ...before, ...(isNewChoice && { rest: {}, item: undefined }), ...changes };
  const draft = withWeaponAndActionMatched(choosing, changed, picks, usual);
  // The last spell's time is not the new one's.
  if (changes.time === undefined && draft.spell !== before.spell && tabledFor(choosing, who, draft)) draft.time = "";
  const target = findIn(timeline.view.creatures, draft.target)?.left === false ? draft.target : "";
  // A distance belongs to its target, but under a target rule one distance serves them all.
  if (target !== before.target && !draft.targets) draft.distance = changes.distance ?? "";
  // Measured here too, so that the preview need not wait for the GM's client to store the distance.
  const rest = { ...draft.rest, measured: measuredFeet(timeline.combat, who.id, target) };
  // Each creature's own sheet has its own id for the same weapon.
  const item = chosenPick(picks, draft, usual)?.choice.item ?? (isNewChoice ? undefined : draft.item);
  return { ...draft, rest, target, item };
}

export const declarationFor = (choosing: Choosing, who: CreatureView): Record<string, unknown> =>
  declarationFrom(draftFor(choosing, who), choosing.rules);
