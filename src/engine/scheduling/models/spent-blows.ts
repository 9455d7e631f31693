import { comparePlaces, isLate, isLive, isPulse, traitsOf, type FightEvent } from "../../model/index.ts";
import { stepsOver } from "../../rules/index.ts";
import { withAction } from "../events.ts";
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
      if (old && (old.was || isNow(old))) return [isPulse(old) ? withAction(fight, old, fighter, old.kind) : old];
      return isLater(event) || (event.kind === "recovery" && !isLate(event, cut!)) ? [event] : [];
    });
    if (!fighter.gap || !placed.some(isPulse)) {
      return [...spend(fight, fighter, [...staying, ...spots], kept), ...others];
    }

    // It closes for as many pulses as the gap takes, and has its spots from the last of them on.
    const steps = stepsOver(fighter.gap, fighter.pace);
    const promised = kept.filter((event) => isPulse(event) && isLive(event));
    const pulses = [...promised, ...others].sort(comparePlaces).slice(0, fighter.pace ? steps : 0);
    const arrival = pulses[steps - 1];
    const reached = [...staying, ...spots].filter((spot) => spot.was || (arrival && comparePlaces(spot, arrival) >= 0));
    return [...spend(fight, fighter, reached, kept), ...others.filter((pulse) => pulses.includes(pulse))];
  },
};
