/** How long automatic scrolling pauses after the user scrolls, in milliseconds. */
const PAUSE_AFTER_SCROLL = 15_000;
/** Pixels kept under the current row, so that the next one shows too. */
const MARGIN_BELOW = 72;

/** Keeps the current row in view as the marker moves, unless the user has just scrolled away from it. */
export class AutoScroll {
  readonly #list: HTMLElement;
  readonly #sizes: ResizeObserver;
  #marker?: string;
  #scrolledAt = -Infinity;
  /** What the next layout calls for: following the marker, and perhaps from the top of a new round. */
  #due?: "follow" | "restart";

  constructor(list: HTMLElement) {
    this.#list = list;
    for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      list.addEventListener(type, () => (this.#scrolledAt = performance.now()), { passive: true });
    }
    // A sidebar tab that is out of sight has no size, and cannot be scrolled until it has.
    this.#sizes = new ResizeObserver(() => {
      if (this.#due === "restart") list.scrollTop = 0;
      if (this.#due || !this.#isReading()) this.reveal();
      this.#due = undefined;
    });
    this.#sizes.observe(list);
  }

  stop(): void {
    this.#sizes.disconnect();
  }

  #isReading(): boolean {
    return performance.now() - this.#scrolledAt < PAUSE_AFTER_SCROLL;
  }

  #edges(): { row: DOMRect; list: DOMRect } | undefined {
    const row = [...this.#list.querySelectorAll("[aria-current]")].at(-1);
    return row && { row: row.getBoundingClientRect(), list: this.#list.getBoundingClientRect() };
  }

  #isInView(): boolean {
    const edges = this.#edges();
    return !edges || (edges.row.bottom > edges.list.top && edges.row.top < edges.list.bottom);
  }

  /** Call before drawing. Follows the marker if it has moved, and an `urgent` move whatever the user is doing. */
  follow(marker: string | undefined, { urgent, turned }: { urgent: boolean; turned: boolean }): void {
    const follows = marker !== this.#marker && (urgent || !this.#isReading() || this.#isInView());
    this.#marker = marker;
    if (!follows && !turned) return;
    this.#due = turned ? "restart" : (this.#due ?? "follow");
    // Observing anew calls back after this frame's layout, so that measuring the row forces none.
    this.#sizes.unobserve(this.#list);
    this.#sizes.observe(this.#list);
  }

  reveal(): void {
    const edges = this.#edges();
    if (!edges) return;
    const { row, list } = edges;
    const above = row.top - list.top - 28;
    const below = row.bottom + MARGIN_BELOW - list.bottom;
    if (above < 0 || below > 0) this.#list.scrollTop += Math.min(above, Math.max(below, above - list.height / 4));
  }
}
