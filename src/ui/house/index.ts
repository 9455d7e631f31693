import { guarded, MODULE_ID } from "../../foundry/module.ts";
import { isSample } from "../../foundry/sample.ts";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "blow-by-blow.welcomed": boolean;
  }
}

type Load = () => Promise<{ show(): Promise<unknown> }>;

const loadWelcome: Load = () => import("./welcome-window.ts");

/** Foundry wants a menu's class at start-up. This one only fetches the real window. */
function registerMenu(key: string, icon: string, load: Load): void {
  class WindowOpener extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await (await load()).show();
      return this;
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    name: `BLOW.house.menuName.${key}`,
    label: `BLOW.house.menuLabel.${key}`,
    hint: `BLOW.house.menuHint.${key}`,
    icon: `fa-solid ${icon}`,
    type: WindowOpener,
    restricted: true,
  });
}

export function registerHouseRules(): void {
  game.settings.register(MODULE_ID, "welcomed", { scope: "world", config: false, type: Boolean, default: false });
  registerMenu("rules", "fa-scale-balanced", () => import("./rules-window.ts"));
  registerMenu("weaponTable", "fa-table-list", () => import("./weapons-window.ts"));
  registerMenu("welcome", "fa-hand", loadWelcome);

  Hooks.once("ready", () => {
    // After a reload, the welcome is still the way out of a sample fight.
    const due = !game.settings.get(MODULE_ID, "welcomed") || game.combats.some(isSample);
    if (due && game.user.isActiveGM) void guarded("the welcome failed", async () => (await loadWelcome()).show());
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (userId !== game.user.id || !isSample(combat)) return;
    void guarded("the sample was not tidied up", async () => (await import("./sample-fight.ts")).restoreAfter(combat));
  });
}
