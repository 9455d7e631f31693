import { registerHud } from "./hud.ts";
import { watchPresence } from "./presence.ts";
import { registerPrompts } from "./prompts.ts";

export { groupName, groupsOf } from "./creatures.ts";
export { surpriseOf, typeSurprise, type Surprise } from "./dice.ts";
export { openDeclare } from "./open.ts";
export { sectionChanged } from "./presence.ts";
export { listenForDeclaring } from "./section-actions.ts";
export { declaringSection } from "./section.ts";

export function registerDeclaring(): void {
  watchPresence();
  registerPrompts();
  registerHud();
}
