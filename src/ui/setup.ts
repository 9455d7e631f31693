// The windows for setting up. They are one script, which is loaded when the first of them opens.
export { chooseRules, showRules, showSpells, showWeapons } from "./house/index.ts";
export { showMapping, showStats } from "./sheet/index.ts";
export { restoreAfter, showWelcome } from "./welcome/index.ts";
