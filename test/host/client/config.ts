import { DICE_ROLL_MODES } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { DocumentName } from "../common/schema.ts";
import { seededRandom } from "../common/random.ts";
import { Roll } from "./dice/roll.ts";
import { ActiveEffect } from "./documents/active-effect.ts";
import { Actor } from "./documents/actor.ts";
import { Item } from "./documents/item.ts";
import { ChatMessage, MODES } from "./documents/chat-message.ts";
import { Combat } from "./documents/combat.ts";
import { Combatant, CombatantGroup } from "./documents/combatant.ts";
import type { DocumentClass } from "./documents/document.ts";
import { RegionDocument, Scene } from "./documents/scene.ts";
import { Setting } from "./documents/setting.ts";
import { TokenDocument } from "./documents/token.ts";
import { User } from "./documents/user.ts";
import { CONFIG, runtime } from "./runtime.ts";
import { coreStatuses, SPECIAL_STATUSES, type StatusEffect } from "./statuses.ts";
import { deprecate, strict } from "./strict.ts";

type DocumentConfigs = Record<DocumentName, { documentClass: DocumentClass }>;

export interface Config extends DocumentConfigs {
  Combat: { documentClass: typeof Combat; initiative: { formula: string | null; decimals: number }; sounds: Data };
  ActiveEffect: { documentClass: typeof ActiveEffect; expiryAction: "update" | "delete" | null; expiryEvents: Data };
  Dice: { rolls: [typeof Roll]; randomUniform(): number };
  time: { roundTime: number; turnTime: number };
  statusEffects: StatusEffect[];
  specialStatusEffects: typeof SPECIAL_STATUSES;
  Canvas: { layers: Record<string, { layerClass: new () => object; group: string }> };
  queries: Record<string, (data: unknown, context: Data) => unknown>;
  /** The interface's classes, by their name in `ui`. */
  ui: Data;
  debug: { hooks: boolean };
}

/** By the name of each one's global. */
export const DOCUMENT_CLASSES = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  CombatantGroup,
  Item,
  RegionDocument,
  Scene,
  Setting,
  TokenDocument,
  User,
};

const DISPOSITION_COLORS = {
  HOSTILE: 0xe72124,
  NEUTRAL: 0xf1d836,
  FRIENDLY: 0x43dfdf,
  INACTIVE: 0x555555,
  PARTY: 0x33bc4e,
  CONTROLLED: 0xff9829,
  SECRET: 0xa612d4,
};

const labelled = (names: string[]): Data => Object.fromEntries(names.map((name) => [name, { label: name }]));

export function fillConfig(seed: string | null): void {
  const statusEffects = coreStatuses();
  const sections: Record<string, Data> = {
    Dice: { rolls: [Roll], randomUniform: seed === null ? Math.random : seededRandom(seed) },
    time: { roundTime: 0, turnTime: 0 },
    specialStatusEffects: { ...SPECIAL_STATUSES },
    Canvas: { layers: {}, dispositionColors: DISPOSITION_COLORS },
    sounds: { dice: "sounds/dice.wav" },
    debug: { hooks: false },
    ui: {},
  };
  const add = (name: string, members: Data): Data => Object.assign((sections[name] ??= {}), members);
  for (const documentClass of Object.values(DOCUMENT_CLASSES))
    add(documentClass.documentName, { documentClass, dataModels: {} });
  const epic = {
    label: "COMBAT.Sounds.Epic",
    startEncounter: ["sounds/combat/epic-start-3hit.ogg", "sounds/combat/epic-start-horn.ogg"],
    nextUp: ["sounds/combat/epic-next-horn.ogg"],
    yourTurn: ["sounds/combat/epic-turn-1hit.ogg", "sounds/combat/epic-turn-2hit.ogg"],
  };
  add("Combat", { initiative: { formula: null, decimals: 2 }, sounds: { epic } });

  if (runtime.generation >= 14) {
    add("ActiveEffect", { expiryAction: "update", expiryEvents: {} });
    add("ChatMessage", { modes: labelled(MODES[14]) });
    deprecate(add("Dice", {}), "rollModes", "CONFIG.ChatMessage.modes");
    for (const status of statusEffects) Object.defineProperty(statusEffects, status.id, { value: status });
  } else add("Dice", { rollModes: labelled(Object.values(DICE_ROLL_MODES)) });

  for (const [name, section] of Object.entries(sections)) Reflect.set(CONFIG, name, strict(`CONFIG.${name}`, section));
  Object.assign(CONFIG, { statusEffects, queries: {} });
}
