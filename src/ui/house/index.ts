export { chooseRules } from "./choose-window.ts";
export { registerHouseRules } from "./register.ts";
export { cardOf, type RulesCard } from "./rules-cards.ts";
export { show as showRules } from "./rules-window.ts";
export { showSpells, showWeapons } from "./table-window.ts";
