import { registerWindow } from "../shared/index.ts";

export type { RulesCard } from "./rules-cards.ts";

export const loadRulesCards = (): Promise<typeof import("./rules-cards.ts")> => import("./rules-cards.ts");

export async function chooseRules(combat: Combat.Implementation): Promise<void> {
  await (await import("./choose-window.ts")).chooseRules(combat);
}

export function registerHouseRules(): void {
  registerWindow("rules", "fa-scale-balanced", () => import("./rules-window.ts"));
  registerWindow("weaponTable", "fa-table-list", () => import("./weapons-window.ts"));
}
