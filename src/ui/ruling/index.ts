export { rulingBar } from "./bar.ts";
export { listenForRulings } from "./bar-actions.ts";
export { canHit } from "./current-stop.ts";
export { openAddEvent, openEventMenu } from "./open.ts";
export { holdable, next, play } from "./stepping.ts";
export { rollOf } from "./system-roll.ts";
