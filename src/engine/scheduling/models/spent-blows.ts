import { comparePlaces, isLate, traitsOf, type FightEvent } from "../../model/index.ts";
import { keptInPlace, oldSpots, type Scheduler } from "../rescheduling.ts";
import { spend } from "../spending.ts";

/** A creature gets its spots that are later than the cut, and keeps any that it still has at this very time. */
export const spentBlows: Scheduler = {
  fit(fight, theirs, placed, cut) {
    const { round } = fight;
    const { fighter, past, kept, replaced } = theirs;
    const isLater = (event: FightEvent): boolean => !cut || comparePlaces(event, cut) > 0;
    const isNow = (event: FightEvent): boolean => !!cut && comparePlaces(event, cut) === 0;
    const { moves, idle } = traitsOf(fighter.action);
    const engaged = placed.some((event) => event.spot) || !(moves || idle);

    const staying = oldSpots(theirs)
      .filter((spot) => engaged && (spot.was || isNow(spot)))
      .map((spot) => keptInPlace(round, spot));
    const used = [...past, ...kept, ...staying].filter(
      (event) => event.spot && event.origin === round.number && event.lost?.cause !== "out",
    );
    const isUsed = (spot: FightEvent): boolean => used.some((event) => comparePlaces(event.was ?? event, spot) === 0);
    const spots = placed.filter((event) => event.spot && isLater(event) && !isUsed(event));

    // Pulses and recoveries. One at this very time stays, and nobody misses a recovery that is still to come.
    const others = placed.flatMap((event) => {
      const same = (each: FightEvent): boolean =>
        each.kind === event.kind && comparePlaces(each.was ?? each, event) === 0;
      if (event.spot || [...past, ...kept].some((each) => same(each) && each.lost?.cause !== "out")) return [];
      const old = replaced.find(same);
      if (old && (old.was || isNow(old))) return [old];
      return isLater(event) || (event.kind === "recovery" && !isLate(event, cut!)) ? [event] : [];
    });
    return [...spend(fight, fighter, [...staying, ...spots], kept), ...others];
  },
};
