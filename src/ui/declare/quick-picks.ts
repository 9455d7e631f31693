// What a creature can declare in one click: each of its weapons and spells, or the same as last round.
import {
  actionWith,
  fieldsBeyond,
  fold,
  isTimed,
  lastRound,
  type CreatureView,
  type Declaration,
  type RulesView,
  type Stats,
} from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { sheetItemsOf, type Timeline } from "../../foundry/index.ts";
import { usesWeapon, type Draft } from "./draft.ts";
import { keyOf, nameOf, savedPicksOf } from "./saved-picks.ts";

export interface QuickPick {
  id: string;
  name: string;
  choice: Declaration;
  /** It was typed and saved, so it can be removed. */
  typed?: boolean;
}

function usualPick(usual: Stats, rules: RulesView): QuickPick[] {
  const { weapon, routine } = usual;
  const action = actionWith(usual, rules);
  const named: Declaration = { action, weapon, routine };
  return nameOf(named) ? [{ id: keyOf(named), name: nameOf(named), choice: defined({ action, weapon }) }] : [];
}

export function quickPicksFor(
  combatant: Combatant.Implementation | undefined,
  usual: Stats,
  rules: RulesView,
): QuickPick[] {
  const typed = (combatant ? savedPicksOf(combatant) : []).map((choice): QuickPick => ({
    id: keyOf(choice),
    name: nameOf(choice),
    choice,
    typed: true,
  }));
  const sheet = (combatant ? sheetItemsOf(combatant) : []).map(({ id, name, action, time, stats }): QuickPick => {
    const named = isTimed(action) ? { ...stats, label: name, time } : { weapon: name };
    const choice = defined({ ...named, action, item: id });
    // A casting time that the sheet lacks is typed once.
    const savedTime = isTimed(action) && !time ? findIn(typed, keyOf(choice))?.choice.time : undefined;
    return { id, name, choice: savedTime ? { ...choice, time: savedTime } : choice };
  });
  const onSheet = new Set(sheet.map(({ choice }) => keyOf(choice)));
  const others = new Map([...usualPick(usual, rules), ...typed].map((pick) => [pick.id, pick]));
  return [...sheet, ...[...others.values()].filter(({ id }) => !onSheet.has(id))];
}

export function chosenPick(picks: readonly QuickPick[], draft: Draft, usual: Stats): QuickPick | undefined {
  const { action, item, spell } = draft;
  if (!isTimed(action) && !usesWeapon(action)) return undefined;
  const routine = draft.routine ? [draft.routine] : usual.routine;
  const weapon = draft.weapon || (draft.routine ? undefined : usual.weapon);
  const key = keyOf({ action, label: spell, weapon, routine });
  const like = picks.filter(({ id, choice }) => id === key || keyOf(choice) === key);
  // A sheet may have a plain dagger and a magic one.
  return findIn(like, item) ?? like.find(({ name }) => fold(name) === fold(weapon ?? "")) ?? like[0];
}

/** A spell has the speed and time that its sheet gives now, unless that time was typed. A weapon is looked up as it is placed. */
function asOnSheet(last: Declaration, combatant: Combatant.Implementation | undefined): Declaration {
  const spell = combatant && isTimed(last.action) && findIn(sheetItemsOf(combatant), last.item);
  if (!spell) return last;
  const wasTyped = savedPicksOf(combatant).some((each) => keyOf(each) === keyOf(last) && each.time === last.time);
  return { ...last, ...defined({ speed: spell.stats.speed, time: wasTyped ? undefined : spell.time }) };
}

/** What Last round declares. For a player, the parts that only the GM may declare are left out. */
export function sameAgain({ combat, view }: Timeline, who: CreatureView, nextRound = false): Declaration | undefined {
  const last = lastRound(who, view);
  if (!last) return undefined;
  const beyond = fieldsBeyond(view, who.id, last, nextRound).map((field) => [field, undefined]);
  return defined({ ...asOnSheet(last, combat.combatants.get(who.id)), ...Object.fromEntries(beyond) });
}
