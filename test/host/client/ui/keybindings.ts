import { CONSTANTS } from "../../common/constants.ts";
import { game } from "../runtime.ts";
import { strict, strictClass } from "../strict.ts";

interface Binding {
  key: string;
  modifiers?: string[];
}

interface KeyContext {
  key: string;
  event: KeyboardEvent;
  isShift: boolean;
  isControl: boolean;
  isAlt: boolean;
  hasModifier: boolean;
  modifiers: string[];
  up: boolean;
  repeat: boolean;
  action?: string;
}

interface KeyAction {
  name: string;
  hint?: string;
  editable?: Binding[];
  uneditable?: Binding[];
  onDown?: (context: KeyContext) => unknown;
  onUp?: (context: KeyContext) => unknown;
  repeat?: boolean;
  restricted?: boolean;
  reservedModifiers?: string[];
  precedence?: number;
}

export const MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };
const PROTECTED_KEYS = ["F5", "F11", "F12", "PrintScreen", "ScrollLock", "NumLock", "CapsLock"];

function modifierName(given: string): string {
  const known = Object.entries(MODIFIER_KEYS).find((names) => names.includes(given));
  if (!known) throw new Error(`"${given}" is not a modifier key.`);
  return known[1];
}

function checked(bindings: Binding[] = []): Required<Binding>[] {
  return bindings.map(({ key, modifiers = [] }) => {
    if (!key || PROTECTED_KEYS.includes(key)) throw new Error(`The key "${key}" cannot be bound.`);
    return { key, modifiers: modifiers.map(modifierName) };
  });
}

/** Keys belong to a field that has the focus, and to a button inside a form. */
function isTyping({ activeElement }: Document): boolean {
  const focused = activeElement as HTMLElement | null;
  if (!focused) return false;
  if (focused.dataset.keyboardFocus !== undefined) return focused.dataset.keyboardFocus !== "false";
  return focused.matches("input, select, textarea, form button") || Boolean(focused.isContentEditable);
}

/** `game.keyboard`. */
export const keyboard = strict("game.keyboard", {
  get hasFocus(): boolean {
    return isTyping(document);
  },
});

function contextOf(event: KeyboardEvent): KeyContext {
  const held = { Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey, Alt: event.altKey };
  const modifiers = Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
  return {
    event,
    modifiers,
    key: event.code,
    isControl: held.Control,
    isShift: held.Shift,
    isAlt: held.Alt,
    hasModifier: modifiers.length > 0,
    up: event.type === "keyup",
    repeat: event.repeat,
  };
}

/** The bindings that this user has changed, by action. */
const usersOwn = (): Record<string, Binding[]> => game.settings.get("core", "keybindings") as Record<string, Binding[]>;

export class ClientKeybindings {
  actions = new Map<string, KeyAction>();
  bindings: Map<string, Required<Binding>[]> | undefined = undefined;

  register(namespace: string, action: string, data: KeyAction): void {
    if (this.bindings) throw new Error(`The keybinding "${namespace}.${action}" must be registered in the init hook.`);
    if (!namespace || !action || !data.name) throw new Error("A keybinding needs a namespace, an action and a name.");
    const precedence = data.precedence ?? CONSTANTS.KEYBINDING_PRECEDENCE.NORMAL;
    const bindings = { editable: checked(data.editable), uneditable: checked(data.uneditable) };
    this.actions.set(`${namespace}.${action}`, { ...data, ...bindings, precedence });
  }

  initialize(): void {
    this.bindings = new Map();
    const own = usersOwn();
    for (const [id, { uneditable = [], editable = [] }] of this.actions) {
      this.bindings.set(id, checked([...uneditable, ...(own[id] ?? editable)]));
    }
  }

  get(namespace: string, action: string): Required<Binding>[] {
    const found = this.bindings?.get(`${namespace}.${action}`);
    if (!found) throw new Error(`"${namespace}.${action}" is not a registered keybinding.`);
    return found;
  }

  async set(namespace: string, action: string, bindings: Binding[]): Promise<void> {
    const id = `${namespace}.${action}`;
    this.get(namespace, action);
    await game.settings.set("core", "keybindings", { ...usersOwn(), [id]: checked(bindings) });
    this.initialize();
  }
}
strictClass(ClientKeybindings);

export const keybindings = new ClientKeybindings();

function answers(id: string, action: KeyAction, { key, modifiers: held, repeat }: KeyContext): boolean {
  if ((action.restricted && !game.user.isGM) || (repeat && !action.repeat)) return false;
  const reserved = (action.reservedModifiers ?? []).map(modifierName);
  return (keybindings.bindings?.get(id) ?? []).some(
    (binding) =>
      binding.key === key &&
      binding.modifiers.every((name) => held.includes(name)) &&
      held.every((name) => binding.modifiers.includes(name) || reserved.includes(name)),
  );
}

/** Offers a key to each action in order of precedence, until one returns true. */
export function listenForKeys(page: Document): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing || isTyping(page)) return;
    const context = contextOf(event);
    const consumed = [...keybindings.actions]
      .filter(([id, action]) => answers(id, action, context))
      .sort(([, one], [, other]) => (one.precedence ?? 0) - (other.precedence ?? 0))
      .some(([id, action]) => (context.up ? action.onUp : action.onDown)?.({ ...context, action: id }));
    if (consumed) event.preventDefault();
  };
  page.defaultView?.addEventListener("keydown", onKey);
  page.defaultView?.addEventListener("keyup", onKey);
}
