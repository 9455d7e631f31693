// What the spell table adds to a spell. It is looked up as the spell is declared, so a fight never depends on the table.
import { fold, isBlank, rulesetOf, traitsOf, type Declaration, type Variant } from "../../engine/index.ts";
import { classesOf, findSpell, SPELLS, type Spell } from "../../systems/index.ts";
import { findIn } from "../../util/index.ts";
import { activeAdapter } from "./adapters.ts";
import { MODULE_ID } from "./module.ts";
import { storedList } from "./rules-choice.ts";
import { sheetItemsOf } from "./sheets.ts";

let last: { text: string; table: readonly Spell[] } | undefined;

/** The GM's table, or else the built-in one. It is the same list until it is changed, so its index lasts. */
export function spellsInUse(): readonly Spell[] {
  const text = game.settings.get(MODULE_ID, "spells");
  if (last?.text !== text) last = { text, table: storedList<Spell>("spells") ?? SPELLS };
  return last.table;
}

type Named = Partial<Pick<Declaration, "action" | "label" | "item" | "time">>;
type Caster = Combatant.Implementation | undefined;

/** The table's entry for a spell as this creature casts it, under rules that use the table. */
export function tabledSpell(
  caster: Caster,
  { label, item = "" }: Named,
  { id }: Pick<Variant, "id">,
): Spell | undefined {
  if (!label || !rulesetOf({ id }).rules.spellTable) return undefined;
  const actor = caster?.actor;
  const held = actor?.items.get(item) ?? actor?.items.find(({ name }) => fold(name) === fold(label));
  const classes = actor ? classesOf(actor, held, activeAdapter()) : [];
  return findSpell(label, [...classes, caster?.name ?? ""], spellsInUse());
}

/** A spell that is declared without a time has its sheet's, or else the table's. */
export function withSpellTime<T extends Named>(caster: Caster, declared: T, rules: Pick<Variant, "id">): T {
  const { action, label, item, time } = declared;
  if (!traitsOf(action).spell || !isBlank(time) || !rulesetOf({ id: rules.id }).rules.spellTable) return declared;
  const spells = (caster ? sheetItemsOf(caster) : []).filter((each) => each.action === action);
  const held = findIn(spells, item) ?? spells.find(({ name }) => fold(name) === fold(label ?? ""));
  const found = held?.time ?? tabledSpell(caster, { label: label || held?.name, item }, rules)?.time;
  return found ? { ...declared, time: found } : declared;
}
