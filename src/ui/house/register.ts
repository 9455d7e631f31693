import { loadSetup } from "../scripts.ts";
import { registerMenu } from "../shared/index.ts";

export function registerHouseRules(): void {
  registerMenu("rules", "fa-scale-balanced", async () => (await loadSetup()).showRules());
  registerMenu("weaponTable", "fa-table-list", async () => (await loadSetup()).showWeapons());
  registerMenu("spellTable", "fa-book", async () => (await loadSetup()).showSpells());
}
