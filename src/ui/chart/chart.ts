// The whole chart, in parts: for the window, and for paper.
import { findIn, groupBy, memoize, range } from "../../util/index.ts";
import { approx, isIn, type EventView, type Page, type RulesView, type Time } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { markOf, markupOf, PAPER, part, stateOf, type Drawing, type PaperLayout } from "../round/index.ts";
import { template, type ListItem } from "../shared/index.ts";
import { chipOf, isRegularPulse, itemsAt } from "./items.ts";
import { layRow, numbersByTime } from "./layout.ts";
import type { Measure } from "./measure.ts";
import { spansOf } from "./spans.ts";

/** Widths in pixels: the seconds, one timed span and all of them, the pulses, the right margin, and the least for a row. */
const WIDTH = { seconds: 44, span: 24, spans: 120, pulse: 34, margin: 10, least: 440 };

export interface Chart {
  /** The sizes of its grid, as CSS variables. */
  style: string;
  parts: ListItem[];
}

const HEAD = template<{ none: true } | { tenths: { label: string; left: number }[] }>("chart/head");
const ROW = template<ReturnType<typeof rowContext>>("chart/row");
const SPANS = template<{ spans: ReturnType<typeof spansOf>; narrow: boolean }>("chart/spans");
const FOOT = template<ReturnType<typeof footContext>>("chart/foot");
const ON_PAPER = template<Record<keyof Chart, string>>("chart/paper");

type Numbers = Map<Time, number[]>;

/** The numbers in each second. Cached by the rules, so that a row is not drawn again until the numbers in play change. */
const numbersCache = memoize((_rules: RulesView) => new Map<string, Numbers[]>());

function numbersByRow({ length, events, rules }: Page): Numbers[] {
  const inPlay = new Set(events.map(({ of = 1 }) => of));
  const [cache, key] = [numbersCache(rules), [length, ...[...inPlay].sort()].join()];
  if (!cache.has(key)) {
    const rows = groupBy(numbersByTime(length, inPlay), ([time]) => Math.floor(approx(time)));
    cache.set(
      key,
      range(length).map((second) => new Map(rows.get(second))),
    );
  }
  return cache.get(key)!;
}

/** Whether the GM can add an event at this many seconds into the round. */
export function isOpen({ ruling, now, timeline }: Drawing, at: number): boolean {
  return ruling && (now ? at > now.at : timeline.view.phase !== "play");
}

function moversOf({ timeline }: Drawing, pulses: readonly EventView[]): string {
  const byCreature = new Map(pulses.map((pulse) => [pulse.who, pulse]));
  const mover = (pulse: EventView): string =>
    say("BLOW.chart.mover", { name: words.who(pulse, timeline.view.creatures), feet: pulse.feet! });
  return [...byCreature.values()].map(mover).join(", ");
}

function pulseOf(drawing: Drawing, pulses: readonly EventView[]) {
  const able = pulses.filter(({ state }) => state !== "lost");
  const [first] = able;
  if (!first) return undefined;
  const time = words.time(first, drawing.page.rules);
  const state = stateOf(drawing, first);
  const said = { time, who: moversOf(drawing, able), state: say(`BLOW.board.state.${state}`) };
  return { ...markOf(drawing, able), state, spoken: say("BLOW.chart.pulse", said) };
}

interface Row {
  second: number;
  numbers: Numbers;
  events: readonly EventView[];
  freeWidth: number;
}

function rowContext(drawing: Drawing, measure: Measure, { second, numbers, events, freeWidth }: Row) {
  const { now } = drawing;
  // Those who may move are named in the row while it is their moment.
  const named = events.filter((event) => !isRegularPulse(event) || (now && event.state === "now"));
  const byTime = groupBy(named, ({ time }) => time);
  const times = new Set([...(second === 0 ? ["0"] : []), ...numbers.keys(), ...byTime.keys()]);
  const clusters = [...times]
    .sort((a, b) => approx(a) - approx(b))
    .map((time) => {
      const facts = { time, numbers: numbers.get(time) ?? [], events: byTime.get(time) ?? [] };
      const items = itemsAt(drawing, measure, { ...facts, open: isOpen(drawing, approx(time)) });
      return { x: (approx(time) - second) * freeWidth, items };
    });
  const pulse = pulseOf(drawing, events.filter(isRegularPulse));
  return {
    ...layRow(clusters, freeWidth),
    second,
    row: second + 2,
    fifth: second % 5 === 4,
    isNow: now && Math.floor(now.at) === second,
    // While a pulse is current its chips use the events' ids, so its own button needs another.
    pulse: pulse && { ...pulse, id: `${drawing.scope}-pulse-${second}` },
  };
}

