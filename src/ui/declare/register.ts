import { registerHudButton } from "../shared/index.ts";
import { watchPresence } from "./presence.ts";
import { registerPrompts } from "./prompts.ts";
import { registerSheetControls } from "./from-sheet.ts";
import { openDeclare } from "./declare-window.ts";

export function registerDeclaring(reloaded: boolean): void {
  watchPresence();
  registerPrompts(reloaded);
  registerHudButton({
    className: "blow-hud",
    icon: "fa-bullhorn",
    label: "BLOW.keys.hud",
    forOwners: true,
    click: ({ combat }, who) => openDeclare(combat, [who]),
  });
  registerSheetControls();
}
