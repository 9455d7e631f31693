export { focusBar, mountBar, openMenu, registerBar, type Bar } from "./mount.ts";
export { openAddEvent } from "./add-menu.ts";
export { openEventMenu } from "./event-menu.ts";
export { openOut } from "./out-menu.ts";
export { next, play } from "./stepping.ts";
export { rollAll, unrolled } from "./system-roll.ts";
