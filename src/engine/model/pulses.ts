// A pulse is one second's movement. Pulses with nothing between them make a run, which is a single stop.
import type { FightEvent } from "./events.ts";
import type { Round } from "./fight.ts";
import { isLive, markerOf, pastCount, sameMoment } from "./order.ts";

type Step = Pick<FightEvent, "who" | "feet">;

export const isPulse = ({ feet }: Pick<Step, "feet">): boolean => feet !== undefined;

/**
 * The first of these moments, for as long as they are pulses. The run ends where somebody else sets off, and where a
 * mover who has ended its pulses early chose to stop.
 */
export function leadingPulses<E extends Step>(moments: Iterable<E[]>, hasEnded: (event: E) => boolean): E[] {
  const run: E[] = [];
  const ended = new Map<string | null, boolean>();
  for (const moment of moments) {
    const goesOn = (event: E): boolean => ended.has(event.who) && (!ended.get(event.who) || hasEnded(event));
    if (!moment.every((event) => isPulse(event) && (run.length === 0 || goesOn(event)))) break;
    for (const event of moment) ended.set(event.who, hasEnded(event));
    run.push(...moment);
  }
  return run;
}

function* momentsOf({ events, number }: Round, from: number): Generator<FightEvent[], void> {
  let moment: FightEvent[] = [];
  for (let i = from; events[i]?.round === number; i++) {
    const event = events[i]!;
    if (!isLive(event)) continue;
    if (moment[0] && !sameMoment(moment[0], event)) {
      yield moment;
      moment = [];
    }
    moment.push(event);
  }
  yield moment;
}

/** The pulses still to play in the run that the marker is at. None if it is at anything else. */
export function presentRun(round: Round): FightEvent[] {
  const marker = markerOf(round);
  if (!marker || !isPulse(marker)) return [];
  let from = pastCount(round);
  while (sameMoment(round.events[from - 1], marker)) from--;
  const played = new Set(round.events.slice(from, pastCount(round)));
  const run = leadingPulses(momentsOf(round, from), (event) => played.has(event) || !!event.finished);
  return run.filter((event) => !played.has(event));
}
