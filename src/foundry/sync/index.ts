export { activeAdapter, adapterWith, storedMapping } from "./adapters.ts";
export { owedMarks, setOwedMarks } from "./owed-marks.ts";
export { corrections, knownCombatants, needsCorrecting, type Followed } from "./corrections.ts";
export { isDead, isDefeated, markDefeated, marksBetween, marksFor, type Marks } from "./defeat.ts";
export { feetBetween, inFeet, measuredFeet } from "./distances.ts";
export { figuresOf, sheetDoubt, sheetItemsOf, statSources, systemRoll } from "./sheets.ts";
export { refreshAll, watchFoundry } from "./watch.ts";
export { watchWounds, type Wound } from "./wounds.ts";
export { loadStatuses } from "./watch-statuses.ts";