function footContext(drawing: Drawing, measure: Measure, carried: EventView[], pulses: EventView[]) {
  const { page } = drawing;
  return {
    row: page.length + 2,
    movers: pulses.length > 0 && say("BLOW.chart.movers", { who: moversOf(drawing, pulses) }),
    carried: carried.map((event) => ({
      ...chipOf(drawing, measure, [event]),
      when: words.time(event, page.rules, page.number),
    })),
  };
}

export function chartOf(drawing: Drawing, measure: Measure, width: number): Chart {
  const { page, timeline, now } = drawing;
  if (!page.rules.clock.continuous)
    return { style: "display: block", parts: [part("none", [], () => HEAD({ none: true }))] };

  const spans = spansOf(drawing);
  const tracks = Math.max(0, ...spans.map(({ track }) => track + 1));
  const gutter = Math.min(WIDTH.spans, tracks * WIDTH.span);
  const freeWidth = Math.max(WIDTH.least, Math.floor(width) - WIDTH.seconds - gutter - WIDTH.pulse - WIDTH.margin);
  const numbers = numbersByRow(page);
  const rows = groupBy(page.events, ({ round, at }) => (round > page.number ? -1 : Math.floor(at)));
  const carried = rows.get(-1) ?? [];
  const isOver = page.number !== timeline.view.page.number;
  const moves = (event: EventView): boolean => isOver || isIn(findIn(timeline.view.creatures, event.who)!);
  const pulses = page.events.filter((event) => isRegularPulse(event) && !event.lost && moves(event));
  const commonInputs = [measure, freeWidth, page.number, page.rules, timeline.view.creatures, timeline.view.sides];
  const spansContext = { spans, narrow: tracks * WIDTH.span > gutter };
  const tenths = range(9, 1).map((tenth) => ({ label: `.${tenth}`, left: tenth * 10 }));
  return {
    style: `--gutter: ${gutter}px; --tracks: ${tracks}; --width: ${freeWidth}px; --seconds: ${page.length}`,
    parts: [
      part("head", [], () => HEAD({ tenths })),
      ...numbers.map((own, second): ListItem => {
        const events = rows.get(second) ?? [];
        const marker = now && Math.floor(now.at) === second ? now.at : undefined;
        return part(
          `second ${second}`,
          [...commonInputs, own, marker, isOpen(drawing, second), isOpen(drawing, second + 1), ...events],
          () => ROW(rowContext(drawing, measure, { second, numbers: own, events, freeWidth })),
        );
      }),
      part("spans", [JSON.stringify(spansContext)], () => SPANS(spansContext)),
      part("foot", [...commonInputs, ...carried, ...new Set(pulses.map(({ who, feet }) => `${feet} ${who}`))], () =>
        FOOT(footContext(drawing, measure, carried, pulses)),
      ),
    ],
  };
}

/** Ways to lay the chart on paper. A crowded one needs fewer lanes if it is drawn wide and then scaled down. */
export function chartLayouts(drawing: Drawing, measure: Measure, blank: boolean): PaperLayout[] {
  const page = blank ? { ...drawing.page, events: [], conditions: [] } : drawing.page;
  return [false, true].flatMap((upright) =>
    [1, 1.2, 1.45, 1.8, 2.4, 3.2].map((times) => {
      const width = Math.round(times * (upright ? PAPER.short : PAPER.long));
      const { style, parts } = chartOf({ ...drawing, page }, measure, width - 4);
      return { html: ON_PAPER({ style, parts: markupOf(parts) }), width, upright };
    }),
  );
}
