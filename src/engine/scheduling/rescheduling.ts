// Before a creature is placed again: which of its events stay, and which give way.
import { defined, findIn, positionIn } from "../../util/index.ts";
import {
  asSeen,
  comparePlaces,
  cutOf,
  DEFAULT_ACTION,
  isLive,
  isPresent,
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

/** Why, and from when, creatures are placed again. */
export interface Replacing {
  /** The creature has a new declaration, which replaces even a spell that has been ruled on. */
  anew?: boolean;
  /** Take effect from the last event played, not from the marker. */
  sincePlayed?: boolean;
  /** Take effect from where a player sees the marker. */
  seen?: Seen;
  /** The creature comes back as a condition ends, and has only what falls at or after that time. */
  returning?: boolean;
  /** What it has in a moment that is partly played stays, since the cause is simultaneous with it. */
  simultaneous?: boolean;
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
  /** Still to come, and left as they are: they have been ruled on, or were carried in from an earlier round. */
  retained: FightEvent[];
  /** Still to come, and about to give way to what the rules place. */
  replaced: FightEvent[];
}

/** Whether the rules may put something else in this event's place. An effect goes as its begin does. */
function givesWay(fight: Fight, event: FightEvent, { anew, after, seen, simultaneous }: Replacing): boolean {
  const { round } = fight;
  const carriedIn = event.origin !== round.number && !event.provisional;
  // A skipped blow can be placed again, unless its player has seen the marker pass it.
  const goneBy = positionIn(round.events, event.id) < positionIn(round.events, seen?.played);
  const lost = event.lost && (event.lost.cause !== "idle" || goneBy);
  const ruledOn = event.extra || event.held || event.finished || event.made || (event.pinned && !anew);
  if (carriedIn || lost || ruledOn || (simultaneous && isPresent(round, event))) return false;
  // What was moved by hand stays while its owner still does it. For a spot, the scheduler sees to that.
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
  const retained = rest.filter((event) => !going.has(event.begin ?? event.id));
  const later = how.simultaneous ? retained.filter((event) => !isPresent(fight.round, event)) : retained;
  return { fighter: fighterOf(fight, creature, later), past, retained, replaced };
}

/** The event that takes the place of `old`: the one with its id, or at its time, or with the same position among its kind. */
function successorOf(old: FightEvent, { replaced, retained }: OwnEvents, events: FightEvent[]): FightEvent | undefined {
  const like = (each: FightEvent): boolean => each.kind === old.kind && !each.lost;
  const others = events.slice(retained.length).filter(like);
  return (
    events.find(({ id }) => id === old.id) ??
    others.find((each) => old.spot && comparePlaces(each, old) === 0) ??
    others[Math.min(replaced.filter(like).indexOf(old), others.length - 1)] ??
    events.find((each) => !each.lost)
  );
}

/** The retained events and the placed ones. A replaced event passes on its note and, unless the declaration is new, a target set by hand. */
export function withRulingsPassedOn(
  round: Round,
  theirs: OwnEvents,
  placed: FightEvent[],
  how: Replacing,
): FightEvent[] {
  const { replaced, fighter } = theirs;
  return replaced.reduce(
    (events, old) => {
      const aimed = !how.anew && old.origin === round.number && !old.lost && old.target !== fighter.declared.target;
      const next = (old.note || aimed) && successorOf(old, theirs, events);
      if (!next) return events;
      const kept = findIn(placed, old.id)?.note === old.note;
      const note = kept ? next.note : [...new Set([next.note, old.note])].filter(Boolean).join(", ") || undefined;
      const target =
        aimed && old.kind === "blow" && next.kind === "blow" && !findIn(theirs.retained, next.id)
          ? old.target
          : next.target;
      return events.with(events.indexOf(next), defined({ ...next, note, target }));
    },
    [...theirs.retained, ...placed],
  );
}

/** The notes that no longer show on any of a creature's `events`. */
export function notesDropped({ replaced }: OwnEvents, events: FightEvent[]): string[] {
  const shows = (note: string): boolean =>
    events.some((each) => each.lost?.cause !== "idle" && each.note?.includes(note));
  return replaced.flatMap(({ note }) => (note && !shows(note) ? note : []));
}

/** A spell that has yet to begin keeps its own event, so the blows that are placed after it are plain attacks. */
export const afterRetainedSpell = ({ retained }: OwnEvents): Partial<DeclaredFighter> =>
  retained.some((event) => event.kind === "begin" && isLive(event)) ? { action: DEFAULT_ACTION } : {};

/** What differs between the models of scheduling when a creature is placed, for the first time or again. */
export interface Scheduler {
  /** What the set needs to know of the creature's earlier events. */
  resume?(round: Round, theirs: OwnEvents, how: Replacing): Partial<DeclaredFighter>;
  /** Of the set's new events, those for what is left of the round, which begins at `cut`. */
  reschedule(fight: Fight, theirs: OwnEvents, placed: FightEvent[], cut: Cut | undefined): FightEvent[];
}
