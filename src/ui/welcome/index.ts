export { registerWelcome } from "./register.ts";
export { restoreAfter } from "./sample-fight.ts";
export { show as showWelcome } from "./welcome-window.ts";
