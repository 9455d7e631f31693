// A fight's times in seconds, which mean the same outside it and under other rules.
import {
  approx,
  isLive,
  restOf,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
  type Time,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { secondsAt } from "./calendar.ts";
import { isUnderWay } from "./losses.ts";
import { secondsElapsed } from "./progress.ts";

export function secondsIn({ rules }: Round, units: Time): number {
  const { clock } = rulesetOf(rules);
  return (approx(units) * clock.seconds) / clock.length;
}

/** Whole seconds from the marker to a time in this round or a later one, or to the end of that round. */
export function secondsUntil(fight: Fight, place: Pick<Place, "round"> & { time: Time | "end" }): number {
  const { round } = fight;
  const { clock } = rulesetOf(round.rules);
  const later = place.round - round.number;
  if (later < 0) return 0;
  const seconds = secondsAt(round, "end") + (later - 1) * clock.seconds;
  const its = later === 0 ? round : { ...round, length: clock.length, seconds };
  return Math.max(0, secondsAt(its, place.time) - secondsElapsed(fight));
}

/** The events with no creature, such as a trap or a fuse, that are still to come in this round or a later one. */
export const eventsDue = (round: Round): FightEvent[] =>
  restOf(round).filter((event) => event.who === null && event.kind === "effect" && isLive(event));

/** The landings of the spells and items that have been begun. */
export const landingsDue = (round: Round): FightEvent[] => restOf(round).filter((event) => isUnderWay(round, event));
