export { refreshAll, watchFoundry } from "./watch.ts";
export type { WoundStamp } from "./wounds.ts";
