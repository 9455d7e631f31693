import words from "./words.json" with { type: "json" };
import { Hooks } from "../hooks.ts";
import { getProperty } from "../../common/objects.ts";
import { addCoreWords } from "../i18n.ts";
import { CONFIG, expose, foundry, game, runtime } from "../runtime.ts";
import { deprecate, strict } from "../strict.ts";
import { ApplicationV2, instances } from "./api/application.ts";
import { detaching, windowListeners } from "./api/detach.ts";
import { DialogV2 } from "./api/dialog.ts";
import { HandlebarsApplicationMixin } from "./api/handlebars-application.ts";
import { connectEarly, connectScreen } from "./bridge.ts";
import { AudioHelper, clipboard, readTextFromFile, saveDataToFile } from "./browser-services.ts";
import { Canvas, canvas, mountCanvas } from "./canvas/canvas.ts";
import { exposePixi } from "./canvas/pixi.ts";
import { BasePlaceableHUD, TokenHUD } from "./canvas/token-hud.ts";
import { TokenLayer } from "./canvas/token-layer.ts";
import { Token } from "./canvas/token.ts";
import { cleanHTML } from "./clean-html.ts";
import { registerCoreKeys } from "./core-keys.ts";
import { helpers, registerHelpers } from "./handlebars-helpers.ts";
import { getTemplate, Handlebars, loadTemplates, renderTemplate } from "./handlebars.ts";
import { ClientKeybindings, keybindings, keyboard, listenForKeys, MODIFIER_KEYS } from "./keybindings.ts";
import { buildLayout, drawPlayers } from "./layout.ts";
import { Notifications } from "./notifications.ts";
import { record } from "./record.ts";
import { DocumentSheetConfig, sheetRegistry } from "./sheets/registry.ts";
import { ActorSheetV2, CombatantConfig, DocumentSheetV2, ItemSheetV2 } from "./sheets/sheets.ts";
import { ChatLog } from "./sidebar/chat-log.ts";
import { renameEncounter } from "./sidebar/combat-menus.ts";
import { CombatTracker } from "./sidebar/combat-tracker.ts";
import { CombatTrackerConfig } from "./sidebar/tracker-config.ts";
import { Settings, SettingsConfig, settingsSheet } from "./sidebar/settings-tab.ts";
import { AbstractSidebarTab } from "./sidebar/sidebar-tab.ts";
import { Sidebar } from "./sidebar/sidebar.ts";
import { applyTheme, registerTheme } from "./theme.ts";
import { TooltipManager } from "./tooltips.ts";
import { ContextMenu } from "./ux/context-menu.ts";
import { FormDataExtended } from "./ux/form-data.ts";
import { TextEditor } from "./ux/text-editor.ts";
import { exposeOldApplications } from "./v1/index.ts";
import { views } from "./views.ts";

/** Globals that generation 13 moved into a namespace. */
const MOVED = {
  "applications.handlebars": ["getTemplate", "loadTemplates", "renderTemplate"],
  "applications.ux": ["ContextMenu", "FormDataExtended", "TextEditor"],
  "applications.apps": ["DocumentSheetConfig"],
  "documents.collections": ["Actors", "Items"],
  "applications.sidebar.tabs": ["CombatTracker", "ChatLog"],
  "canvas.placeables": ["Token"],
  "helpers.interaction": ["KeyboardManager", "TooltipManager"],
  utils: ["saveDataToFile", "readTextFromFile"],
};

const screens = {
  notifications: Notifications,
  sidebar: Sidebar,
  chat: ChatLog,
  combat: CombatTracker,
  settings: Settings,
};

function exposeClasses(): void {
  const KeyboardManager = strict("KeyboardManager", { MODIFIER_KEYS });
  expose("applications", { instances });
  expose("applications.apps", { CombatTrackerConfig, DocumentSheetConfig });
  expose("applications.api", { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin });
  expose("applications.handlebars", { getTemplate, loadTemplates, renderTemplate, ...helpers });
  expose("applications.hud", { BasePlaceableHUD, TokenHUD });
  expose("applications.settings", { SettingsConfig });
  expose("applications.sheets", { ActorSheetV2, CombatantConfig, ItemSheetV2 });
  expose("applications.sidebar", { AbstractSidebarTab, Sidebar });
  expose("applications.sidebar.tabs", { ChatLog, CombatTracker, Settings });
  expose("applications.ui", { Notifications });
  expose("applications.ux", { ContextMenu, FormDataExtended, TextEditor });
  expose("audio", { AudioHelper });
  expose("canvas", { Canvas });
  expose("canvas.placeables", { Token });
  // There only to be extended.
  expose("canvas.placeables.tokens", { TokenRuler: class TokenRuler {} });
  expose("documents.collections", { Actors: sheetRegistry("Actor"), Items: sheetRegistry("Item") });
  expose("helpers.interaction", { ClientKeybindings, KeyboardManager, TooltipManager });
  expose("utils", { cleanHTML, readTextFromFile, saveDataToFile });
  for (const [path, names] of Object.entries(MOVED)) {
    for (const name of names)
      deprecate(globalThis, name, `foundry.${path}.${name}`, getProperty(foundry, `${path}.${name}`));
  }
  exposeOldApplications();
}

/** Offers the interface's classes to packages. Call it before the `init` hook. */
export function installInterface(): void {
  addCoreWords(words);
  exposeClasses();
  exposePixi();
  if (runtime.generation >= 14) {
    Object.assign(ApplicationV2.prototype, detaching);
    Object.assign(CombatTracker.DEFAULT_OPTIONS.actions ?? {}, { editName: renameEncounter });
  }
  if (runtime.generation < 14 && !runtime.switches.setTargetsIn13)
    Reflect.deleteProperty(TokenLayer.prototype, "setTargets");
  Object.assign(globalThis, { Handlebars, canvas, hostRecord: record });
  Object.assign(game, { canvas, clipboard, keybindings, keyboard, tooltip: new TooltipManager() });
  Object.assign(CONFIG, { ui: strict("CONFIG.ui", screens), ux: strict("CONFIG.ux", { ContextMenu, TooltipManager }) });
  Object.assign(CONFIG.queries, { dialog: DialogV2._handleQuery });
  Object.defineProperty(game.settings, "sheet", { get: settingsSheet });
  registerHelpers();
  registerCoreKeys();
  registerTheme();
  connectEarly();
  buildLayout();
}

/** Builds `ui` and draws the map. Call it between the `setup` and `ready` hooks. */
export async function startInterface(): Promise<void> {
  const { tooltip } = game as typeof game & { tooltip: TooltipManager };
  keybindings.initialize();
  windowListeners.push(listenForKeys, ContextMenu.eventListeners, (page) => tooltip.activateEventListeners(page));
  for (const listen of windowListeners) listen(document);
  for (const [name, Screen] of Object.entries(screens)) views[name] = new Screen();
  applyTheme();
  drawPlayers();
  connectScreen();
  mountCanvas(document.getElementById("board") as HTMLElement);
  await views.sidebar.render({ force: true });
  await canvas.draw(game.scenes.active ?? null);
  Hooks.on("userConnected", drawPlayers);
}
