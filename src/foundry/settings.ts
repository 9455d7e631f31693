import type { Variant, Weapon } from "../engine/fight.ts";
import { defined } from "../engine/records.ts";
import { allRules, hasRules } from "../engine/rules/registry.ts";
import type { Foresight } from "../engine/view/types.ts";
import { MODULE_ID, say, Signal } from "./module.ts";

export type TurnEvents = "round" | "blow" | "none";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "blow-by-blow.defaultRules": string;
    "blow-by-blow.foresight": Foresight;
    "blow-by-blow.askEachRound": boolean;
    "blow-by-blow.turnEvents": TurnEvents;
    "blow-by-blow.worldTime": boolean;
    "blow-by-blow.houseRules": string;
    "blow-by-blow.weapons": string;
  }
}

export const NO_RULES = "none";
const HOUSE = "house:";

/** Told when a setting that bears on fights changes. */
export const settingsChanged = new Signal<[]>();

/** The name and hint of a setting, from `lang/`. */
export function labels(key: string): { name: string; hint: string } {
  return { name: `BLOW.settings.${key}.name`, hint: `BLOW.settings.${key}.hint` };
}

export function choices<T extends string>(key: string, values: readonly T[]): Record<T, string> {
  return Object.fromEntries(values.map((value) => [value, `BLOW.settings.${key}.${value}`])) as Record<T, string>;
}

export type ListKey = "houseRules" | "weapons";

const FIELD_TYPES = {
  houseRules: { id: "string", name: "string" },
  weapons: { name: "string", factor: "number", feet: "number" },
};

function storedList<T>(key: ListKey): T[] | undefined {
  try {
    const list: unknown = JSON.parse(game.settings.get(MODULE_ID, key));
    const isWhole = (entry: Record<string, unknown>): boolean =>
      Object.entries(FIELD_TYPES[key]).every(([field, type]) => typeof entry[field] === type);
    return Array.isArray(list) && list.every(isWhole) ? (list as T[]) : undefined;
  } catch {
    return undefined;
  }
}

export const isUnreadable = (key: ListKey): boolean => !!game.settings.get(MODULE_ID, key) && !storedList(key);

/** The GM's named variants. */
export const houseRules = (): (Variant & { name: string })[] => storedList("houseRules") ?? [];

/** The GM's weapon table, or undefined while it is the built-in one. */
export const houseWeapons = (): Weapon[] | undefined => storedList("weapons");

/** The value that stands for a variant in a list of choices. */
export const choiceOf = ({ id, name }: Pick<Variant, "id" | "name">): string => (name ? HOUSE + name : id);

/** All that the GM can pick from, as plain text by choice. */
export function rulesChoices(): Record<string, string> {
  return Object.fromEntries([
    [NO_RULES, say("BLOW.settings.defaultRules.none")],
    ...allRules().map(({ id, name }) => [id, say(name)]),
    ...houseRules().flatMap((variant) => (hasRules(variant.id) ? [[choiceOf(variant), variant.name]] : [])),
  ]);
}

/** What a fight takes with it when these rules are chosen. */
export function variantFor(choice: string): Variant | undefined {
  const variant: Variant | undefined = houseRules().find((each) => choiceOf(each) === choice) ?? { id: choice };
  return hasRules(variant.id) ? defined({ ...variant, weapons: variant.weapons ?? houseWeapons() }) : undefined;
}

const defaultChoices: Record<string, string> = {};

/** The settings window reads this same object each time that it opens. */
export function refreshRulesChoices(): void {
  for (const key in defaultChoices) delete defaultChoices[key];
  Object.assign(defaultChoices, rulesChoices());
}

export function registerSettings(): void {
  const onChange = (): void => settingsChanged.tell();
  const world = { scope: "world", config: true, onChange } as const;
  const { settings } = game;
  settings.register(MODULE_ID, "defaultRules", {
    ...world,
    ...labels("defaultRules"),
    type: String,
    default: NO_RULES,
    choices: defaultChoices,
  });
  settings.register(MODULE_ID, "foresight", {
    ...world,
    ...labels("foresight"),
    type: String,
    default: "all",
    choices: choices("foresight", ["all", "who", "present"]),
  });
  settings.register(MODULE_ID, "askEachRound", { ...world, ...labels("askEachRound"), type: Boolean, default: false });
  settings.register(MODULE_ID, "turnEvents", {
    ...world,
    ...labels("turnEvents"),
    type: String,
    default: "round",
    choices: choices("turnEvents", ["round", "blow", "none"]),
  });
  settings.register(MODULE_ID, "worldTime", { ...world, ...labels("worldTime"), type: Boolean, default: true });
  // Lists are stored as JSON text, which no merge can half apply.
  settings.register(MODULE_ID, "houseRules", { ...world, config: false, type: String, default: "[]" });
  settings.register(MODULE_ID, "weapons", { ...world, config: false, type: String, default: "" });
  settingsChanged.listen(refreshRulesChoices);
}
