// Holds a fight file to the limit of events, and refuses early one that is bound to pass it.
import { own } from "../../util/index.ts";
import { approx, at, LIMITS, refuse, type Fight } from "../model/index.ts";
import type { FightFile, FileRound } from "./read.ts";

export function refuseEvents(count: number): void {
  if (count > LIMITS.events) refuse("tooManyEvents", { most: LIMITS.events });
}

/** Before anything is played: the blows that its combatants have, on their sheets or by declaration. */
export function refuseBlows({ combatants, rounds }: FightFile): void {
  let count = 0;
  for (const { declare } of rounds) {
    for (const each of combatants) {
      const { blows, routine } = { ...each.sheet, ...each, ...own(declare, each.id) };
      count += blows ? approx(blows) : (routine?.length ?? 1);
    }
    at("rounds", () => refuseEvents(count));
  }
}

const isPlain = ({ declare, rulings, stop }: FileRound): boolean => !declare && !rulings && stop === undefined;

/**
 * After a round: in the plain rounds that follow, nobody goes out and nothing is cancelled, so each has about as many events.
 * Half is counted, since a fraction of a blow makes rounds differ.
 */
export function eventsToCome({ round }: Fight, [played, ...later]: FileRound[]): number {
  const end = later.findIndex((each) => !isPlain(each));
  return played && isPlain(played) ? (round.playedCount * (end < 0 ? later.length : end)) / 2 : 0;
}
