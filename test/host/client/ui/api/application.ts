import { Hooks } from "../../hooks.ts";
import { game, runtime } from "../../runtime.ts";
import { strictClass } from "../../strict.ts";
import { views } from "../views.ts";
import { closest } from "../dom.ts";
import { ContextMenu, type MenuEntry, type MenuOptions } from "../ux/context-menu.ts";
import { FormDataExtended } from "../ux/form-data.ts";
import { closeWindowOf, detachControls } from "./detach.ts";
import {
  applyPosition,
  buildFrame,
  buildHeaderControl,
  fitPosition,
  listenToFrame,
  raise,
  type Frame,
} from "./frame.ts";
import { mergeOptions } from "./options.ts";
import { prepareTabs, showTab, type PreparedTabs } from "./tabs.ts";
import type * as App from "./types.ts";

/** Every open application, by id. */
export const instances = new Map<string, ApplicationV2>();

const STATES = Object.freeze({ ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 });

export class ApplicationV2 {
  static BASE_APPLICATION: object = ApplicationV2;
  static RENDER_STATES = STATES;
  static TABS: Record<string, App.TabsOptions> = {};
  static DEFAULT_OPTIONS: App.GivenOptions = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      minimizable: true,
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  static #count = 0;

  static *inheritanceChain(): Generator<typeof ApplicationV2> {
    yield this;
    if (this !== this.BASE_APPLICATION && this !== ApplicationV2) {
      yield* (Object.getPrototypeOf(this) as typeof ApplicationV2).inheritanceChain();
    }
  }

  options: Readonly<App.Options>;
  position: App.Position;
  tabGroups: Record<string, string | null> = {};
  #element: HTMLElement | null = null;
  #frame: Frame = {};
  #state: number = STATES.NONE;
  #queue: Promise<unknown> = Promise.resolve();
  #events = new EventTarget();

