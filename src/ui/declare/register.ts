import { registerHud } from "./hud.ts";
import { watchPresence } from "./presence.ts";
import { registerPrompts } from "./prompts.ts";
import { registerSheetControls } from "./sheet-controls.ts";

export function registerDeclaring(reloaded: boolean): void {
  watchPresence();
  registerPrompts(reloaded);
  registerHud();
  registerSheetControls();
}
