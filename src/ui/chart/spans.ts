// Castings and conditions, drawn down the chart's left edge over the seconds that they last.
import { findIn } from "../../util/index.ts";
import type { EventState, Page, PlaceView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { bearersOf, conditionsOfPage, groupAlike, spanText } from "../conditions/index.ts";
import type { Drawing } from "../round/index.ts";
import { laySpans } from "../shared/index.ts";

/** An entry of the context of `templates/chart/spans.hbs`. */
export interface Span {
  /** Its first and last second in this round. */
  first: number;
  last: number;
  /** It began in an earlier round, or ends in a later one. */
  earlier: boolean;
  later: boolean;
  rows: string;
  label: string;
  /** The states of the dots at its two ends. */
  begin: EventState;
  state: EventState;
}

/** Without an `until` in this round, it runs off the foot of the chart. */
function extentOf(page: Page, from: PlaceView, until: PlaceView | undefined) {
  const [earlier, later] = [from.round < page.number, until?.round !== page.number];
  const [first, last] = [earlier ? 0 : Math.floor(from.at), later ? page.length - 1 : Math.floor(until!.at)];
  return { first, last, earlier, later, rows: `${first + 2} / ${last + 3}` };
}

function castingSpans({ page, timeline }: Drawing): Span[] {
  return page.events.flatMap((event) => {
    const { from, state, lasts = "0" } = event;
    if (event.kind !== "effect" || !from || from.round > page.number) return [];
    const who = findIn(timeline.view.creatures, event.who)?.name ?? "";
    const label = say("BLOW.chart.span", { who, what: words.what(event), time: words.span(lasts, page.rules) });
    return { ...extentOf(page, from, event), label, state, begin: findIn(page.events, event.begin)?.state ?? "played" };
  });
}

function conditionSpans({ page, timeline }: Drawing): Span[] {
  return groupAlike(conditionsOfPage(timeline, page)).map((like) => {
    const { from, until, ended } = like[0]!;
    const [what, who] = [spanText(page, like[0]!), bearersOf(timeline.view, like)];
    const label = words.conditionOn(what, who);
    return { ...extentOf(page, from, until), label, begin: "played", state: ended ? "played" : "coming" };
  });
}

export const spansOf = (drawing: Drawing): (Span & { track: number })[] =>
  laySpans([...castingSpans(drawing), ...conditionSpans(drawing)]);