  constructor(options: App.GivenOptions = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  get #class(): typeof ApplicationV2 {
    return this.constructor as typeof ApplicationV2;
  }
  get #content(): HTMLElement {
    return this.#frame.content ?? this.element;
  }
  get id(): string {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title(): string {
    return game.i18n.localize(this.options.window.title);
  }
  /** Null while closed, although the types do not say so. */
  get element(): HTMLElement {
    return this.#element as HTMLElement;
  }
  get classList(): DOMTokenList {
    return this.#element?.classList as DOMTokenList;
  }
  get form(): HTMLFormElement | null {
    return ([this.#element, this.#frame.content].find((node) => node?.localName === "form") as HTMLFormElement) ?? null;
  }
  get window(): Frame {
    return this.#frame;
  }
  get state(): number {
    return this.#state;
  }
  get rendered(): boolean {
    return this.#state === STATES.RENDERED;
  }
  get hasFrame(): boolean {
    return this.options.window.frame;
  }
  get minimized(): boolean {
    return this.#element?.classList.contains("minimized") ?? false;
  }

  addEventListener(type: string, listener: (event: Event) => void, options?: { once?: boolean }): void {
    this.#events.addEventListener(type, listener, options);
  }
  removeEventListener(type: string, listener: (event: Event) => void): void {
    this.#events.removeEventListener(type, listener);
  }
  dispatchEvent(event: Event): boolean {
    return this.#events.dispatchEvent(event);
  }

  _initializeApplicationOptions(given: App.GivenOptions): App.Options {
    const classes = [...this.#class.inheritanceChain()].filter((link) => Object.hasOwn(link, "DEFAULT_OPTIONS"));
    const options = mergeOptions([...classes.reverse().map((link) => link.DEFAULT_OPTIONS), given]);
    options.uniqueId = String(++ApplicationV2.#count);
    options.classes = [...new Set([...(options.window.frame ? ["application"] : []), ...options.classes])];
    return options;
  }

  /** Calls one hook for each class in the chain, with the class's name in place of "{}". */
  #callHooks(pattern: string, ...args: unknown[]): void {
    for (const { name } of this.#class.inheritanceChain()) {
      if (name) Hooks.callAll(pattern.replace("{}", name), this, ...args);
    }
  }

  #enqueue(step: () => Promise<void>): Promise<this> {
    const done = this.#queue.then(step).then(() => this);
    this.#queue = done.catch(() => {});
    // A promise of its own, so that a failure nobody awaits is still reported.
    return done.then((app) => app);
  }

  render(options: boolean | App.RenderOptions = {}, more: App.RenderOptions = {}): Promise<this> {
    return this.#enqueue(() =>
      this.#render(typeof options === "boolean" ? { ...more, force: options } : { ...options }),
    );
  }

  async #render(options: App.RenderOptions): Promise<void> {
    const first = (options.isFirstRender = this.#state <= STATES.NONE);
    if (first && !options.force) return;
    this._configureRenderOptions(options);
    try {
      if (this._canRender(options) === false) return;
    } catch (refusal) {
      return void views.notifications.warn((refusal as Error).message);
    }
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      if (first) {
        this.#element = await this._renderFrame(options);
        this._attachFrameListeners();
      }
      this._replaceHTML(await this._renderHTML(context, options), this.#content, options);
    } catch (cause) {
      this.#element?.remove();
      this.#element = null;
      this.#state = STATES.ERROR;
      throw new Error(`Failed to render the application "${this.id}": ${(cause as Error).message}`, { cause });
    }
    if (first) {
      instances.set(this.id, this);
      this._insertElement(this.element);
    }
    this._updateFrame(options);
    this.#state = STATES.RENDERED;
    for (const [group, tab] of this.#tabsAsked(options)) this.changeTab(tab, group);
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.dispatchEvent(new Event("render"));
    this.#callHooks("render{}", this.element, context, options);
    if (options.position) this.setPosition(options.position);
    if (options.force && this.hasFrame) await this.maximize().then(() => this.bringToFront());
    await this._postRender(context, options);
  }

  #tabsAsked({ tab }: App.RenderOptions): [string, string][] {
    return typeof tab === "string" ? [[Object.keys(this.#class.TABS)[0] ?? "", tab]] : Object.entries(tab ?? {});
  }

  close(options: App.CloseOptions = {}): Promise<this> {
    return this.#enqueue(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#state = STATES.CLOSING;
      this._tearDown(options);
      this.#state = STATES.CLOSED;
      this._onClose(options);
      this.dispatchEvent(new Event("close"));
      this.#callHooks("close{}");
    });
  }

  _configureRenderOptions(options: App.RenderOptions): void {
    if (!options.isFirstRender) return;
    if (this.hasFrame) {
      options.window = { title: this.title, icon: this.options.window.icon, controls: true, ...options.window };
    }
    options.position = { ...this.position, ...options.position };
  }

  async _prepareContext(_options: App.RenderOptions): Promise<App.Context> {
    const [group, ...others] = Object.keys(this.#class.TABS);
    return group && others.length === 0 ? { tabs: this._prepareTabs(group) } : {};
  }

  async _renderFrame(_options: App.RenderOptions): Promise<HTMLElement> {
    const root = document.createElement(this.options.tag);
    root.id = this.id;
    root.classList.add(...this.options.classes);
    this.#frame = this.hasFrame ? buildFrame(root, this.options.window) : {};
    return root;
  }

  async _renderHTML(_context: App.Context, _options: App.RenderOptions): Promise<unknown> {
    throw new Error(`${this.#class.name} must implement _renderHTML and _replaceHTML, or use a mixin that does.`);
  }

  _replaceHTML(_result: unknown, _content: HTMLElement, _options: App.RenderOptions): void {
    throw new Error(`${this.#class.name} must implement _replaceHTML.`);
  }

  _updateFrame({ window: asked = {} }: App.RenderOptions): void {
    const { title, icon, controls, controlsDropdown } = this.#frame;
    if (title && asked.title !== undefined) title.textContent = asked.title;
    if (icon && asked.icon !== undefined) icon.className = `window-icon fa-fw ${asked.icon || "hidden"}`;
    if (!asked.controls || !controlsDropdown) return;
    controlsDropdown.replaceChildren(
      ...[...this._headerControlsButtons()].map((one) => this._renderHeaderControl(one)),
    );
    controls?.classList.toggle("hidden", controlsDropdown.children.length === 0);
  }

  _getHeaderControls(): App.HeaderControl[] {
    return [...this.options.window.controls, ...(runtime.generation >= 14 ? detachControls(this) : [])];
  }

  *_headerControlsButtons(): Generator<App.HeaderControl> {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls{}", controls);
    yield* controls.filter(({ visible = true }) => (typeof visible === "function" ? visible.call(this) : visible));
  }

  _renderHeaderControl(control: App.HeaderControl): HTMLLIElement {
    return buildHeaderControl(control);
  }

  async toggleControls(expanded?: boolean): Promise<void> {
    this.#frame.controlsDropdown?.classList.toggle("expanded", expanded);
  }

  _insertElement(element: HTMLElement): void {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }

  _removeElement(element: HTMLElement): void {
    element.remove();
  }

  _tearDown(_options: App.CloseOptions): void {
    this._removeElement(this.element);
    closeWindowOf(this);
    this.#element = null;
    this.#frame = {};
    instances.delete(this.id);
  }

  setPosition(asked: App.Position = {}): App.Position | undefined {
    if (!this.options.window.positioned) return;
    if (!this.#element) throw new Error(`"${this.id}" cannot be positioned while it is closed.`);
    const wanted = { ...this.position, ...asked };
    this._prePosition(wanted);
    applyPosition(this.element, Object.assign(this.position, this._updatePosition(wanted)));
    this._onPosition(this.position);
    this.dispatchEvent(new Event("position"));
    return this.position;
  }

  _updatePosition(position: App.Position): App.Position {
    return fitPosition(this.element, position);
  }

  bringToFront(): void {
    if (this.hasFrame && this.#element) this.position.zIndex = raise(this.#element);
  }

  async minimize(): Promise<void> {
    if (this.hasFrame && this.options.window.minimizable) this.#element?.classList.add("minimized");
  }

  async maximize(): Promise<void> {
    this.#element?.classList.remove("minimized");
  }

  _getTabsConfig(group: string): App.TabsOptions | null {
    return this.#class.TABS[group] ?? null;
  }

  _prepareTabs(group: string): PreparedTabs {
    const config = this._getTabsConfig(group) ?? { tabs: [] };
    return prepareTabs(config, group, (this.tabGroups[group] ??= config.initial ?? null));
  }

  changeTab(tab: string, group: string): void {
    showTab(this.#content, tab, group);
    this.tabGroups[group] = tab;
  }

  _attachFrameListeners(): void {
    for (const type of ["click", "auxclick"] as const) {
      this.element.addEventListener(type, (event) => this.#onClick(event));
    }
    if (this.hasFrame) listenToFrame(this);
    this.form?.addEventListener("submit", (event) => void this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event: MouseEvent): void {
    const target = closest(event, "[data-action]");
    const action = target?.dataset.action;
    if (!target || !action) return;
    if (action === "toggleControls") return void this.toggleControls();
    if (target.closest(".controls-dropdown")) void this.toggleControls(false);
    if (action === "detach" || action === "attach") return;
    if (action === "close") return void (event.button === 0 && this.close());
    if (action === "tab") return this._onClickTab(event);
    const known = this.options.actions[action];
    if (!known) return void this._onClickAction(event, target);
    const { handler, buttons } = typeof known === "function" ? { handler: known, buttons: [0] } : known;
    if (buttons.includes(event.button)) handler.call(this, event, target);
  }

  _onClickTab(event: MouseEvent): void {
    const { tab, group } = closest(event, "[data-tab]")?.dataset ?? {};
    if (tab && group && event.button === 0) this.changeTab(tab, group);
  }

  async _onSubmitForm({ handler, closeOnSubmit }: App.FormOptions, event: Event): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      return void views.notifications.error(error as Error);
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config: App.FormOptions, event: Event): void {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }

  async submit(submitOptions: object = {}): Promise<void> {
    const { form } = this;
    const { handler } = this.options.form;
    if (!form || !handler) throw new Error(`${this.#class.name} has no top-level form with a handler to submit.`);
    await handler.call(this, new Event("submit"), form, new FormDataExtended(form), submitOptions);
  }

  _createContextMenu(
    handler: () => MenuEntry[],
    selector: string,
    options: MenuOptions & { container?: HTMLElement; hookName?: string; parentClassHooks?: boolean } = {},
  ): ContextMenu | null {
    const { container, hookName = "get{}ContextOptions", parentClassHooks = true, ...menuOptions } = options;
    const entries = handler.call(this);
    if (parentClassHooks) this.#callHooks(hookName.includes("{}") ? hookName : `${hookName}{}`, entries);
    else Hooks.callAll(hookName.replace("{}", this.#class.name), this, entries);
    if (entries.length === 0) return null;
    return new ContextMenu(container ?? this.element, selector, entries, { jQuery: false, ...menuOptions });
  }

  _canRender(_options: App.RenderOptions): false | void {}
  async _preFirstRender(_context: App.Context, _options: App.RenderOptions): Promise<void> {}
  async _preRender(_context: App.Context, _options: App.RenderOptions): Promise<void> {}
  async _onFirstRender(_context: App.Context, _options: App.RenderOptions): Promise<void> {}
  async _onRender(_context: App.Context, _options: App.RenderOptions): Promise<void> {}
  async _postRender(_context: App.Context, _options: App.RenderOptions): Promise<void> {}
  async _preClose(_options: App.CloseOptions): Promise<void> {}
  _onClose(_options: App.CloseOptions): void {}
  _prePosition(_position: App.Position): void {}
  _onPosition(_position: App.Position): void {}
  _onClickAction(_event: MouseEvent, _target: HTMLElement): unknown {
    return undefined;
  }
}
strictClass(ApplicationV2);
