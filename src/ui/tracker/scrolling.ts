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

  constructor(list: HTMLElement) {
    this.#list = list;
    for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      list.addEventListener(type, () => (this.#scrolledAt = performance.now()), { passive: true });
    }
    // A sidebar tab that is out of sight has no size, and cannot be scrolled until it has.
    this.#sizes = new ResizeObserver(() => this.#isReading() || this.reveal());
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

  /** Runs `draw`, and then follows the marker if it has moved. An `urgent` move is followed whatever the user is doing. */
  around(marker: string | undefined, urgent: boolean, draw: () => void): void {
    const follows = marker !== this.#marker && (urgent || !this.#isReading() || this.#isInView());
    this.#marker = marker;
    draw();
    if (follows) this.reveal();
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
