// What stands at each time on the chart: its numbers, and the names beside those in play.
import { findIn, nameParts } from "../../util/index.ts";
import { isPulse, stacksOf, type EventView, type Time } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { hadEffect, isCasting, markOf, stateOf, type Drawing, type Mark } from "../round/index.ts";
import { shapeOf, stackName } from "../shared/index.ts";
import type { Measure } from "./measure.ts";

/** The context of `templates/chart/chip.hbs`. */
type Chip = Mark &
  Record<"stem" | "detail" | "state" | "shape", string> &
  Partial<Record<"tail" | "total", string>> &
  Partial<Record<"secret" | "magic" | "lands" | "result" | "effective" | "mine", boolean>> & { number?: number };

export interface Item {
  width: number;
  /** A heading, a run of numbers that nobody has, or a creature's event. */
  title?: string;
  numbers?: string;
  chip?: Chip;
  /** For the GM, on numbers still to come: the time at which an event can be added. */
  add?: { time: Time; label: string };
}

/** The fixed parts of a chip, as in `styles/chart.css`. */
const CHIP = { badge: 24, gap: 5, end: 8, icon: 15 };

/** These share a button in their row. One that the GM has moved gets a chip at its own time. */
export const isRegularPulse = (event: EventView): boolean => isPulse(event) && !event.byHand;

export function initiativeOf({ why }: EventView): Record<string, string | number> | undefined {
  return why?.notes?.find(([key]) => key === "initiative")?.[1];
}

function detailOf({ page, now }: Drawing, event: EventView): string {
  const result = words.result(event);
  if (result) return result;
  if (event.who === null) return event.every ? words.timedDeed(event, page.rules) : "";
  if (event.state === "held") return say("BLOW.board.state.held");
  if (now && event.state === "now" && event.targetOut) return say("BLOW.board.targetOut");
  if (event.kind === "blow") return "";
  const lasts = event.kind === "begin" ? page.events.find(({ begin }) => begin === event.id)?.lasts : undefined;
  const deed = words.deed(event);
  return lasts ? say("BLOW.chart.timed", { deed, time: words.span(lasts, page.rules) }) : deed;
}

export function chipOf(drawing: Drawing, measure: Measure, stack: readonly EventView[], number?: number): Item {
  const { view } = drawing.timeline;
  const event = stack.find(({ state }) => state === "now") ?? stack[0]!;
  const creature = findIn(view.creatures, event.who);
  const single = nameParts(words.who(event, view.creatures));
  const { stem, tail } =
    stack.length > 1 ? { stem: stackName(creature)!, tail: say("BLOW.strip.times", { count: stack.length }) } : single;
  const initiative = initiativeOf(event)?.total;
  // In brackets, so that it is not taken for the number in "Goblin 4".
  const total = initiative === undefined ? undefined : `(${initiative})`;
  const detail = detailOf(drawing, event);
  const secret = event.secret ?? creature?.hidden;
  const widths = [
    measure(stem, "name"),
    tail && measure(tail, "name"),
    total && measure(total, "detail"),
    detail && measure(detail, "detail"),
    secret && CHIP.icon,
    event.mine && CHIP.icon,
  ];
  const chip = {
    ...markOf(drawing, stack, [number, stem, tail, total, detail]),
    ...{ stem, tail, number, detail, secret, total },
    state: stateOf(drawing, event),
    shape: shapeOf(view, event.who),
    magic: isCasting(event),
    lands: event.kind === "effect",
    result: !!words.result(event),
    effective: hadEffect(event),
    mine: event.mine,
  };
  return {
    chip,
    width: widths.reduce<number>((all, width) => (width ? all + CHIP.gap + width : all), CHIP.badge + CHIP.end),
  };
}

/** Like creatures share a chip until one of them has something of its own to show. */
function stacksAt({ timeline }: Drawing, events: readonly EventView[]): EventView[][] {
  const runs: EventView[][] = [];
  const likeness = (event: EventView): string =>
    JSON.stringify([event.moment, event.state, event.of, event.secret, words.result(event)]);
  for (const event of events) {
    const run = runs.at(-1);
    if (run && likeness(run[0]!) === likeness(event)) run.push(event);
    else runs.push([event]);
  }
  return runs.flatMap((run) => stacksOf(run, timeline.view.creatures));
}

export interface ClusterFacts {
  time: Time;
  numbers: readonly number[];
  events: readonly EventView[];
  /** Whether the GM can add an event here. */
  open: boolean;
}

/** What takes effect before the blows, then the numbers from the lowest with their names, then any other blow. */
export function itemsAt(drawing: Drawing, measure: Measure, { time, numbers, events, open }: ClusterFacts): Item[] {
  const stacks = stacksAt(drawing, events);
  const chip = (stack: EventView[], number?: number): Item => chipOf(drawing, measure, stack, number);
  if (time === "0") {
    const title = say("BLOW.chart.initiative");
    return [{ title, width: measure(title, "name") + 18 }, ...stacks.map((stack) => chip(stack, stack[0]!.of))];
  }

  const isFirst = ([event]: EventView[]): boolean => event!.kind === "effect" || event!.kind === "move";
  const numberOf = (stack: EventView[]): number | undefined =>
    isFirst(stack) ? undefined : numbers.find((number) => number === stack[0]!.of);
  const items = stacks.filter(isFirst).map((stack) => chip(stack));
  let unused: number[] = [];
  const closeRun = (): void => {
    if (!unused.length) return;
    const text = unused.join(", ");
    const at = words.time({ time, round: drawing.page.number }, drawing.page.rules);
    const add = open ? { time, label: say("BLOW.chart.spot", { numbers: text, time: at }) } : undefined;
    items.push({ numbers: text, add, width: measure(text, "detail") + 2 });
    unused = [];
  };
  for (const number of numbers) {
    const named = stacks.filter((stack) => numberOf(stack) === number);
    if (named.length) closeRun();
    else unused.push(number);
    items.push(...named.map((stack) => chip(stack, number)));
  }
  closeRun();
  return [...items, ...stacks.filter((stack) => !isFirst(stack) && !numberOf(stack)).map((stack) => chip(stack))];
}
