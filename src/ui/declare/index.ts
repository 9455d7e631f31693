import { registerHud } from "./hud.ts";
import { watchPresence } from "./presence.ts";
import { registerPrompts } from "./prompts.ts";
import { registerSheetControls } from "./sheet-controls.ts";

export { groupName, groupsOf } from "./creatures.ts";
export { surpriseOf, typeSurprise, type Surprise } from "./dice.ts";
export { isDeclaring, openDeclare } from "./open.ts";
export { sectionChanged } from "./presence.ts";
export { listenForDeclaring } from "./section-actions.ts";
export { declaringSection } from "./section.ts";
export { listenForItemDrops } from "./sheet-controls.ts";

export function registerDeclaring(): void {
  watchPresence();
  registerPrompts();
  registerHud();
  registerSheetControls();
}
