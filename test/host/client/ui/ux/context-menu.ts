import { callingGuest, refuse } from "../../guests.ts";
import { game, runtime } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { clamp, closest, element, icon, parseHTML } from "../dom.ts";
import type { Wrapped } from "../v1/jquery.ts";

type Condition = boolean | ((target: HTMLElement) => unknown);

export interface MenuEntry {
  icon?: string;
  classes?: string;
  group?: string;
  /** Generation 13. */
  name?: string;
  condition?: Condition;
  callback?: (target: HTMLElement) => unknown;
  /** Generation 14. */
  label?: string;
  visible?: Condition;
  onClick?: (event: Event, target: HTMLElement) => unknown;
}

export interface MenuOptions {
  eventName?: string;
  fixed?: boolean;
  jQuery?: boolean;
  onOpen?: (target: HTMLElement) => void;
  onClose?: (target: HTMLElement) => void;
}

/** One of the host's own entries, in the shape of the generation that it stands in for. */
export function menuEntry(
  label: string,
  glyph: string,
  visible: Condition,
  run: (target: HTMLElement) => unknown,
): MenuEntry {
  return runtime.generation >= 14
    ? { label, icon: `fa-solid ${glyph}`, visible, onClick: (_event, target) => run(target) }
    : { name: label, icon: `<i class="fa-solid ${glyph}"></i>`, condition: visible, callback: run };
}

const NEWER_KEYS = { name: "label", condition: "visible", callback: "onClick" } as const;

/** Reads an entry as its generation does. An entry may carry both shapes; one with only the wrong shape throws. */
function read(entry: MenuEntry): Required<Pick<MenuEntry, "label" | "visible" | "onClick">> {
  const modern = runtime.generation >= 14;
  for (const [older, newer] of Object.entries(NEWER_KEYS)) {
    const [wanted, other] = modern ? [newer, older] : [older, newer];
    if (other in entry && !(wanted in entry)) {
      throw new Error(`A context menu entry has "${other}", but generation ${runtime.generation} needs "${wanted}".`);
    }
  }
  const { label, visible, onClick } = modern
    ? entry
    : { label: entry.name, visible: entry.condition, onClick: (_: Event, at: HTMLElement) => entry.callback?.(at) };
  if (!label || !onClick) throw new Error("A context menu entry needs words and something to do.");
  return { label, visible: visible ?? true, onClick };
}

/** A list for packages to add entries to. Generation 14 still takes the older shape, which only a guest may use. */
export const openToGuests = (entries: MenuEntry[]): MenuEntry[] =>
  new Proxy(entries, {
    set(list, key, entry: MenuEntry | number) {
      if (runtime.generation < 14 || typeof entry !== "object" || "label" in entry || !callingGuest())
        return Reflect.set(list, key, entry);
      const { name: label, condition: visible, callback } = entry;
      return Reflect.set(list, key, {
        ...entry,
        label,
        visible,
        onClick: (_: Event, at: HTMLElement) => callback?.(at),
      });
    },
  });

function iconOf({ icon: glyph = "" }: MenuEntry): Node {
  return glyph.includes("<") || runtime.generation < 14 ? parseHTML(glyph) : icon(glyph);
}

export class ContextMenu {
  static #open: ContextMenu | null = null;

  static get implementation(): typeof ContextMenu {
    return ContextMenu;
  }

  /** Closes whichever menu is open, and says whether there was one. */
  static dismiss(): boolean {
    return Boolean(ContextMenu.#open?.close());
  }

  static eventListeners(page: Document = document): void {
    page.addEventListener("click", () => ContextMenu.dismiss());
  }

  menuItems: MenuEntry[];
  readonly selector: string;
  readonly eventName: string;
  readonly fixed: boolean;
  onOpen: MenuOptions["onOpen"];
  onClose: MenuOptions["onClose"];
  element: HTMLElement | null = null;
  target: HTMLElement | null = null;

  constructor(
    given: HTMLElement | Wrapped,
    selector: string | null,
    menuItems: MenuEntry[],
    options: MenuOptions = {},
  ) {
    if (runtime.generation < 14 ? options.jQuery !== false : options.jQuery) {
      throw new Error("A ContextMenu that hands out jQuery is deprecated: pass { jQuery: false }.");
    }
    if (!("nodeType" in given)) refuse("A ContextMenu's container must be an element: jQuery is deprecated.");
    const container = "nodeType" in given ? given : (given[0] as HTMLElement);
    this.menuItems = menuItems;
    this.selector = selector || `#${container.id}`;
    this.eventName = options.eventName ?? "contextmenu";
    this.fixed = options.fixed ?? false;
    this.onOpen = options.onOpen;
    this.onClose = options.onClose;
    container.addEventListener(this.eventName, (event) => this._onActivate(event as MouseEvent));
  }

  _onActivate(event: MouseEvent): void {
    const target = closest(event, this.selector);
    if (!target) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (this.target === target) ContextMenu.dismiss();
    else void this.render(target, { event });
  }

  async render(target: HTMLElement, { event }: { event?: MouseEvent } = {}): Promise<void> {
    ContextMenu.dismiss();
    this.onOpen?.(target);
    const items = this.menuItems.flatMap((entry) => this.#item(entry, target));
    if (items.length === 0) return;
    const menu = element("nav", { id: "context-menu" }, element("menu", { class: "context-items plain" }, ...items));
    [this.element, this.target, ContextMenu.#open] = [menu, target, this];
    target.classList.add("context");
    if (this.fixed) this._setFixedPosition(menu, target, { event });
    else target.append(menu);
  }

  #item(entry: MenuEntry, target: HTMLElement): HTMLElement[] {
    const { label, visible, onClick } = read(entry);
    if (!(typeof visible === "function" ? visible(target) : visible)) return [];
    // A label is markup, so a name put into one must be escaped.
    const words = element("span", {}, parseHTML(game.i18n.localize(label)));
    const item = element("li", { class: `context-item ${entry.classes ?? ""}` }, iconOf(entry), words);
    item.addEventListener("click", (event) => {
      event.stopPropagation();
      onClick(event, target);
      void this.close();
    });
    return [item];
  }

  _setFixedPosition(menu: HTMLElement, target: HTMLElement, { event }: { event?: MouseEvent }): void {
    const { body, defaultView } = target.ownerDocument;
    const { innerWidth, innerHeight } = defaultView ?? window;
    const box = target.getBoundingClientRect();
    menu.classList.add("fixed");
    body.append(menu);
    menu.style.left = `${clamp(event?.clientX || box.left, 0, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${clamp(event?.clientY || box.bottom, 0, innerHeight - menu.offsetHeight)}px`;
  }

  async close(): Promise<void> {
    const { target } = this;
    if (!target) return;
    this.element?.remove();
    target.classList.remove("context");
    [this.element, this.target, ContextMenu.#open] = [null, null, null];
    this.onClose?.(target);
  }
}
strictClass(ContextMenu);
