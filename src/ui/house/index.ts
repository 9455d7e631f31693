import { registerWindow } from "../shared/index.ts";

export function registerHouseRules(): void {
  registerWindow("rules", "fa-scale-balanced", () => import("./rules-window.ts"));
  registerWindow("weaponTable", "fa-table-list", () => import("./weapons-window.ts"));
}
