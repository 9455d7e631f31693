// A run of pulses is one stop, and so one row for each mover.
import { groupBy } from "../../util/index.ts";
import { isPulse, leadingPulses } from "../model/index.ts";
import { hasPulses } from "./movement.ts";
import { momentsFrom } from "./stacks.ts";
import type { EventView, FightView } from "./types.ts";

/** An event, or a mover's first pulse with the feet of its whole run, the run's first pulse, and the time at which it ends. */
export type FoldedEvent = EventView & { run?: string; until?: string };

const isSkipped = ({ state }: EventView): boolean => state === "lost" || state === "held";

/** The moments from here to the round's end, less those that Next would pass over. */
function* stopsFrom(events: readonly EventView[], from: number): Generator<EventView[], void> {
  for (const moment of momentsFrom(events, from)) {
    if (moment[0]!.round !== events[from]!.round) return;
    const counted = moment.filter((event) => isPulse(event) || !isSkipped(event));
    if (counted.length) yield counted;
  }
}

/** The page's events with each run folded. */
export function withRunsFolded({ page }: FightView): readonly FoldedEvent[] {
  if (!hasPulses(page.rules)) return page.events;
  const folded = new Map<EventView, FoldedEvent[]>();
  page.events.forEach((event, i) => {
    if (!isPulse(event) || folded.has(event)) return;
    const run = leadingPulses(stopsFrom(page.events, i), ({ state, done }) => state === "played" || !!done);
    for (const pulse of run) folded.set(pulse, []);
    for (const pulses of groupBy(run, (pulse) => `${isSkipped(pulse)} ${pulse.who}`).values()) {
      const feet = Number(pulses.reduce((sum, pulse) => sum + pulse.feet!, 0).toFixed(2));
      const { time } = run.at(-1)!;
      folded.set(pulses[0]!, [
        { ...pulses[0]!, feet, run: event.id, until: time === pulses[0]!.time ? undefined : time },
      ]);
    }
  });
  return page.events.flatMap((event) => folded.get(event) ?? event);
}
