export { chooseFile } from "./choose-file.ts";
export { Contents } from "./contents.ts";
export { INITIATIVE_LABELS } from "./menus.ts";
export { registerTracker } from "./register.ts";
