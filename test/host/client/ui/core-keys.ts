import { CONSTANTS } from "../../common/constants.ts";
import { game } from "../runtime.ts";
import { instances } from "./api/application.ts";
import { canvas } from "./canvas/canvas.ts";
import { keybindings } from "./keybindings.ts";
import { record } from "./record.ts";
import { windows as oldWindows } from "./v1/application.ts";
import { ContextMenu } from "./ux/context-menu.ts";

/** Escape closes the menu, or else every window, or else lets go of the tokens. */
function dismiss(): boolean {
  if (ContextMenu.dismiss()) return true;
  const windows = [...[...instances.values()].filter((app) => app.hasFrame), ...Object.values(oldWindows)];
  for (const app of windows) void app.close({ closeKey: true });
  if (windows.length === 0) canvas.tokens.releaseAll();
  return true;
}

/** Keys that a page would use for itself, if core let it. Each is noted and does nothing. */
const TAKEN = {
  cycleView: { name: "KEYBINDINGS.CycleView", keys: ["Tab"] },
  pause: { name: "KEYBINDINGS.Pause", keys: ["Space"] },
  move: { name: "KEYBINDINGS.Move", keys: ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"] },
};

export function registerCoreKeys(): void {
  game.settings.register("core", "keybindings", { type: Object, default: {} });
  for (const [action, { name, keys }] of Object.entries(TAKEN)) {
    keybindings.register("core", action, {
      name,
      editable: keys.map((key) => ({ key })),
      reservedModifiers: ["Shift"],
      onDown: () => record.coreKeys.push(action) > 0,
    });
  }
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
