// The round by time. Each row is drawn once for its stack, and a step only changes its state.
import type { EventView, FightView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { idsOf } from "../../util/index.ts";
import { creaturesIn, drawnFrom, patchFrom, patchList, template, timeHeading, type ListItem } from "../shared/index.ts";
import { entriesInRange, type DrawnRange, type Entry } from "./drawn-range.ts";
import { eventRow, idleRow, type Row } from "./row.ts";
import { spansOf, type SpanPart } from "./spans.ts";

/** By a row's key: its events, and its creatures. */
export type RowSubjects = Map<string, { events: string[]; who: string[] }>;

interface Frame {
  /** Makes element ids unique, since the popout shows the same. */
  scope: string;
  more: Record<"earlier" | "later" | "idle", boolean>;
  idle: boolean;
  /** Times are figures with a unit, which capitals would spoil. */
  exact: boolean;
  /** Room is left at the right for so many castings. */
  lanes: number;
  /** What to say when nothing is left to play. */
  ending?: string;
}

interface Heading {
  key: string;
  text: string;
  carried?: boolean;
  now?: boolean;
}

const FRAME = template<Frame>("tracker/round");
const ROW = template<Row & { spans?: SpanPart[] }>("tracker/row");
const HEADING = template<Heading & { spans: SpanPart[] }>("tracker/heading");

/** The headings that come between two rows. */
function headings(view: FightView, before: Entry | undefined, { key, events }: Entry): Heading[] {
  const [event, last, now] = [events[0]!, before?.events[0], view.now[0]];
  const lines: Heading[] = [];
  if (event.round !== (last?.round ?? view.page.number)) {
    const text = say("BLOW.tracker.carries", { round: words.round(event.round) });
    lines.push({ key: `into ${event.round}`, text, carried: true });
  }
  if (event.round !== last?.round || event.at !== last.at || event.until !== last.until)
    lines.push({
      key: `at ${key}`,
      text: timeHeading(view, event),
      now: event.round === now?.round && event.at === now.at,
    });
  return lines;
}

function endingOf({ now, page, gm }: FightView): string | undefined {
  if (now.length > 0) return undefined;
  const state = say(page.events.length > 0 ? "BLOW.tracker.roundOver" : "BLOW.tracker.empty");
  return gm ? `${state} ${say("BLOW.tracker.goOn")}` : state;
}

const firstOf = (line: Heading | Entry): EventView | undefined =>
  "events" in line && !line.open ? line.events[0] : undefined;

interface Shown extends Pick<Frame, "scope"> {
  drawnRange: DrawnRange;
  /** It changes whenever something outside the fight may have changed a row. */
  looks: number;
}

export function drawList(
  body: HTMLElement,
  timeline: Timeline,
  { scope, drawnRange: range, looks }: Shown,
): RowSubjects {
  const { view } = timeline;
  const { page, creatures } = view;
  const { entries, earlier, later } = entriesInRange(view, range);
  const lines = entries.flatMap((entry, i) => [...headings(view, entries[i - 1], entry), entry]);
  const allSpans = spansOf(lines.map(firstOf), later);
  const subjects: RowSubjects = new Map();

  const items = lines.map((line, i): ListItem => {
    const { key } = line;
    const spans = allSpans[i]!;
    if (!("events" in line)) {
      const state = { "data-state": !!line.now && "now" };
      return { key, from: [line.text, ...spans], html: () => HEADING({ ...line, spans }), state };
    }
    const { events, open, bracket, member } = line;
    subjects.set(key, { events: idsOf(events), who: creaturesIn(events) });
    const state = open && line.state === "now" ? "coming" : line.state;
    return {
      key,
      from: [looks, creatures, page.dice, open, member, bracket, ...spans, ...events.map(drawnFrom)],
      html: () => ROW({ ...eventRow(timeline, line), spans }),
      state: {
        "data-state": state,
        "data-yours": events[0]!.id === view.you?.event.id,
        "aria-current": state === "now" && "step",
      },
    };
  });

  const busy = new Set(page.events.map(({ who, round }) => round === page.number && who));
  const idle = creatures.filter(({ id, left }) => !left && !busy.has(id));
  const idleItems = idle.slice(0, range.idle).map((creature): ListItem => {
    const key = `idle ${creature.id}`;
    subjects.set(key, { events: [], who: [creature.id] });
    return { key, from: [looks, creatures], html: () => ROW(idleRow(timeline, key, creature)) };
  });

  const frame: Frame = {
    scope,
    more: { earlier, later, idle: idle.length > range.idle },
    idle: idle.length > 0,
    exact: !!page.rules.clock.continuous,
    lanes: Math.max(0, ...allSpans.map(({ length }) => length)),
    ending: endingOf(view),
  };
  patchFrom(body, [JSON.stringify(frame)], () => FRAME(frame));
  const [round, rest] = body.querySelectorAll("[data-list]");
  patchList(round!, items);
  if (rest) patchList(rest, idleItems);
  return subjects;
}
