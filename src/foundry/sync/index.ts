export { activeAdapter, adapterWith, storedMapping } from "./adapters.ts";
export { corrections } from "./corrections.ts";
export { markDefeated, marksBetween, marksFor, type Marks } from "./defeat.ts";
export { sheetDoubt, sheetItemsOf, statSources, systemRoll } from "./sheets.ts";
export { refreshAll, watchFoundry } from "./watch.ts";
export { watchWounds, type Wound } from "./wounds.ts";
