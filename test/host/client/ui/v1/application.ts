import type { Data } from "../../../common/objects.ts";
import { Hooks } from "../../hooks.ts";
import { game } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { getParentClasses } from "../../utils.ts";
import { applyPosition, fitPosition, raise } from "../api/frame.ts";
import type { Position } from "../api/types.ts";
import { closest, element, followPointer, icon, parseHTML } from "../dom.ts";
import { renderTemplate } from "../handlebars.ts";
import { findAll, wrap, type Wrapped } from "./jquery.ts";
import { Tabs, type TabsOptions } from "./tabs.ts";

export interface Options extends Data {
  id: string;
  title: string;
  template: string | null;
  classes: string[];
  tabs: TabsOptions[];
  scrollY: string[];
  dragDrop: { dragSelector?: string | null }[];
}

export interface HeaderButton {
  label: string;
  class: string;
  icon: string;
  onclick(event: Event): unknown;
}

/** `ui.windows`: every open application of the old kind, by its `appId`. */
export const windows: Record<number, Application> = {};

let count = 0;

/** The application class from before ApplicationV2, which hands out jQuery. It always opens as a window. */
export class Application {
  static get defaultOptions(): Options {
    const place = { width: null, height: null, top: null, left: null };
    return { ...place, id: "", title: "", template: null, classes: [], tabs: [], scrollY: [], dragDrop: [] };
  }

  options: Options;
  position: Position;
  readonly appId = ++count;
  _tabs: Tabs[];
  #root: HTMLElement | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: Partial<Options> = {}) {
    this.options = { ...(this.constructor as typeof Application).defaultOptions, ...options };
    const given = ["width", "height", "top", "left"].map((key) => [key, this.options[key] ?? undefined]);
    this.position = Object.fromEntries(given) as Position;
    this._tabs = this.options.tabs.map((tabs) => new Tabs(tabs));
  }

  get id(): string {
    return this.options.id || `app-${this.appId}`;
  }
  get element(): Wrapped {
    return wrap(this.#root ?? undefined);
  }
  get template(): string {
    return this.options.template ?? "";
  }
  get title(): string {
    return game.i18n.localize(this.options.title);
  }
  get rendered(): boolean {
    return this.#root !== null;
  }

  getData(_options?: Data): Data | Promise<Data> {
    return {};
  }

  /** Returns at once, with no promise to wait for. */
  render(force = false, options: Data = {}): this {
    this.#queue = this.#queue
      .then(() => this._render(force, options))
      .catch((error) =>
        Hooks.onError("Application#render", error, { msg: `"${this.id}" did not render`, log: "error" }),
      );
    return this;
  }

  async _render(force: boolean, _options: Data): Promise<void> {
    if (!force && !this.rendered) return;
    const data = await this.getData(this.options);
    const inner = await this._renderInner(data);
    if (!force && !this.rendered) return;
    const first = !this.rendered;
    const root = (this.#root ??= document.body.appendChild(this.#buildFrame()));
    windows[this.appId] = this;
    const scrolled = this.#scrollers().map(({ scrollTop }) => scrollTop);
    const focused = root.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    root.querySelector(".window-title")?.replaceChildren(this.title);
    root.querySelector(".window-content")?.replaceChildren(...Array.from(inner));
    this._activateCoreListeners(inner);
    this.activateListeners(inner);
    this.#scrollers().forEach((scroller, index) => (scroller.scrollTop = scrolled[index] ?? 0));
    if (focused) root.querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)?.focus();
    this.setPosition();
    if (force) this.bringToTop();
    // The first render's hook gets the whole window, and later ones only its content.
    this._callHooks((name) => `render${name}`, first ? this.element : inner, data);
  }

  async _renderInner(data: Data): Promise<Wrapped> {
    return wrap([...parseHTML(await renderTemplate(this.template, data)).children]);
  }

  #scrollers(): HTMLElement[] {
    return this.options.scrollY.flatMap((selector) => findAll(this.element, selector));
  }

  #buildFrame(): HTMLElement {
    const buttons = this._getHeaderButtons();
    this._callHooks((name) => `get${name}HeaderButtons`, buttons);
    const links = buttons.map((button) => {
      const words = game.i18n.localize(button.label);
      const link = element("a", { class: `header-button control ${button.class}` }, icon(button.icon), words);
      link.addEventListener("click", (event) => button.onclick(event));
      return link;
    });
    const header = element("header", { class: "window-header" }, element("h4", { class: "window-title" }), ...links);
    const classes = ["app", "window-app", ...this.options.classes, "themed", "theme-light"].join(" ");
    const content = element("section", { class: "window-content" });
    const root = element("div", { id: this.id, class: classes, "data-appid": String(this.appId) }, header, content);
    root.addEventListener("pointerdown", () => this.bringToTop(), { capture: true });
    header.addEventListener("pointerdown", (event) => {
      const { left = 0, top = 0 } = this.position;
      if (!closest(event, "a")) followPointer(event, (dx, dy) => this.setPosition({ left: left + dx, top: top + dy }));
    });
    return root;
  }

  _callHooks(hookName: (className: string) => string, ...args: unknown[]): void {
    const chain = [this.constructor, ...getParentClasses(this.constructor)] as { name: string }[];
    for (const { name } of chain) Hooks.callAll(hookName(name), this, ...args);
  }

  _getHeaderButtons(): HeaderButton[] {
    return [{ label: "Close", class: "close", icon: "fas fa-times", onclick: () => this.close() }];
  }

  _activateCoreListeners(html: Wrapped): void {
    for (const tabs of this._tabs) tabs.bind(this.#root as HTMLElement);
    for (const { dragSelector } of this.options.dragDrop) {
      for (const row of dragSelector && this._canDragStart(dragSelector) ? findAll(html, dragSelector) : []) {
        row.draggable = true;
        row.addEventListener("dragstart", (event) => this._onDragStart(event));
      }
    }
  }

  activateListeners(_html: Wrapped): void {}

  _canDragStart(_selector: string): boolean {
    return game.user.isGM;
  }

  _onDragStart(_event: DragEvent): void {}

  setPosition(asked: Position = {}): Position {
    if (this.#root) {
      Object.assign(this.position, fitPosition(this.#root, { ...this.position, ...asked }));
      applyPosition(this.#root, this.position);
    }
    return this.position;
  }

  bringToTop(): void {
    if (this.#root) raise(this.#root);
  }

  async close(_options: Data = {}): Promise<void> {
    if (!this.#root) return;
    this._callHooks((name) => `close${name}`, this.element);
    this.#root?.remove();
    this.#root = null;
    delete windows[this.appId];
  }
}
strictClass(Application);
