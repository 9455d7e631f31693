import {
  approx,
  comparePlaces,
  cutOf,
  isLate,
  justAfter,
  saidTime,
  traitsOf,
  type FightEvent,
  type Place,
  type Round,
} from "../../model/index.ts";
import { rulesetOf } from "../../rules/index.ts";
import type { DeclaredFighter } from "../fighters.ts";
import { afterRetainedSpell, type OwnEvents, type Replacing, type Scheduler } from "../rescheduling.ts";
import { spend } from "../spending.ts";
import { leftInPlace, movedSpots, stayingSpots } from "../spots.ts";

const USED_UP = { next: 0 };

/** Where the creature's blows go on from. With nothing, they start from its dice. */
function resume(round: Round, theirs: OwnEvents, { after, rerolled }: Replacing): Partial<DeclaredFighter> {
  const { fighter, past, retained, replaced } = theirs;
  const countAt = (place: Place): { count: number; pass?: number } => {
    const { time, pass } = saidTime(rulesetOf(round.rules).clock, place.time);
    return { count: place.round > round.number ? 0 : approx(time), pass };
  };
  const goOnFrom = (spot: Place): Partial<DeclaredFighter> => ({ next: countAt(spot).count, pass: countAt(spot).pass });
  const moved = movedSpots(theirs).at(-1);
  if (after) {
    const { event, cost } = after;
    const landing = traitsOf(event.action).occupies && [...past, ...retained].find((each) => each.begin === event.id);
    const from = moved
      ? goOnFrom(moved)
      : { last: { time: countAt(landing || event).count, cost }, pass: countAt(event).pass };
    return { ...from, ...afterRetainedSpell(theirs) };
  }
  const begun = [...past, ...retained].some((event) => event.spot && event.origin === round.number);
  const next = moved ?? (rerolled && !begun ? undefined : replaced.find((event) => event.spot));
  if (next) return goOnFrom(next);
  return begun || fighter.landing === Infinity ? USED_UP : {};
}

/** As on a running clock, the next blow stays where it stands. Of the blows whose count has gone by, only the last is made, and it comes next. */
export const fallingCount: Scheduler = {
  resume,
  reschedule(fight, theirs, placed) {
    const { round } = fight;
    const { fighter, retained } = theirs;
    const staying = stayingSpots(theirs);
    const cancelled = retained.filter((event) => event.lost?.cause === "cancelled");
    const free = placed.filter((spot) => ![...staying, ...cancelled].some((each) => comparePlaces(each, spot) === 0));
    const cut = cutOf(round, true);
    const late = free.filter((spot) => cut && isLate(spot, cut));
    const overdue = late
      .slice(-1)
      .map((spot): FightEvent => ({ ...spot, ...justAfter(cut!), why: { ...spot.why, notes: [["late"]] } }));
    const spots = [...staying.map((spot) => leftInPlace(round, spot)), ...overdue, ...free.slice(late.length)];
    return spend(fight, fighter, spots, retained);
  },
};
