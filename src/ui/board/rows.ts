// The board's rows: the rules' units, and any other time that is in play.
import { range } from "../../util/index.ts";
import { approx, type Page, type PlaceView, type Time } from "../../engine/index.ts";

export interface Rows {
  /** As people say them, in order. */
  times: Time[];
  /** Whether there is one more row, for what carries into later rounds. */
  carries: boolean;
  /** The same for the same rows. */
  key: string;
  /** A place's row, from 1. What began in an earlier round is at 0. */
  of(place: PlaceView): number;
}

/** An open clock shows the empty counts between those in play, as places to drop a mark, while they are few. */
const MOST_OPEN_COUNTS = 30;

function unitsOf({ rules: { clock }, length, offset }: Page, used: readonly number[]): number[] {
  if (clock.continuous) return used.length ? [] : range(length);
  if (!clock.open || !used.length) return range(length, offset + 1);
  const first = Math.min(...used);
  const count = Math.max(...used) - first + 1;
  return count <= MOST_OPEN_COUNTS ? range(count, first) : [];
}

export function rowsOf(page: Page): Rows {
  const used = new Set<Time>();
  let carries = false;
  for (const { round, time, from } of page.events) {
    if (round > page.number) carries = true;
    else used.add(time);
    if (from?.round === page.number) used.add(from.time);
  }
  const units = unitsOf(page, [...used].map(approx)).map(String);
  const times = [...new Set([...units, ...used])].sort((a, b) => approx(a) - approx(b));
  const rows = new Map(times.map((time, i) => [time, i + 1]));
  return {
    times,
    carries,
    key: [page.number, carries, ...times].join(),
    of: ({ round, time }) => (round < page.number ? 0 : round > page.number ? times.length + 1 : rows.get(time)!),
  };
}
