// The board's rows: the rules' units, and any other time that is in play.
import { range } from "../../util/index.ts";
import { saidTime, writtenTime, type Page, type PlaceView, type SaidTime } from "../../engine/index.ts";

type RowTime = SaidTime & Pick<PlaceView, "named">;

export interface Rows {
  /** As people say them, in order. */
  times: RowTime[];
  /** Whether there is one more row, for what carries into later rounds. */
  carries: boolean;
  /** The same for the same rows. */
  key: string;
  /** A place's row, from 1. What began in an earlier round is at 0. */
  of(place: PlaceView): number;
  /** The first row that is not before a place in this round, which need have no row of its own. */
  from(place: PlaceView): number;
}

/** An open clock shows the empty counts between those in play, as places to drop a mark, while they are few. */
const MOST_OPEN_COUNTS = 30;

function unitsOf({ rules: { clock }, length }: Page, used: readonly number[]): number[] {
  if (clock.continuous) return used.length ? [] : range(length);
  if (!clock.open || !used.length) return range(length, 1);
  const first = Math.min(...used);
  const count = Math.max(...used) - first + 1;
  return count <= MOST_OPEN_COUNTS ? range(count, first) : [];
}

export function rowsOf(page: Page): Rows {
  const byPlace = new Map<number, RowTime>();
  for (const event of page.events) {
    for (const place of [event, event.from]) if (place?.round === page.number) byPlace.set(place.at, place);
  }
  for (const { at, named } of page.times ?? []) byPlace.set(at, { time: String(at), named });
  for (const at of page.times ? [] : unitsOf(page, [...byPlace.keys()]))
    byPlace.set(at, saidTime(page.rules.clock, String(at + page.offset)));
  const places = [...byPlace.keys()].sort((a, b) => a - b);
  const times = places.map((at) => byPlace.get(at)!);
  const rows = new Map(places.map((at, i) => [at, i + 1]));
  const carries = page.events.some(({ round }) => round > page.number);
  return {
    times,
    carries,
    key: [page.number, carries, ...times.map(writtenTime)].join(),
    from: ({ at }) => places.filter((each) => each < at).length + 1,
    of: ({ round, at }) => (round < page.number ? 0 : round > page.number ? times.length + 1 : rows.get(at)!),
  };
}
