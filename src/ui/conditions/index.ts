export { isInstantSpell, isKnownToLast, usualLines } from "./choices.ts";
export { openConditions } from "./condition-menu.ts";
export { registerConditions } from "./register.ts";
export {
  groupAlike,
  bearersOf,
  chipsFor,
  conditionsOfPage,
  nearEnd,
  sharedChips,
  spanText,
  type Chip,
} from "./shown.ts";
export { drawRunning } from "./still-running.ts";
