export { canHit } from "./current-stop.ts";
export { draftsOf } from "./drafts.ts";
export { mountBar, type Bar } from "./mount.ts";
export { disengage, engagementAt, invitation, runTime } from "./movement.ts";
export { openAddEvent, openEngage, openEventMenu, openOut } from "./open.ts";
export { holdable, next, nextAsTyped, play } from "./stepping.ts";
export { rollOf } from "./system-roll.ts";
