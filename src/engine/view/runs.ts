// The round as a list of stacks, of which each is a card on the strip and a row in the tracker. A run of pulses is one
// stop, and so one stack for each mover.
import { groupBy, memoize } from "../../util/index.ts";
import { isPulse, leadingPulses } from "../model/index.ts";
import { hasPulses } from "./movement.ts";
import { momentsFrom, stacksOf } from "./stacks.ts";
import type { EventState, EventView, FightView } from "./types.ts";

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
function withRunsFolded({ page }: FightView): readonly FoldedEvent[] {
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

export interface Stack {
  /** It stays the same as the stack is played. */
  key: string;
  /** One event, or the like events of one moment. */
  events: FoldedEvent[];
  state: EventState;
  /** Its place among the stacks of a moment that has several. */
  bracket?: "first" | "middle" | "last";
}

/** The stacks in order, and the index of the first that is not over. */
export const stacksIn = memoize((view: FightView): { stacks: Stack[]; marker: number } => {
  const listed = withRunsFolded(view);
  const presentRun = listed.find(({ state }) => state === "now")?.run;
  const stateOf = (events: FoldedEvent[]): EventState => {
    const coming = events.find(({ state }) => state === "coming");
    if (events.some(({ state }) => state === "now") || (presentRun && coming?.run === presentRun)) return "now";
    return (coming ?? events[0]!).state;
  };
  const stacks = [...momentsFrom(listed)].flatMap((moment) => {
    // A recovery is everybody's at once.
    const all = moment.every(({ kind }) => kind === "recovery") ? [moment] : stacksOf(moment, view.creatures);
    return all.map((events, i): Stack => ({
      key: events.length > 1 ? `stack ${events[0]!.id}` : events[0]!.id,
      events,
      state: stateOf(events),
      bracket: all.length < 2 ? undefined : i === 0 ? "first" : i === all.length - 1 ? "last" : "middle",
    }));
  });
  const first = (wanted: EventState): number => stacks.findIndex(({ state }) => state === wanted);
  return { stacks, marker: [first("now"), first("coming")].find((at) => at >= 0) ?? stacks.length };
});

/** The stops between the present one and the event's moment. A stack is one, and so is a run of pulses. */
export function stopsBefore(view: FightView, event: EventView): number {
  const { stacks } = stacksIn(view);
  const end = stacks.findIndex(({ events }) => events[0]!.moment === event.moment);
  const between = stacks.slice(0, Math.max(0, end)).filter(({ state }) => state === "coming");
  const ownRun = stacks[end]?.events[0]!.run;
  return new Set(between.map(({ key, events }) => events[0]!.run ?? key).filter((stop) => stop !== ownRun)).size;
}
