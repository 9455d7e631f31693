import { guarded, send, timelineChanged, timelineOf, words, type Timeline, type Typed } from "../../foundry/index.ts";
import type { Refusal } from "../../engine/index.ts";
import { listenForActions, type Actions } from "./actions.ts";
import { eachFrame, type Template } from "./draw.ts";
import { keepingFocus, wayBackTo } from "./focus.ts";
import { patch } from "./patch.ts";
import { placeBeside } from "./place.ts";

const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The last refusal, by the part of the form that shows it. */
type Refusals = Record<string, string>;

/**
 * A small dialog beside what was clicked. It lives in the page's top layer, so no redraw of the view beneath touches it,
 * and it follows the fight. One is open at a time.
 */
export abstract class Popover<Context extends { title: string }> {
  static #shown?: { beside: DOMRect; close(): void };
  protected timeline: Timeline;
  protected element!: HTMLElement;
  protected anchor!: HTMLElement;
  #refused: Refusals = {};
  /** Where its anchor was when it opened. */
  beside!: DOMRect;
  #goBack!: () => void;
  #busy = false;
  readonly #closing = new AbortController();

  protected abstract readonly template: Template<Context & { refused: Refusals }>;
  /** Undefined once there is nothing left to show. */
  protected abstract context(): Context | undefined;
  protected abstract readonly actions: Actions;
  protected changed?(field: HTMLInputElement): unknown;
  /** Adds any further listeners to `element`. */
  protected listen?(): void;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  open(anchor: HTMLElement): void {
    const page = anchor.ownerDocument;
    this.anchor = anchor;
    this.#goBack = wayBackTo(anchor);
    this.beside = Popover.#shown && !anchor.isConnected ? Popover.#shown.beside : anchor.getBoundingClientRect();
    Popover.#shown?.close();
    Popover.#shown = this;
    const element = (this.element = page.createElement("div"));
    element.className = "blow blow-menu";
    element.popover = "manual";
    element.role = "dialog";
    element.tabIndex = -1;
    element.style.setProperty("--blow-scheme", getComputedStyle(anchor).getPropertyValue("--blow-scheme"));
    page.body.append(element);
    element.showPopover();
    this.#listen(page);
    this.listen?.();
    this.draw();
    (element.querySelector<HTMLElement>("[data-first]:enabled") ?? element).focus();
  }

  close(): void {
    const { element } = this;
    const hadFocus = element.contains(element.ownerDocument.activeElement);
    this.#closing.abort();
    element.remove();
    if (Popover.#shown === this) Popover.#shown = undefined;
    if (hadFocus) this.#goBack();
  }

  protected draw(): void {
    if (this.#closing.signal.aborted) return;
    const { combat } = this.timeline;
    const timeline = game.combats.has(combat.id!) ? timelineOf(combat) : undefined;
    if (timeline) this.timeline = timeline;
    const context = timeline && this.context();
    if (!context) return this.close();
    const { element } = this;
    element.ariaLabel = context.title;
    const html = this.template({ ...context, refused: this.#refused });
    keepingFocus(
      element,
      () => patch(element, html),
      () => [element],
    );
    this.#place();
  }

  /** Sends the commands as one ruling. A refusal is shown beside `field`, and then the popover stays open. */
  protected async rule(field: string | ((refusal: Refusal) => string), commands: Typed[], stay = false): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    const sent = await send(this.timeline.combat, commands, { quiet: true });
    this.#busy = false;
    this.#refused = {};
    if (!sent.ok) this.refuse(typeof field === "string" ? field : field(sent.refusal), words.cause(sent.refusal));
    else if (stay) this.draw();
    else this.close();
  }

  /** The cursor goes to the field of that name, if there is one. */
  protected refuse(field: string, text: string): void {
    this.#refused = { [field]: text };
    this.draw();
    this.element.querySelector<HTMLElement>(`[name="${field}"]`)?.focus();
  }

  protected value(name: string): string {
    return this.element.querySelector<HTMLInputElement>(`[name="${name}"]`)?.value.trim() ?? "";
  }

  #place(): void {
    const { innerWidth, innerHeight } = this.element.ownerDocument.defaultView!;
    Object.assign(
      this.element.style,
      placeBeside(this.element, this.beside, new DOMRect(0, 0, innerWidth, innerHeight)),
    );
  }

  #listen(page: Document): void {
    const { element } = this;
    const { signal } = this.#closing;
    const view = page.defaultView!;
    const redraw = eachFrame(
      () => element,
      () => this.draw(),
    );
    const stop = timelineChanged.listen((combat) => combat === this.timeline.combat && redraw());
    signal.addEventListener("abort", stop);
    // A detached window may reject an AbortSignal from the main one, so its listeners are removed by hand.
    const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => unknown): void => {
      view.addEventListener(type, listener, true);
      signal.addEventListener("abort", () => view.removeEventListener(type, listener, true));
    };
    on("pointerdown", ({ target }) => element.contains(target as Node) || this.close());
    on("pagehide", () => this.close());
    on("resize", () => this.#place());
    on("keydown", (event) => {
      if (event.key !== "Escape") return;
      // Foundry's own Escape would close every window as well.
      event.stopPropagation();
      this.close();
    });
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("change", ({ target }) => {
      void guarded("a ruling failed", () => this.changed?.(target as HTMLInputElement));
    });
    listenForActions(element, this.actions, () => ({}));
  }

  /** Tab and the arrows go round the popover, Enter on a box presses the bright button, and no key reaches Foundry. */
  #key(event: KeyboardEvent): void {
    event.stopPropagation();
    const from = event.target as HTMLElement;
    if (event.key === "Enter" && from.matches(":not(form *)[type=checkbox]"))
      this.element.querySelector<HTMLElement>(".is-primary")?.click();
    const arrow = from.localName === "select" ? undefined : ARROWS[event.key];
    const step = event.key === "Tab" ? (event.shiftKey ? -1 : 1) : arrow;
    if (!step) return;
    event.preventDefault();
    const stops = [...this.element.querySelectorAll<HTMLElement>(":is(button, input, select):enabled")];
    const at = stops.indexOf(from);
    stops.at(at < 0 ? Math.min(0, step) : (at + step) % stops.length)?.focus();
  }
}
