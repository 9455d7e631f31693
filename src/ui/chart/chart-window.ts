import { say, words } from "../../foundry/index.ts";
import { RoundWindow, type Drawing, type Duellists, type Sheet } from "../round/index.ts";
import { opener, patchList, portraitOf, setState, showWindow, template } from "../shared/index.ts";
import { listenForAdding } from "./add-by-click.ts";
import { chartLayouts, chartOf } from "./chart.ts";
import { initiativeOf } from "./items.ts";
import { measureIn, type Measure } from "./measure.ts";

/** The toolbar has room for a duel's numbers. A larger fight has the legend there. */
const DUEL = 2;

function duelOf({ timeline, page }: Drawing): Duellists | undefined {
  const { creatures } = timeline.view;
  if (creatures.length > DUEL) return undefined;
  return creatures.flatMap(({ id }) => {
    const first = page.events.find((event) => event.who === id && initiativeOf(event));
    if (!first) return [];
    const blows = first.of === 1 ? say("BLOW.chart.blow") : say("BLOW.chart.blows", { count: first.of ?? 1 });
    const stats = say("BLOW.chart.stats", { ...initiativeOf(first), blows });
    return { name: words.who(first, creatures), portrait: portraitOf(timeline, id), stats };
  });
}

/** The multiplexor chart: a row for each second, to scale. */
class ChartWindow extends RoundWindow {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: ["blow-round-window", "blow-chart-window"],
    window: { title: "BLOW.chart.title", icon: "fa-solid fa-stopwatch", resizable: true },
    position: { width: 1140, height: 750 },
  };

  protected override readonly template = template<{ scope: string }>("chart/window");
  protected override readonly lines = "x";

  #width = 0;
  #watch?: { page: Document; sizes: ResizeObserver; measure: Measure };

  /** Sizes and fonts belong to one browser window, and the chart can be moved to another. */
  #watching(): Measure {
    const round = this.slot("round");
    const page = round.ownerDocument;
    if (this.#watch?.page === page) return this.#watch.measure;
    this.#watch?.sizes.disconnect();
    const sizes = new page.defaultView!.ResizeObserver(() => {
      const moved = round.ownerDocument !== page;
      if (!moved && round.clientWidth === this.#width) return;
      this.#width = round.clientWidth;
      this.redraw();
    });
    sizes.observe(round);
    const watch = (this.#watch = { page, sizes, measure: measureIn(round) });
    void page.fonts.ready.then(() => {
      if (this.#watch !== watch) return;
      watch.measure = measureIn(round);
      this.redraw();
    });
    return watch.measure;
  }

  protected override readonly duellists = duelOf;

  protected override drawRound(drawing: Drawing): void {
    const { style, parts } = chartOf(drawing, this.#watching(), this.#width || Number(this.position.width) || 0);
    setState(this.slot("chart"), { style });
    patchList(this.slot("chart"), parts);
  }

  protected override sheets(drawing: Drawing, blank: boolean): Sheet[] {
    return [chartLayouts(drawing, this.#watching(), blank)];
  }

  protected override hint(): string {
    return say("BLOW.board.hintRule");
  }

  protected override listen(round: HTMLElement): void {
    listenForAdding(round, this.slot("pointer"), () => this.drawing);
  }

  protected override _onClose(options: foundry.applications.api.ApplicationV2.RenderOptions): void {
    super._onClose(options);
    this.#watch?.sizes.disconnect();
    this.#watch = undefined;
  }
}

export const openChart = opener((timeline) =>
  showWindow(`blow-chart-${timeline.combat.id}`, (options) => new ChartWindow(timeline, options)),
);
