import { loadSetup } from "../scripts.ts";
import { registerWindow } from "../shared/index.ts";

export function registerHouseRules(): void {
  registerWindow("rules", "fa-scale-balanced", async () => (await loadSetup()).showRules());
  registerWindow("weaponTable", "fa-table-list", async () => (await loadSetup()).showWeapons());
  registerWindow("spellTable", "fa-book", async () => (await loadSetup()).showSpells());
}
