// One piece to load, so that rolls and wounds are reported in the order in which they were heard.
export { reportUse } from "./rolls.ts";
export { reportTarget } from "./targets.ts";
export { reportWound } from "./wounds.ts";
