// Every setting of the module, in the order of Foundry's settings window. Its words are under `BLOW.settings`, by its key.
import { MODULE_ID } from "./module.ts";
import { NO_RULES, rulesChoices } from "./rules-choice.ts";
import { Signal } from "./signal.ts";

/** Emitted when a setting that bears on fights changes. */
export const settingsChanged = new Signal<[]>();
/** Emitted when this user changes a setting of the strip. */
export const stripSettingsChanged = new Signal<[]>();
/** Emitted when this user changes what is drawn on the map. */
export const mapSettingsChanged = new Signal<[]>();
/** Emitted when the list of what is running outside fights changes. */
export const runningChanged = new Signal<[]>();

export const STRIP_WIDTH = { min: 480, max: 1600, step: 20, default: 760 };

interface Setting {
  scope: "world" | "user" | "client";
  default: string | number | boolean;
  /** Left out of the settings window. */
  hidden?: true;
  /** The values on offer, or their labels by value. */
  choices?: readonly string[] | Record<string, string>;
  range?: { min: number; max: number; step: number };
  signal?: Signal<[]>;
}

/** The settings window reads this same object each time that it opens. */
const rulesLabels: Record<string, string> = {};

const world = { scope: "world" } as const;
const fights = { scope: "world", signal: settingsChanged } as const;
const strip = { scope: "user", signal: stripSettingsChanged } as const;
const map = { scope: "user", signal: mapSettingsChanged } as const;
const { default: usualWidth, ...widths } = STRIP_WIDTH;

// Lists and mappings are stored as JSON text, which no merge can half apply.
const SETTINGS = {
  defaultRules: { ...fights, default: NO_RULES, choices: rulesLabels },
  foresight: { ...fights, default: "who", choices: ["all", "who", "present"] },
  askEachRound: { ...fights, default: false },
  turnEvents: { ...fights, default: "round", choices: ["round", "blow", "none"] },
  renderTracker: { ...world, default: false },
  worldTime: { ...fights, default: true },
  followTargets: { ...world, default: true },
  declareFromSheets: { ...fights, default: true },
  followRolls: { ...world, default: true },
  followWounds: { ...world, default: true },
  measureDistance: { ...fights, default: true },
  moveOn: { ...world, default: true },
  houseRules: { ...fights, default: "[]", hidden: true },
  weapons: { ...fights, default: "", hidden: true },
  spells: { ...fights, default: "", hidden: true },
  chatDice: { ...world, default: true },
  chatLanding: { ...world, default: true },
  chatSpoiled: { ...world, default: true },
  chatEnded: { ...world, default: true },
  chatSummary: { ...world, default: false },
  stripDock: { ...strip, default: "top", choices: ["top", "bottom", "off"] },
  stripWidth: { ...strip, default: usualWidth, range: widths },
  stripSounds: { ...strip, default: false },
  stripCollapsed: { ...strip, default: false, hidden: true },
  mapTimes: { ...map, default: true },
  mapSpells: { ...map, default: true },
  mapLines: { ...map, default: true },
  mapHover: { ...map, default: true },
  mapMovement: { ...map, default: true },
  openDeclare: { scope: "user", default: true },
  mapping: { ...fights, default: "{}", hidden: true },
  spoilOnDamage: { ...world, default: "ask", choices: ["ask", "always", "never"] },
  statuses: { ...fights, default: true },
  running: { ...world, default: "[]", hidden: true, signal: runningChanged },
  runningAnswers: { ...world, default: "[]", hidden: true, signal: runningChanged },
  secondsFought: { ...world, default: 0, hidden: true },
  spellConditions: { ...world, default: "[]", hidden: true },
  morale: { ...fights, default: false },
  moraleLosses: { ...fights, default: 1, range: { min: 0, max: 20, step: 1 } },
  moraleShare: { ...fights, default: 50, range: { min: 0, max: 100, step: 5 } },
  adapterTrust: { ...fights, default: "", hidden: true },
  toldOfClock: { ...world, default: false, hidden: true },
  warnedOfModules: { ...world, default: "", hidden: true },
  keys: { scope: "client", default: "{}", hidden: true },
  welcomed: { ...world, default: false, hidden: true },
} as const satisfies Record<string, Setting>;

type ValueOf<Row extends Setting> = Row extends { choices: readonly (infer Choice)[] }
  ? Choice
  : ReturnType<Row["default"]["valueOf"]>;

/** The type of each setting's value. */
export type Settings = { -readonly [Key in keyof typeof SETTINGS]: ValueOf<(typeof SETTINGS)[Key]> };
type ByFullKey = { [Key in keyof Settings as `${typeof MODULE_ID}.${Key}`]: Settings[Key] };

declare module "fvtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- an interface is the only way to add to Foundry's
  interface SettingConfig extends ByFullKey {}
}

// Foundry's types cannot follow a generic key.
export const setting = <Key extends keyof Settings>(key: Key): Settings[Key] =>
  game.settings.get(MODULE_ID, key as keyof Settings) as Settings[Key];

export function refreshRulesChoices(): void {
  for (const key in rulesLabels) delete rulesLabels[key];
  Object.assign(rulesLabels, rulesChoices());
}

export function registerSettings(): void {
  for (const [key, { hidden, choices, signal, ...row }] of Object.entries<Setting>(SETTINGS)) {
    const label = (part: string): string => `BLOW.settings.${key}.${part}`;
    const labels = Array.isArray(choices) ? Object.fromEntries(choices.map((each) => [each, label(each)])) : choices;
    const data = {
      ...row,
      type: row.default.constructor,
      config: !hidden,
      ...(!hidden && { name: label("name"), hint: label("hint") }),
      ...(labels && { choices: labels }),
      ...(signal && { onChange: () => signal.emit() }),
    };
    // Foundry's types check one key at a time, and cannot follow a loop over them.
    game.settings.register(MODULE_ID, key as keyof Settings, data as never);
  }
  settingsChanged.listen(refreshRulesChoices);
}
