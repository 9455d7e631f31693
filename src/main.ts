import { api } from "./api.ts";
import {
  beforeNextTurn,
  extendDocuments,
  mirrorFights,
  MODULE_ID,
  refreshRulesChoices,
  registerChat,
  registerSettings,
  relay,
  watchFoundry,
  watchOtherClocks,
} from "./foundry/index.ts";
import { registerQuench } from "./quench/index.ts";
import { registerConditions } from "./ui/conditions/index.ts";
import { registerDeclaring } from "./ui/declare/index.ts";
import { registerDiagnostics } from "./ui/diagnostics/index.ts";
import { reloadTemplate } from "./ui/shared/index.ts";
import { registerHouseRules } from "./ui/house/index.ts";
import { registerKeys } from "./ui/keys/index.ts";
import { registerMap } from "./ui/map/index.ts";
import { registerReports } from "./ui/reports/index.ts";
import { nextAsTyped } from "./ui/ruling/index.ts";
import { registerSheets } from "./ui/sheet/index.ts";
import { registerStrip } from "./ui/strip/index.ts";
import { registerTracker } from "./ui/tracker/index.ts";
import { registerWelcome } from "./ui/welcome/index.ts";

Hooks.once("init", () => {
  game.modules.get(MODULE_ID)!.api = api;
  registerSettings();
  registerQuench();
  registerChat();
  registerTracker();
  registerStrip();
  registerMap();
  registerDeclaring();
  registerConditions();
  registerKeys();
  beforeNextTurn(nextAsTyped);
  registerSheets();
  registerReports();
  watchOtherClocks();
  registerHouseRules();
  registerWelcome();
  registerDiagnostics();
});

// By now every package has configured its classes, and no document has been made from them.
Hooks.once("i18nInit", () => {
  extendDocuments();
  Hooks.callAll("blowByBlow.init", api);
});

Hooks.once("ready", () => {
  refreshRulesChoices();
  relay.start();
  mirrorFights();
  watchFoundry();
});

Hooks.on("hotReload", reloadTemplate);
