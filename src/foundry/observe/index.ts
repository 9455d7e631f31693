export { rollSeen, type SeenRoll } from "./rolls.ts";
export type { Wound } from "./spoiling.ts";
export { refreshAll, watchFoundry } from "./watch.ts";
export { woundSourceOf } from "./wound-sources.ts";
export { watchWounds } from "./wounds.ts";
