import * as v from "valibot";
import { defined } from "../../util/index.ts";
import { ACTIONS, DEFAULT_ACTION, isTimed } from "../actions.ts";
import type { Declaration, Stats, Variant, Weapon } from "../fight.ts";
import { LIMITS } from "../limits.ts";
import { at, refuse } from "../refusal.ts";
import { readOptions } from "../rules/options.ts";
import { findRules } from "../rules/registry.ts";
import { parseDuration, readDuration } from "./durations.ts";
import { readBlows, readFeet, readNumber, readWhole } from "./numbers.ts";
import { byId, fields, listOf, read, typed, type Schema } from "./schema.ts";
import { readChoice, readId, readText, readYesNo } from "./text.ts";

export const text = typed(readText);
export const id = typed(readId);
export const ids = listOf(id, LIMITS.combatants);
export const yesNo = typed(readYesNo);
export const duration = typed(readDuration);
export const whole = (least?: number, most?: number): Schema<number> => typed((x) => readWhole(x, least, most));
export const choice = <T extends string>(choices: readonly T[]): Schema<T> => typed((x) => readChoice(x, choices));
export const dice = byId(whole(), LIMITS.combatants);

const names = listOf(text, LIMITS.blows);
const routine = typed((input) =>
  read(names, typeof input === "string" ? input.split(/[,;/、]/) : input).filter((name) => name !== ""),
);

/** Movement is counted in the rules' units, so "3 segments" is 3. */
const movement = typed((input) => {
  const { amount, unit } = parseDuration(input);
  return unit === "" || unit === "segment" ? readWhole(amount, 0, 1000) : readWhole(input);
});

export const STAT_FIELDS = {
  blows: v.optional(typed(readBlows)),
  dexterity: v.optional(typed((x) => readNumber(x))),
  weapon: v.optional(text),
  weaponLength: v.optional(typed(readFeet)),
  speed: v.optional(typed((x) => readNumber(x, -1000, 1000))),
  reaction: v.optional(whole(-100, 100)),
  modifier: v.optional(whole(-1000, 1000)),
  pace: v.optional(typed(readFeet)),
  routine: v.optional(routine),
};
export const STAT_KEYS = Object.keys(STAT_FIELDS) as (keyof Stats)[];
export const stats: Schema<Stats> = fields(STAT_FIELDS);

const declarationFields = fields({
  action: v.optional(choice(ACTIONS), DEFAULT_ACTION),
  label: v.optional(text),
  target: v.optional(id),
  time: v.optional(duration),
  move: v.optional(movement),
  defence: v.optional(text),
  secret: v.optional(yesNo),
  item: v.optional(text),
  ...STAT_FIELDS,
});

export const declaration: Schema<Declaration> = typed((input) => {
  const declared = read(declarationFields, typeof input === "string" ? { action: input } : input);
  if (isTimed(declared.action) && declared.time === undefined) at("time", () => refuse("noTime"));
  return declared;
});
export const declarations = byId(declaration, LIMITS.combatants);

export const weapon: Schema<Weapon> = fields({
  name: id,
  factor: whole(0, 100),
  feet: v.optional(typed(readFeet), 0),
  shots: v.optional(typed(readBlows)),
});
export const weapons = listOf(weapon, LIMITS.weapons);

const variantFields = fields({
  id: typed((input) => findRules(readText(input)).id),
  name: v.optional(text),
  options: v.optional(v.unknown()),
  weapons: v.optional(weapons),
});

/** A set of rules by its id alone, or with its options. */
export const variant: Schema<Variant> = typed((input) => {
  const given = read(variantFields, typeof input === "string" ? { id: input } : input);
  const options =
    given.options === undefined ? {} : at("options", () => readOptions(findRules(given.id), given.options));
  return defined({ ...given, options: Object.keys(options).length ? options : undefined });
});
