import { ACTIVE_EFFECT_SHOW_ICON, CONSTANTS, DICE_ROLL_MODES } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { DocumentName } from "../common/schema.ts";
import { Color } from "./color.ts";
import { DOCUMENT_CLASSES } from "./config.ts";
import { fields } from "./data/fields.ts";
import { DataModel, TypeDataModel } from "./data/model.ts";
import { Roll } from "./dice/roll.ts";
import { Die, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm, RollTerm } from "./dice/terms.ts";
import { getEffectStart } from "./documents/active-effect.ts";
import { applyMode } from "./documents/chat-message.ts";
import { classFor, ClientDocument } from "./documents/document.ts";
import { registry } from "./documents/effect-registry.ts";
import { fromUuid, fromUuidSync } from "./documents/lookup.ts";
import { CombatEncounters, Scenes, Users, WorldSettings } from "./documents/world-collections.ts";
import { Hooks } from "./hooks.ts";
import { Localization } from "./i18n.ts";
import { ForcedDeletion, ForcedReplacement } from "./operators.ts";
import { CompendiumCollection, JournalEntry } from "./packs.ts";
import { CONFIG, expose, foundry, game, runtime, ui } from "./runtime.ts";
import { ClientSettings } from "./settings.ts";
import { deprecate, strict } from "./strict.ts";
import { utils } from "./utils.ts";

const { ActiveEffect, ChatMessage, Combat } = DOCUMENT_CLASSES;

const isNumeric = (value: unknown): boolean =>
  ["number", "string"].includes(typeof value) && value !== "" && !Number.isNaN(Number(value));

export function installGlobals(): void {
  const constants: Data = { ...CONSTANTS };
  const CONST = strict("CONST", constants);
  const lookups = { fromUuid, fromUuidSync, getDocumentClass: (type: DocumentName) => classFor(type) };
  expose("utils", { ...utils, ...lookups, Color });
  expose("abstract", { DataModel, Document: ClientDocument, TypeDataModel });
  expose("documents", DOCUMENT_CLASSES);
  expose("documents.collections", { CombatEncounters, CompendiumCollection, Scenes, Users, WorldSettings });
  expose("dice", { Roll });
  expose("dice.terms", { Die, DiceTerm: Die, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm, RollTerm });
  expose("helpers", { ClientSettings, Hooks, Localization });
  expose("data.fields", fields);
  foundry.CONST = CONST;
  Object.assign(
    globalThis,
    { game, ui, foundry, CONFIG, CONST, Color, Hooks, JournalEntry, Roll },
    DOCUMENT_CLASSES,
    lookups,
  );
  Object.assign(Number, { isNumeric });
  if (runtime.generation >= 14) installGeneration14(constants);
  else {
    Object.assign(constants, { DICE_ROLL_MODES });
    Object.assign(ChatMessage, { applyRollMode: applyMode });
  }
}

function installGeneration14(constants: Data): void {
  expose("data.operators", { ForcedDeletion, ForcedReplacement });
  Object.assign(globalThis, {
    _del: new ForcedDeletion(),
    _replace: ForcedReplacement.create,
    _loc: (key: string, data?: Data) => (data ? game.i18n.format(key, data) : game.i18n.localize(key)),
  });
  Object.assign(ActiveEffect, { registry, getEffectStart });
  Object.assign(constants, { ACTIVE_EFFECT_SHOW_ICON });
  Object.assign(ChatMessage, { applyMode });
  deprecate(ChatMessage, "applyRollMode", "ChatMessage.applyMode");
  deprecate(constants, "DICE_ROLL_MODES", "CONFIG.ChatMessage.modes");
  deprecate(Combat.prototype, "getCombatantByToken", "getCombatantsByToken");
  deprecate(Combat.prototype, "getCombatantByActor", "getCombatantsByActor");
}
