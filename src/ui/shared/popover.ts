import { guarded, send, timelineChanged, timelineOf, words, type Timeline, type Typed } from "../../foundry/index.ts";
import { eachFrame, loadTemplates, markup, patch } from "./draw.ts";

const GAP = 6;
const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
let shown: Popover | undefined;

/**
 * A small dialog beside what was clicked. It lives in the page's top layer, so no redraw of the view beneath touches it,
 * and it follows the fight. One is open at a time.
 */
export abstract class Popover {
  protected timeline: Timeline;
  protected element!: HTMLElement;
  protected anchor!: HTMLElement;
  /** The last refusal, and the `data-do` that met it. */
  #refused: Record<string, string> = {};
  #beside!: DOMRect;
  #busy = false;
  readonly #closing = new AbortController();

  protected abstract readonly templates: readonly [string, ...string[]];
  /** Undefined once there is nothing left to show. */
  protected abstract context(): { title: string } | undefined;
  /** A button with `data-do` was pressed, or Enter in a form that has one. */
  protected abstract act(what: string, button: HTMLButtonElement): unknown;
  protected changed?(field: HTMLInputElement): unknown;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  async open(anchor: HTMLElement): Promise<void> {
    const page = anchor.ownerDocument;
    this.anchor = anchor;
    this.#beside = shown && !anchor.isConnected ? shown.#beside : anchor.getBoundingClientRect();
    await loadTemplates(...this.templates);
    shown?.close();
    shown = this as Popover;
    const element = (this.element = page.createElement("div"));
    element.className = "blow blow-menu";
    element.popover = "manual";
    element.role = "dialog";
    element.tabIndex = -1;
    element.style.setProperty("--blow-scheme", getComputedStyle(anchor).getPropertyValue("--blow-scheme"));
    page.body.append(element);
    element.showPopover();
    this.#listen(page);
    this.draw();
    (element.querySelector<HTMLElement>("[data-first]:enabled") ?? element).focus();
  }

  close(): void {
    const { anchor, element } = this;
    const page = element.ownerDocument;
    const hadFocus = element.contains(page.activeElement);
    this.#closing.abort();
    element.remove();
    if (shown === this) shown = undefined;
    if (hadFocus) (anchor.isConnected ? anchor : page.getElementById(anchor.id))?.focus({ preventScroll: true });
  }

  protected draw(): void {
    if (this.#closing.signal.aborted) return;
    const { combat } = this.timeline;
    const timeline = game.combats.has(combat.id!) ? timelineOf(combat) : undefined;
    if (timeline) this.timeline = timeline;
    const context = timeline && this.context();
    if (!context) return this.close();
    const { element } = this;
    const hadFocus = element.contains(element.ownerDocument.activeElement);
    element.ariaLabel = context.title;
    patch(element, markup(this.templates[0], { ...context, refused: this.#refused }));
    if (hadFocus && !element.contains(element.ownerDocument.activeElement)) element.focus();
    this.#place();
  }

  /** Sends the orders in turn. A refusal is shown beside `field`, and then the popover stays open. */
  protected async rule(field: string, orders: readonly Typed[], stay = false): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    this.#refused = {};
    for (const order of orders) {
      const outcome = await send(this.timeline.combat, order, { quiet: true });
      if (outcome.ok) continue;
      this.#refused = { [field]: words.cause(outcome.refusal) };
      break;
    }
    this.#busy = false;
    if (stay || field in this.#refused) this.draw();
    else this.close();
  }

  protected refuse(field: string, text: string): void {
    this.#refused = { [field]: text };
    this.draw();
  }

  protected value(name: string): string {
    return this.element.querySelector<HTMLInputElement>(`[name="${name}"]`)?.value.trim() ?? "";
  }

  /** Below the anchor, or else above, or else beside it, and always within the window. */
  #place(): void {
    const { element } = this;
    const { innerWidth, innerHeight } = element.ownerDocument.defaultView!;
    const { offsetWidth: width, offsetHeight: height } = element;
    const { left, right, top, bottom } = this.#beside;
    const aside = left > width + GAP ? left - width - GAP : right + GAP;
    const [x, y] =
      bottom + height + 2 * GAP <= innerHeight
        ? [left, bottom + GAP]
        : top >= height + 2 * GAP
          ? [left, top - height - GAP]
          : [aside, top];
    element.style.left = `${Math.max(GAP, Math.min(x, innerWidth - width - GAP))}px`;
    element.style.top = `${Math.max(GAP, Math.min(y, innerHeight - height - GAP))}px`;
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
    // The signal is this page's, which a detached window may not take.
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
    element.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest<HTMLButtonElement>("button[data-do]");
      if (button) void guarded("a ruling failed", () => this.act(button.dataset.do!, button));
    });
  }

  /** Tab and the arrows go round the popover, and no key in it reaches Foundry's bindings. */
  #key(event: KeyboardEvent): void {
    event.stopPropagation();
    const from = event.target as HTMLElement;
    const arrow = from.localName === "select" ? undefined : ARROWS[event.key];
    const step = event.key === "Tab" ? (event.shiftKey ? -1 : 1) : arrow;
    if (!step) return;
    event.preventDefault();
    const stops = [...this.element.querySelectorAll<HTMLElement>(":is(button, input, select):enabled")];
    const at = stops.indexOf(from);
    stops.at(at < 0 ? Math.min(0, step) : (at + step) % stops.length)?.focus();
  }
}
