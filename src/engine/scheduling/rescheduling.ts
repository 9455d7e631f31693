// Before a creature is placed again: which of its events stay, and which give way.
import { defined, findIn, positionIn } from "../../util/index.ts";
import {
  asSeen,
  comparePlaces,
  cutOf,
  isStrike,
  markerOf,
  sameMoment,
  type Creature,
  type Cut,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
  type Seen,
} from "../model/index.ts";
import { firstTime } from "./calendar.ts";
import { declarationOf, fighterOf, type DeclaredFighter } from "./fighters.ts";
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

/** The event that keeps its turn within its moment: the present one, as the GM or else as the player sees it. */
export function firstFor(round: Round, { seen }: Replacing): string | null {
  const present = findIn(round.events, seen?.marker);
  return present && !sameMoment(present, markerOf(round)) ? present.id : round.marker;
}

/** One creature's events, as they stand. */
export interface OwnEvents {
  fighter: DeclaredFighter;
  past: FightEvent[];
  kept: FightEvent[];
  replaced: FightEvent[];
}

/** Whether the rules may put something else in this event's place. An effect goes as its begin does. */
function givesWay(fight: Fight, event: FightEvent, { anew, after, seen }: Replacing): boolean {
  const { round } = fight;
  const carriedIn = event.origin !== round.number && !event.provisional;
  // A blow that was let pass can come back, unless to its player it has gone by.
  const goneBy = positionIn(round.events, event.id) < positionIn(round.events, seen?.played);
  const lost = event.lost && (event.lost.cause !== "idle" || goneBy);
  if (carriedIn || lost || event.extra || event.held || event.finished || event.made || (event.pinned && !anew))
    return false;
  // What was moved by hand stays while its owner still does it. A moved spot is kept by its model.
  const stillDone = !anew || (event.kind === "blow" && isStrike(declarationOf(fight, event.who!).action));
  if (event.was && event.nth && !event.spot && stillDone) return false;
  return !after || (event.id !== after.event.id && comparePlaces(event, after.since) > 0);
}

export function ownEventsOf(
  fight: Fight,
  creature: Creature,
  past: FightEvent[],
  rest: FightEvent[],
  how: Replacing,
): OwnEvents {
  const going = new Set(rest.filter((event) => !event.begin && givesWay(fight, event, how)).map(({ id }) => id));
  const replaced = rest.filter((event) => going.has(event.begin ?? event.id));
  const kept = rest.filter((event) => !going.has(event.begin ?? event.id));
  return { fighter: fighterOf(fight, creature, kept), past, kept, replaced };
}

/** The event that takes the place of `old`: itself, the one on its spot, or the one as far along. */
function successorOf(old: FightEvent, { replaced, kept }: OwnEvents, events: FightEvent[]): FightEvent | undefined {
  const like = (each: FightEvent): boolean => each.kind === old.kind && !each.lost;
  const others = events.slice(kept.length).filter(like);
  return (
    events.find(({ id }) => id === old.id) ??
    others.find((each) => old.spot && comparePlaces(each, old) === 0) ??
    others[Math.min(replaced.filter(like).indexOf(old), others.length - 1)] ??
    events.find((each) => !each.lost)
  );
}

/** The kept events and the placed. Notes pass to successors, and unless there is a new declaration, so do targets set by hand. */
export function withRulingsKept(round: Round, theirs: OwnEvents, placed: FightEvent[], how: Replacing): FightEvent[] {
  const { replaced, fighter } = theirs;
  return replaced.reduce(
    (events, old) => {
      const aimed = !how.anew && old.origin === round.number && !old.lost && old.target !== fighter.declared.target;
      const next = (old.note || aimed) && successorOf(old, theirs, events);
      if (!next) return events;
      const note = [...new Set([next.note, old.note])].filter(Boolean).join(", ") || undefined;
      const target =
        aimed && old.kind === "blow" && next.kind === "blow" && !findIn(theirs.kept, next.id)
          ? old.target
          : next.target;
      return events.with(events.indexOf(next), defined({ ...next, note, target }));
    },
    [...theirs.kept, ...placed],
  );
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

/** Where each blow follows from the last: the creature's blows up to the last that was moved by hand. They stay, whatever has changed. */
export function movedSpots(theirs: OwnEvents): FightEvent[] {
  const spots = oldSpots(theirs);
  return spots.slice(0, spots.findLastIndex((spot) => spot.was) + 1);
}

/** The blows that stay when the set counts on from `next`. */
export const stayingSpots = (theirs: OwnEvents): FightEvent[] =>
  theirs.fighter.next === undefined ? [] : oldSpots(theirs).slice(0, Math.max(1, movedSpots(theirs).length));

/** What differs between the models of scheduling when a creature is placed, for the first time or again. */
export interface Scheduler {
  /** What the set needs to know of the creature's earlier events. */
  resume?(round: Round, theirs: OwnEvents, how: Replacing): Partial<DeclaredFighter>;
  /** Fits the set's new events to what is left of the round, which begins at `cut`. */
  fit(fight: Fight, theirs: OwnEvents, placed: FightEvent[], cut: Cut | undefined): FightEvent[];
}
