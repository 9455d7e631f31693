import { guarded, MODULE_ID } from "../../foundry/module.ts";
import { isSample } from "../../foundry/sample.ts";
import { registerMenu } from "../settings-menu.ts";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "blow-by-blow.welcomed": boolean;
  }
}

type Load = () => Promise<{ show(): Promise<unknown> }>;

const loadWelcome: Load = () => import("./welcome-window.ts");

function registerWindow(key: string, icon: string, load: Load): void {
  const words = {
    name: `BLOW.house.menuName.${key}`,
    label: `BLOW.house.menuLabel.${key}`,
    hint: `BLOW.house.menuHint.${key}`,
  };
  registerMenu(key, { ...words, icon }, async () => (await load()).show());
}

export function registerHouseRules(): void {
  game.settings.register(MODULE_ID, "welcomed", { scope: "world", config: false, type: Boolean, default: false });
  registerWindow("rules", "fa-scale-balanced", () => import("./rules-window.ts"));
  registerWindow("weaponTable", "fa-table-list", () => import("./weapons-window.ts"));
  registerWindow("welcome", "fa-hand", loadWelcome);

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
