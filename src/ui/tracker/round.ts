// The round by time: the context of `templates/tracker/round.hbs`.
import { range } from "../../util/index.ts";
import { capital, mayBeNext, type EventView, type FightView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { chipsFor, type Chip } from "../conditions/index.ts";
import { entriesInRange, type DrawnRange, type Entry } from "./drawn-range.ts";
import { eventRow, idleRow, type Row } from "./row.ts";
import type { Listed } from "./runs.ts";
import { spansOf, type SpanPart } from "./spans.ts";

/** By a row's key: its events, and its creatures. */
export type RowSubjects = Map<string, { events: string[]; who: string[] }>;

export interface Line {
  id: string;
  /** A row, or else a heading. */
  row?: Row;
  heading?: string;
  kind?: "time" | "now" | "carried";
  event?: EventView;
  spans?: SpanPart[];
}

export interface RoundContext {
  lines: Line[];
  idle: Line[];
  more: { earlier: boolean; later: boolean; idle: boolean };
  /** Times are figures with a unit, which capitals would spoil. */
  exact: boolean;
  /** What to say when nothing is left to play. */
  ending?: string;
  /** The conditions that are on nobody. */
  conditions: Chip[];
  subjects: RowSubjects;
}

/** The headings that come between two events. */
function headings(view: FightView, before: Listed | undefined, event: Listed): Omit<Line, "id">[] {
  const { number, rules } = view.page;
  const [now] = view.now;
  const lines: Omit<Line, "id">[] = [];
  if (event.round !== (before?.round ?? number)) {
    lines.push({ kind: "carried", heading: say("BLOW.tracker.carries", { round: words.round(event.round) }) });
  }
  if (event.round !== before?.round || event.at !== before.at || event.until !== before.until) {
    const isNow = event.round === now?.round && event.at === now.at;
    const seconds = event.until && say("BLOW.ruling.seconds", { first: event.time, last: event.until });
    lines.push({ kind: isNow ? "now" : "time", heading: capital(seconds ?? words.time(event, rules)) });
  }
  return lines;
}

function nextOf(entries: readonly Entry[], view: FightView): Entry | undefined {
  const waits = (event: EventView): boolean => event.state === "coming" && mayBeNext(view.page, event);
  return entries.find(
    ({ events, open }) => !open && events.some(waits) && !events.some(({ state }) => state === "now"),
  );
}

/** Gives all rows of one moment the same indent, and puts "same moment" on the first of them that has no other tag. */
function finishBrackets(lines: readonly Line[]): void {
  const brackets: Line[][] = [];
  for (const line of lines) {
    if (!line.row?.bracket) continue;
    if (line.row.bracket === "first" || brackets.length === 0) brackets.push([]);
    brackets.at(-1)!.push(line);
  }
  for (const bracket of brackets) {
    const lanes = Math.max(...bracket.map(({ spans = [] }) => spans.length));
    for (const line of bracket) line.spans = range(lanes).map((lane) => line.spans?.[lane] ?? "none");
    const untagged = bracket
      .map(({ row }) => row!)
      .find((row) => !(row.past || row.now || row.next || row.you || row.held || row.result));
    if (untagged) untagged.sameMoment = true;
  }
}

function endingOf({ now, page, gm }: FightView): string | undefined {
  if (now.length > 0) return undefined;
  const state = say(page.events.length > 0 ? "BLOW.tracker.roundOver" : "BLOW.tracker.empty");
  return gm ? `${state} ${say("BLOW.tracker.goOn")}` : state;
}

export function roundOf(timeline: Timeline, scope: string, drawnRange: DrawnRange): RoundContext {
  const { view } = timeline;
  const { entries, earlier, later } = entriesInRange(view, drawnRange);
  const subjects: RowSubjects = new Map();
  const idOf = (key: string): string => `${scope}-${encodeURIComponent(key)}`;
  const next = nextOf(entries, view);
  const lineOf = (entry: Entry): Line => {
    const { key, events } = entry;
    subjects.set(key, {
      events: events.map(({ id }) => id),
      who: [...new Set(events.flatMap(({ who }) => who ?? []))],
    });
    const row = eventRow(timeline, entry, entry === next);
    return { id: idOf(key), row, event: entry.open ? undefined : events[0] };
  };

  const lines = entries.flatMap((entry, i): Line[] => {
    const event = entry.events[0]!;
    const above = headings(view, entries[i - 1]?.events[0], event);
    const idFor = (kind?: string): string => idOf(kind === "carried" ? `into ${event.round}` : `at ${entry.key}`);
    return [...above.map((line) => ({ ...line, id: idFor(line.kind) })), lineOf(entry)];
  });
  const spans = spansOf(
    lines.map(({ event }) => event),
    later,
  );
  lines.forEach((line, i) => (line.spans = spans[i]));
  finishBrackets(lines);

  const busy = new Set<string | null>();
  for (const { who, round } of view.page.events) if (round === view.page.number) busy.add(who);
  const idle = view.creatures.filter(({ id, left }) => !left && !busy.has(id));
  return {
    lines: lines.map(({ event: _event, ...line }) => line),
    idle: idle.slice(0, drawnRange.idle).map((creature) => {
      const { id } = creature;
      const key = `idle ${id}`;
      subjects.set(key, { events: [], who: [id] });
      return { id: idOf(key), row: idleRow(timeline, key, creature) };
    }),
    more: { earlier, later, idle: idle.length > drawnRange.idle },
    exact: !!view.page.rules.clock.continuous,
    ending: endingOf(view),
    conditions: chipsFor(timeline, [null]),
    subjects,
  };
}
