// Foundry takes key bindings only at start-up. What each one does is in `controls.ts`.
import { MODULE_ID } from "../../foundry/index.ts";
import { loadedPlay } from "../scripts.ts";
import { givesWay } from "../shared/index.ts";

interface Binding {
  /** Pressed with Shift. Core, dnd5e and Carousel Combat Tracker use none of these combinations. */
  key: string;
  gm?: true;
}

const BINDINGS = {
  next: { key: "Period" },
  hit: { key: "KeyJ", gm: true },
  miss: { key: "KeyK", gm: true },
  hold: { key: "KeyH" },
  roll: { key: "KeyX" },
  bar: { key: "Slash" },
  menu: { key: "KeyU", gm: true },
  tracker: { key: "KeyP" },
  back: { key: "Comma", gm: true },
  undo: { key: "KeyZ", gm: true },
  redo: { key: "KeyY", gm: true },
  declare: { key: "KeyI" },
  board: { key: "KeyG" },
  chart: { key: "KeyV" },
  history: { key: "KeyL" },
  strip: { key: "KeyO" },
} satisfies Record<string, Binding>;

export type KeyAction = keyof typeof BINDINGS;

export function registerKeys(): void {
  for (const [action, binding] of Object.entries(BINDINGS) as [KeyAction, Binding][]) {
    let taken = false;
    game.keybindings.register(MODULE_ID, action, {
      name: `BLOW.keys.name.${action}`,
      hint: `BLOW.keys.hint.${action}`,
      editable: [{ key: binding.key, modifiers: ["SHIFT"] }],
      restricted: !!binding.gm,
      // Another package may act on the same key as it comes up, so we go first and take both halves.
      precedence: CONST.KEYBINDING_PRECEDENCE.PRIORITY,
      onDown: () => (taken = !givesWay(action, binding.key) && !!loadedPlay()?.press(action)),
      onUp: () => taken,
    });
  }
}
