// Which of a creature's spots stay where they are when it is placed again. A spot is a time at which it has a blow to spend.
import { defined } from "../../util/index.ts";
import type { FightEvent, Round } from "../model/index.ts";
import type { OwnEvents } from "./rescheduling.ts";
import { isOpenSpot } from "./spending.ts";

/** A blow that stays where it is, to be made under the present declaration. */
export function leftInPlace(round: Round, { pinned: _pinned, ...spot }: FightEvent): FightEvent {
  return defined({
    ...spot,
    origin: round.number,
    provisional: (spot.provisional && spot.round > round.number) || undefined,
  });
}

export const oldSpots = ({ replaced }: OwnEvents): FightEvent[] =>
  replaced.filter((event) => (event.pinned ? event.spot : isOpenSpot(event)));

/** Where each blow follows from the last: the creature's blows up to the last that was moved by hand. They stay, whatever has changed. */
export function movedSpots(theirs: OwnEvents): FightEvent[] {
  const spots = oldSpots(theirs);
  return spots.slice(0, spots.findLastIndex((spot) => spot.was) + 1);
}

/** The blows that stay when the set counts on from `next`. */
export const stayingSpots = (theirs: OwnEvents): FightEvent[] =>
  theirs.fighter.next === undefined ? [] : oldSpots(theirs).slice(0, Math.max(1, movedSpots(theirs).length));
