import type { Foresight } from "../engine/index.ts";
import { MODULE_ID } from "./module.ts";
import { NO_RULES, rulesChoices } from "./rules-choice.ts";
import { Signal } from "./signal.ts";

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

/** Told when a setting that bears on fights changes. */
export const settingsChanged = new Signal<[]>();

/** The name and hint of a setting, from `lang/`. */
function labels(key: string): { name: string; hint: string } {
  return { name: `BLOW.settings.${key}.name`, hint: `BLOW.settings.${key}.hint` };
}

function choices<T extends string>(key: string, values: readonly T[]): Record<T, string> {
  return Object.fromEntries(values.map((value) => [value, `BLOW.settings.${key}.${value}`])) as Record<T, string>;
}

const defaultChoices: Record<string, string> = {};

/** The settings window reads this same object each time that it opens. */
export function refreshRulesChoices(): void {
  for (const key in defaultChoices) delete defaultChoices[key];
  Object.assign(defaultChoices, rulesChoices());
}

export function registerSettings(): void {
  const onChange = (): void => settingsChanged.emit();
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
