// Loaded as one, so that rolls, targets and wounds are reported in the order in which they happened.
export { reportUse } from "./rolls.ts";
export { reportTarget } from "./targets.ts";
export { reportWound } from "./wounds.ts";
