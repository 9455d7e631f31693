export { show as showMapping } from "./mapping-window.ts";
export { registerSheets } from "./register.ts";
export { show as showStats } from "./stats-window.ts";
