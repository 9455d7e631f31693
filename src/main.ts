import { api } from "./api.ts";
import {
  extendDocuments,
  mirrorFights,
  MODULE_ID,
  refreshRulesChoices,
  registerChat,
  registerExpiry,
  registerSettings,
  relay,
  watchFoundry,
  watchOtherClocks,
} from "./foundry/index.ts";
import { registerQuench } from "./quench/index.ts";
import { watchSheets } from "./ui/declare/index.ts";
import { registerDiagnostics } from "./ui/diagnostics/index.ts";
import { loadPlayWithFirstFight } from "./ui/scripts.ts";
import { reloadTemplate, watchPointing } from "./ui/shared/index.ts";
import { registerHouseRules } from "./ui/house/index.ts";
import { registerKeys } from "./ui/keys/index.ts";
import { askForLostSecrets } from "./ui/sealed/index.ts";
import { registerSheets } from "./ui/sheet/index.ts";
import { registerTracker } from "./ui/tracker/index.ts";
import { registerWelcome } from "./ui/welcome/index.ts";

Hooks.once("init", () => {
  game.modules.get(MODULE_ID)!.api = api;
  registerSettings();
  registerExpiry();
  registerQuench();
  registerChat();
  registerTracker();
  registerKeys();
  watchPointing();
  watchSheets();
  registerSheets();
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

Hooks.once("setup", loadPlayWithFirstFight);

Hooks.once("ready", () => {
  refreshRulesChoices();
  relay.start();
  askForLostSecrets();
  mirrorFights();
  watchFoundry();
});

Hooks.on("hotReload", reloadTemplate);
