export { answerMorale, moraleContext } from "./morale.ts";
export { openConditions } from "./condition-menu.ts";
export { registerConditions } from "./register.ts";
export { groupAlike, bearersOf, chipsFor, conditionsOfPage, nearEnd, spanText, type Chip } from "./shown.ts";
