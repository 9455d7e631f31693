// A run of pulses is one stop, and so one row for each mover.
import { hasPulses, isPulse, leadingPulses, momentsFrom, type EventView, type FightView } from "../../engine/index.ts";
import { groupBy } from "../../util/index.ts";

/** An event, or a mover's first pulse with the feet of its whole run and the time at which that ends. */
export type Listed = EventView & { until?: string };

const isSkipped = ({ state }: EventView): boolean => state === "lost" || state === "held";

/** The moments from here to the round's end, less those that Next would pass over. */
function* stopsFrom(events: readonly EventView[], from: number): Generator<EventView[], void> {
  for (const moment of momentsFrom(events, from)) {
    if (moment[0]!.round !== events[from]!.round) return;
    const counted = moment.filter((event) => isPulse(event) || !isSkipped(event));
    if (counted.length) yield counted;
  }
}

/** The page's events with each run folded, and the marker's place among them. */
export function withRunsFolded({ page, position }: FightView): { events: readonly Listed[]; position: number } {
  if (!hasPulses(page.rules)) return { events: page.events, position };
  const folded = new Map<EventView, Listed[]>();
  page.events.forEach((event, i) => {
    if (!isPulse(event) || folded.has(event)) return;
    const run = leadingPulses(stopsFrom(page.events, i), ({ state, done }) => state === "played" || !!done);
    for (const pulse of run) folded.set(pulse, []);
    for (const pulses of groupBy(run, (pulse) => `${isSkipped(pulse)} ${pulse.who}`).values()) {
      const feet = Number(pulses.reduce((sum, pulse) => sum + pulse.feet!, 0).toFixed(2));
      const { time } = run.at(-1)!;
      folded.set(pulses[0]!, [{ ...pulses[0]!, feet, until: time === pulses[0]!.time ? undefined : time }]);
    }
  });
  const listed = (events: readonly EventView[]): Listed[] => events.flatMap((event) => folded.get(event) ?? event);
  return { events: listed(page.events), position: listed(page.events.slice(0, position)).length };
}
