// Chooses the rows to draw: a bounded run around the marker, however big the fight.
import { stacksIn, type FightView, type Stack } from "../../engine/index.ts";
import { rangeAround } from "../shared/index.ts";

/** How far the user has asked to see, in rows, and the events of the stacks that they have opened. */
export interface DrawnRange {
  earlier: number;
  later: number;
  idle: number;
  opened: Set<string>;
}

export const MORE_ROWS = 40;
export const defaultRange = (): DrawnRange => ({ earlier: 8, later: 14, idle: 8, opened: new Set() });

export interface Entry extends Stack {
  open?: boolean;
  /** It is listed under its opened stack. */
  member?: boolean;
}

function entriesOf(stack: Stack, opened: ReadonlySet<string>): Entry[] {
  const { events, bracket } = stack;
  if (events.length === 1 || !events.some(({ id }) => opened.has(id))) return [stack];
  const members = events.map((event, i): Entry => ({
    key: event.id,
    events: [event],
    state: event.state,
    member: true,
    bracket: bracket && (bracket === "last" && i === events.length - 1 ? "last" : "middle"),
  }));
  return [{ ...stack, open: true, bracket: bracket === "last" ? "middle" : bracket }, ...members];
}

export function entriesInRange(
  view: FightView,
  range: DrawnRange,
): { entries: Entry[]; earlier: boolean; later: boolean } {
  const { stacks, marker } = stacksIn(view);
  const [start, end] = rangeAround(marker, range.earlier, range.later);
  const entries = stacks.slice(start, end).flatMap((stack) => entriesOf(stack, range.opened));
  return { entries, earlier: start > 0, later: stacks.length > end };
}
