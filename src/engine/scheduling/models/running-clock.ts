import { approx, comparePlaces, isLive, traitsOf, type FightEvent, type Place, type Round } from "../../model/index.ts";
import { offsetOf } from "../calendar.ts";
import type { DeclaredFighter } from "../fighters.ts";
import { afterRetainedSpell, type OwnEvents, type Replacing, type Scheduler } from "../rescheduling.ts";
import { spend } from "../spending.ts";
import { leftInPlace, movedSpots, stayingSpots } from "../spots.ts";

/** Where the creature's blows go on from. */
function resume(round: Round, theirs: OwnEvents, { after, rerolled }: Replacing): Partial<DeclaredFighter> {
  const { retained, replaced } = theirs;
  const offset = (place: Place): number => approx(offsetOf(round, place));
  const endOf = (blow: FightEvent): number =>
    offset((traitsOf(blow.action).occupies && retained.find((each) => each.begin === blow.id)) || blow);
  const moved = movedSpots(theirs).at(-1);
  if (after) {
    const from = moved ? { next: offset(moved) } : { last: { time: endOf(after.event), cost: after.cost } };
    return { ...from, ...afterRetainedSpell(theirs) };
  }
  const next = moved ?? (rerolled ? undefined : replaced.find((event) => event.spot));
  if (next) return { next: offset(next) };
  const last = retained.findLast((event) => event.spot && isLive(event));
  return last ? { last: { time: endOf(last) } } : {};
}

/** A creature's next blow stays where it stands, and the set counts on from there. */
export const runningClock: Scheduler = {
  resume,
  reschedule(fight, theirs, placed) {
    const { round } = fight;
    const { fighter, retained } = theirs;
    const staying = stayingSpots(theirs).map((spot) => leftInPlace(round, spot));
    const cancelled = retained.filter((event) => event.lost?.cause === "cancelled" && event.round === round.number);
    const isTaken = (spot: FightEvent): boolean =>
      [...staying, ...cancelled].some((each) => comparePlaces(each, spot) === 0);
    return spend(fight, fighter, [...staying, ...placed.filter((spot) => !isTaken(spot))], retained);
  },
};
