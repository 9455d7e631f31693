// Whether a change of hit points only puts a mistake right.
import { deepEqual, findIn } from "../../util/index.ts";
import {
  isRoll,
  isTimed,
  observationOf,
  playedOf,
  recentObservations,
  traitsOf,
  type Fight,
  type Observation,
  type Wound,
} from "../model/index.ts";
import { isAtHand, reachedIn } from "./which-wound.ts";

type Change = Observation<Wound>;

/** The creature's latest changes, newest first, if they went the other way and came to just as much. */
function undoneBy(fight: Fight, { who, kind, amount, serial }: Change): Change[] {
  const theirs = recentObservations(fight).filter(
    (each): each is Change => !isRoll(each) && each.who === who && each.serial < serial && !each.to?.takenBack,
  );
  const undone: Change[] = [];
  let rest = amount;
  for (const each of theirs.reverse()) {
    if (rest <= 0 || each.kind === kind || each.ongoing) break;
    undone.push(each);
    rest -= each.amount;
  }
  return rest === 0 ? undone : [];
}

/** Whether nothing has been rolled or played since. */
function isLatest(fight: Fight, change: Change): boolean {
  const isRolled = recentObservations(fight).some((each) => isRoll(each) && each.serial > change.serial);
  const isPlayed = reachedIn(fight).some(({ round, event }) => {
    const played = playedOf(round).indexOf(event);
    // The event that the marker stood at is no news, nor is a blow that it has since come to.
    if (played < 0)
      return event.kind === "effect" && (round.number > change.round || round.playedCount > change.played);
    return round.number > change.round || (round.number === change.round && played > change.played);
  });
  return !isRolled && !isPlayed;
}

/** Whether a friend's spell, or its own potion, is landing on the wounded creature. */
function mayBeCured(fight: Fight, { who, to }: Change): boolean {
  const sideOf = (id: string | null): string | undefined => findIn(fight.roster, id)?.side;
  return reachedIn(fight).some((reached) => {
    const { id, kind, action, target, who: caster } = reached.event;
    const isOnIt = target
      ? target === who && sideOf(caster) === sideOf(who)
      : caster === who && !traitsOf(action).spell;
    return kind === "effect" && isTimed(action) && isOnIt && to?.event !== id && isAtHand(fight, reached);
  });
}

/** It came from an attack at somebody else, so the wrong token was selected. */
function isAstray(fight: Fight, { who, to }: Change): boolean {
  const roll = observationOf(fight, to?.roll);
  return !!roll && isRoll(roll) && (roll.to?.target ?? roll.target ?? who) !== who;
}

/** What a change takes back: the opposite from its own card, or wounds that healing with no source undoes at once. */
export function mistakesBehind(fight: Fight, change: Change): Change[] {
  const undone = undoneBy(fight, change);
  const { source, kind } = change;
  const isTakenBack = (each: Change): boolean => {
    if (source) return deepEqual(source, each.source) && (!!source.roll || isLatest(fight, each));
    return kind === "healing" && (isAstray(fight, each) || (isLatest(fight, each) && !mayBeCured(fight, each)));
  };
  return undone.every(isTakenBack) ? undone : [];
}

/** A wound with no source that undoes healing at once may be no wound at all, so it is joined to nothing. */
export function mayUndoHealing(fight: Fight, wound: Change): boolean {
  const oldest = wound.source ? undefined : undoneBy(fight, wound).at(-1);
  return !!oldest && isLatest(fight, oldest);
}
