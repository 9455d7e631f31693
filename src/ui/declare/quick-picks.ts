// A creature's weapons and spells, each ready to be declared in one click.
import { actionWith, fold, isTimed, type Declaration, type RulesView, type Stats } from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { sheetItemsOf } from "../../foundry/index.ts";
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
