// Chooses the rows to draw: a bounded run around the marker, however big the fight.
import { momentsFrom, stacksOf, type EventView, type FightView } from "../../engine/index.ts";
import { withRunsFolded, type Listed } from "./runs.ts";

/** How far the user has asked to see, in rows, and the events of the stacks that they have opened. */
export interface DrawnRange {
  earlier: number;
  later: number;
  idle: number;
  opened: Set<string>;
}

export const MORE_ROWS = 40;
export const defaultRange = (): DrawnRange => ({ earlier: 12, later: 20, idle: 8, opened: new Set() });

export interface Entry {
  key: string;
  /** One event, or a stack. */
  events: Listed[];
  open?: boolean;
  /** It is listed under its opened stack. */
  member?: boolean;
  /** Its place among the rows of a moment that has several stacks. */
  bracket?: "first" | "middle" | "last";
}

function entriesOf(moment: EventView[], { creatures }: FightView, opened: ReadonlySet<string>): Entry[] {
  const stacks = stacksOf(moment, creatures);
  const entries = stacks.flatMap((events): Entry[] => {
    const { id } = events[0]!;
    if (events.length === 1) return [{ key: id, events }];
    const open = events.some((event) => opened.has(event.id));
    const members = open ? events.map((event) => ({ key: event.id, events: [event], member: true })) : [];
    return [{ key: `stack ${id}`, events, open }, ...members];
  });
  if (stacks.length < 2) return entries;
  const last = entries.length - 1;
  return entries.map((entry, i) => ({ ...entry, bracket: i === 0 ? "first" : i === last ? "last" : "middle" }));
}

export function entriesInRange(
  view: FightView,
  drawnRange: DrawnRange,
): { entries: Entry[]; earlier: boolean; later: boolean } {
  const { events, position } = withRunsFolded(view);
  const from = Math.min(position, events.length - 1);
  const [onwards, backwards] = [momentsFrom(events, from), momentsFrom(events, from, -1)];
  backwards.next();
  const entries = entriesOf(onwards.next().value ?? [], view, drawnRange.opened);
  let marker = Math.max(
    0,
    entries.findLastIndex((entry) => entry.events.includes(events[from]!)),
  );
  for (const moment of backwards) {
    if (marker > drawnRange.earlier) break;
    const more = entriesOf(moment, view, drawnRange.opened);
    entries.unshift(...more);
    marker += more.length;
  }
  const end = marker + drawnRange.later + 1;
  for (const moment of onwards) {
    if (entries.length > end) break;
    entries.push(...entriesOf(moment, view, drawnRange.opened));
  }
  const start = Math.max(0, marker - drawnRange.earlier);
  return { entries: entries.slice(start, end), earlier: start > 0, later: entries.length > end };
}
