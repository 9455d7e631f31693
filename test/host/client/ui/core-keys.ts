import { CONSTANTS } from "../../common/constants.ts";
import { instances } from "./api/application.ts";
import { canvas } from "./canvas/canvas.ts";
import { keybindings } from "./keybindings.ts";
import { ContextMenu } from "./ux/context-menu.ts";

/** Escape closes the menu, or else every window, or else lets go of the tokens. */
function dismiss(): boolean {
  if (ContextMenu.dismiss()) return true;
  const windows = [...instances.values()].filter((app) => app.hasFrame);
  for (const app of windows) void app.close({ closeKey: true });
  if (windows.length === 0) canvas.tokens.releaseAll();
  return true;
}

export function registerCoreKeys(): void {
  keybindings.register("core", "dismiss", {
    name: "KEYBINDINGS.Dismiss",
    uneditable: [{ key: "Escape" }],
    precedence: CONSTANTS.KEYBINDING_PRECEDENCE.DEFERRED,
    onDown: dismiss,
  });
  keybindings.register("core", "target", {
    name: "KEYBINDINGS.Target",
    editable: [{ key: "KeyT" }],
    reservedModifiers: ["Shift"],
    onDown: ({ isShift }) => {
      const { hover } = canvas.tokens;
      hover?.setTarget(!hover.isTargeted, { releaseOthers: !isShift });
      return Boolean(hover);
    },
  });
}
