// Before a creature is placed again: which of its events stay, and which give way.
import { defined } from "../../util/index.ts";
import {
  asSeen,
  comparePlaces,
  cutOf,
  type Creature,
  type Cut,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
  type Seen,
} from "../model/index.ts";
import { firstTime } from "./calendar.ts";
import { fighterOf, type DeclaredFighter } from "./fighters.ts";
import { isOpenSpot } from "./spending.ts";

export interface Replacing {
  /** It has a new declaration, which replaces even a spell that has been ruled on. */
  anew?: boolean;
  /** Take effect from the last event played, not from the marker. */
  sincePlayed?: boolean;
  /** Take effect from where a player sees the marker. */
  seen?: Seen;
  /** It comes back as a condition ends, and has only what falls at or after that time. */
  returning?: boolean;
  /** Forget where a running clock had put them. */
  rerolled?: boolean;
  /** On a running clock: only what follows this blow is placed again. `since` is where it stood. */
  after?: { event: FightEvent; since: Place; cost?: number };
}

/** The point from which creatures are placed again. */
export function cutFor(round: Round, { sincePlayed, after, seen }: Replacing): Cut | undefined {
  const cut = cutOf(asSeen(round, seen), sincePlayed || !!after);
  if (cut) return cut;
  // A round that looks untouched to a player is placed as if it were, but for any time that has passed unseen.
  const unseen = cutOf(round, true);
  return unseen?.time === firstTime(round) ? undefined : unseen;
}

/** One creature's events, as they stand. */
export interface OwnEvents {
  fighter: DeclaredFighter;
  past: FightEvent[];
  kept: FightEvent[];
  replaced: FightEvent[];
}

/** Whether the rules may put something else in this event's place. An effect goes as its begin does. */
function givesWay(round: Round, event: FightEvent, { anew, after }: Replacing): boolean {
  const carriedIn = event.origin !== round.number && !event.provisional;
  const lost = event.lost && event.lost.cause !== "idle";
  if (carriedIn || lost || event.extra || event.held || event.finished || (event.pinned && !anew)) return false;
  return !after || (event.id !== after.event.id && comparePlaces(event, after.since) > 0);
}

export function ownEventsOf(
  fight: Fight,
  creature: Creature,
  past: FightEvent[],
  rest: FightEvent[],
  how: Replacing,
): OwnEvents {
  const { round } = fight;
  const going = new Set(rest.filter((event) => !event.begin && givesWay(round, event, how)).map(({ id }) => id));
  const replaced = rest.filter((event) => going.has(event.begin ?? event.id));
  const kept = rest.filter((event) => !going.has(event.begin ?? event.id));
  return { fighter: fighterOf(fight, creature, kept), past, kept, replaced };
}

/** A blow that stays where it is, to be made under the present declaration. */
export function keptInPlace(round: Round, { pinned: _pinned, ...spot }: FightEvent): FightEvent {
  return defined({
    ...spot,
    origin: round.number,
    provisional: (spot.provisional && spot.round > round.number) || undefined,
  });
}

export const oldSpots = ({ replaced }: OwnEvents): FightEvent[] =>
  replaced.filter((event) => (event.pinned ? event.spot : isOpenSpot(event)));

/** What differs between the models of scheduling when a creature is placed, for the first time or again. */
export interface Scheduler {
  /** What the set needs to know of the creature's earlier events. */
  resume?(round: Round, theirs: OwnEvents, how: Replacing): Partial<DeclaredFighter>;
  /** Fits the set's new events to what is left of the round, which begins at `cut`. */
  fit(fight: Fight, theirs: OwnEvents, placed: FightEvent[], cut: Cut | undefined): FightEvent[];
}
