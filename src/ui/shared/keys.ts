import { MODULE_ID } from "../../foundry/index.ts";

const PAGE_KEYS = /^(Tab|Space|Arrow\w+)$/;

function stopIfPageKey(event: KeyboardEvent): void {
  if (PAGE_KEYS.test(event.code)) event.stopPropagation();
}

/**
 * Outside a form, Foundry takes Tab, Space and the arrows for moving tokens and pausing, even from a button that has the focus.
 * Its own `data-keyboard-focus` would silence our shortcuts too.
 */
export const keepPageKeys = (root: HTMLElement): void => root.addEventListener("keydown", stopIfPageKey);

/** A default of ours gives way to a key that this user chose for something else. */
export function givesWay(action: string, key: string): boolean {
  const chosen = game.settings.get("core", "keybindings");
  if (`${MODULE_ID}.${action}` in chosen) return false;
  return Object.values(chosen)
    .flat()
    .some((each) => each.key === key && /^shift$/i.test(String(each.modifiers)));
}

const SIGNS: Record<string, string> = { Period: ".", Comma: ",", Slash: "/" };
/** By Foundry's list of an action's bindings, which it makes anew when the user changes any. */
const keyTexts = new WeakMap<object, string>();

/** "Shift+J": the key that this user has for one of our bindings. Empty if they have none. */
export function keyFor(action: string): string {
  const bindings = game.keybindings.get(MODULE_ID, action);
  if (!keyTexts.has(bindings)) {
    const { key, modifiers = [] } = bindings[0] ?? {};
    const keys = key && !givesWay(action, key) ? [...modifiers, SIGNS[key] ?? key.replace(/^(Key|Digit)/, "")] : [];
    keyTexts.set(bindings, keys.join("+"));
  }
  return keyTexts.get(bindings)!;
}
