export type { Wound } from "./spoiling.ts";
export { refreshAll, watchFoundry } from "./watch.ts";
export { watchWounds } from "./wounds.ts";
