import {
  comparePlaces,
  editionOf,
  isLate,
  isLive,
  isPulse,
  traitsOf,
  type Cut,
  type Fight,
  type FightEvent,
  type Round,
} from "../../model/index.ts";
import { stepsOver } from "../../rules/index.ts";
import { withAction } from "../events.ts";
import type { OwnEvents, Scheduler } from "../rescheduling.ts";
import { spend } from "../spending.ts";
import { leftInPlace, oldSpots } from "../spots.ts";

const isAfter = (event: FightEvent, cut?: Cut): boolean => !cut || comparePlaces(event, cut) > 0;

/** It was moved by hand, or falls at the very time of the cut. */
const stays = (event: FightEvent, cut?: Cut): boolean => !!event.was || (!!cut && comparePlaces(event, cut) === 0);

/** The old spots that stay, and the new ones after the cut that have not been used already. */
function spotsFor(round: Round, theirs: OwnEvents, placed: FightEvent[], cut?: Cut): FightEvent[] {
  const { fighter, past, retained } = theirs;
  const { moves, idle } = traitsOf(fighter.action);
  const strikes = placed.some((event) => event.spot) || !(moves || idle);
  const staying = oldSpots(theirs)
    .filter((spot) => strikes && stays(spot, cut))
    .map((spot) => leftInPlace(round, spot));
  const used = [...past, ...retained, ...staying].filter(
    (event) => event.spot && event.origin === round.number && event.lost?.cause !== "out",
  );
  const isUsed = (spot: FightEvent): boolean => used.some((event) => comparePlaces(event.was ?? event, spot) === 0);
  return [...staying, ...placed.filter((event) => event.spot && isAfter(event, cut) && !isUsed(event))];
}

/** Pulses and recoveries. Nobody misses a recovery that is still to come. */
function otherEventsFor(fight: Fight, theirs: OwnEvents, placed: FightEvent[], cut?: Cut): FightEvent[] {
  const { fighter, past, retained, replaced } = theirs;
  return placed.flatMap((event) => {
    const same = (each: FightEvent): boolean =>
      each.kind === event.kind && comparePlaces(each.was ?? each, event) === 0;
    if (event.spot || [...past, ...retained].some((each) => same(each) && each.lost?.cause !== "out")) return [];
    const old = replaced.find(same);
    if (old && stays(old, cut)) return [isPulse(old) ? withAction(fight, old, fighter, old.kind) : old];
    return isAfter(event, cut) || (event.kind === "recovery" && !isLate(event, cut!)) ? [event] : [];
  });
}

/** It moves for as many pulses as the gap takes, and has its spots from the last of them on. */
function closeThenStrike(
  fight: Fight,
  { fighter, retained }: OwnEvents,
  spots: FightEvent[],
  offered: FightEvent[],
): FightEvent[] {
  const steps = stepsOver(fighter.gap, fighter.pace);
  // A pulse that its owner has ended is already off the gap. The first edition counted it again.
  const isOffGap = (pulse: FightEvent): boolean => !!pulse.finished && editionOf(fight.round) > 1;
  const earlier = retained.filter((event) => isPulse(event) && isLive(event) && !isOffGap(event));
  const pulses = [...earlier, ...offered].sort(comparePlaces).slice(0, fighter.pace ? steps : 0);
  const arrival = pulses[steps - 1];
  const reached = spots.filter((spot) => spot.was || (arrival && comparePlaces(spot, arrival) >= 0));
  return [...spend(fight, fighter, reached, retained), ...offered.filter((pulse) => pulses.includes(pulse))];
}

/** Blows have fixed times in the round, so a creature gets those that are later than the cut. */
export const spentBlows: Scheduler = {
  reschedule(fight, theirs, placed, cut) {
    const { fighter, retained } = theirs;
    const spots = spotsFor(fight.round, theirs, placed, cut);
    const others = otherEventsFor(fight, theirs, placed, cut);
    if (fighter.gap && placed.some(isPulse)) return closeThenStrike(fight, theirs, spots, others);
    return [...spend(fight, fighter, spots, retained), ...others];
  },
};
