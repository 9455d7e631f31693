import { memoize } from "../../util/index.ts";
import {
  eventIn,
  isRoll,
  markerOf,
  recentObservations,
  roundKeeping,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import { eventsShowing, victimsOf } from "./outcomes.ts";
import { justEnded } from "./which-blow.ts";

/** The event that took a creature to 0 hit points, if it is still there. */
export function felledBy(fight: Fight, who: string | null): FightEvent | undefined {
  const last = recentObservations(fight).findLast((each) => !isRoll(each) && each.who === who && !each.to?.takenBack);
  if (last?.kind !== "wound" || (last.left ?? 1) > 0) return undefined;
  return eventIn(fight, eventsShowing(roundKeeping(fight, last.id)!).get(last.id)?.id);
}

/** By creature: the last of the events just ended that hit it. One command may give a thousand creatures a condition. */
const lastHits = memoize((fight: Fight): Map<string, FightEvent> => {
  const { round, events } = justEnded(fight);
  return new Map(events.flatMap((event) => victimsOf(round, event).map((who) => [who, event] as const)));
});

/** The event that a creature's new condition follows from: the one that felled it, or one at hand that hit it. */
export function causeOfCondition(fight: Fight, who: string | null): string | undefined {
  const marker = markerOf(fight.round);
  if (who === null) return undefined;
  const present = marker && victimsOf(fight.round, marker).includes(who) ? marker : undefined;
  return (felledBy(fight, who) ?? present ?? lastHits(fight).get(who))?.id;
}
