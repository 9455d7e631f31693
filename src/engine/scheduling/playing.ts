// Moving the marker: playing events, and what follows from playing them.
import { defined } from "../../util/index.ts";
import {
  comingOf,
  eventOf,
  isLive,
  isPast,
  isRoll,
  lastPlayed,
  mapEvents,
  markerOf,
  observationsIn,
  pastOf,
  refuse,
  restOf,
  sameMoment,
  withMarker,
  withRest,
  withRound,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { EFFECTS } from "../rules/index.ts";
import { placeAfter } from "./calendar.ts";
import { withGroundCovered } from "./closing.ts";
import { giveFromEvent } from "./conditions.ts";
import { dueBefore, playEnds } from "./ends.ts";
import { idMaker } from "./events.ts";
import { lapseAfter, pin, withSpent } from "./losses.ts";

function withoutResult(event: FightEvent): FightEvent {
  const {
    hit: _hit,
    note: _note,
    damage: _damage,
    made: _made,
    rolls: _rolls,
    reported: _reported,
    saves: _saves,
    ...bare
  } = event;
  return bare;
}

function withRepeats(fight: Fight, played: readonly FightEvent[]): Fight {
  const repeating = played.filter((event) => event.every);
  if (repeating.length === 0) return fight;
  const { round } = fight;
  const nextId = idMaker(round, null, round.events);
  const repeats = repeating.map(({ was: _was, finished: _finished, early: _early, ...event }) => ({
    ...withoutResult(event),
    ...placeAfter(round, event, event.every!),
    id: nextId(),
    rank: EFFECTS,
    origin: round.number,
  }));
  return withRest(fight, [...restOf(round), ...repeats]);
}

/** Plays the next `count` events, as far as the next end. Unless one has consequences, no list is copied, however large the fight. */
export function playNext(fight: Fight, count: number): Fight {
  const played: FightEvent[] = [];
  let withConsequence: FightEvent | undefined;
  for (const event of comingOf(fight.round)) {
    if (played.length >= count) break;
    // What repeats may come again before the next moment, and a condition may take that moment away.
    if ((withConsequence && !sameMoment(event, withConsequence)) || dueBefore(fight, event)) break;
    played.push(event);
    if (event.every || event.condition) withConsequence = event;
  }
  const last = played.at(-1);
  if (!last) return fight;
  const moved = withMarker(withRound(fight, { played: last.id, playedCount: fight.round.playedCount + played.length }));
  const covered = withGroundCovered(
    moved,
    played.filter((event) => !event.finished),
  );
  const repeated = withRepeats(lapseAfter(withSpent(covered, played), played), played);
  const next = played.filter(({ kind }) => kind !== "begin").reduce(giveFromEvent, repeated);
  return withConsequence ? playNext(next, Math.max(0, count - played.length)) : next;
}

/** The marker does not stop for ends. */
export function passEnds(fight: Fight, roundIsClosing = false): Fight {
  for (let next = playEnds(fight, roundIsClosing); next !== fight; next = playEnds(fight, roundIsClosing)) fight = next;
  return fight;
}

/** Plays all that is left of the round or, with `forSaves`, as far as the next end that another condition follows. */
export function playRound(before: Fight, forSaves = false): Fight {
  const fight = passEnds(playNext(before, Infinity), true);
  const marker = markerOf(fight.round);
  return !marker || (forSaves && marker.kind === "end") ? fight : playRound(fight, forSaves);
}

function followsHit(round: Round): boolean {
  const last = lastPlayed(round);
  return last?.hit ?? observationsIn(round).some((seen) => isRoll(seen) && seen.hit && seen.to?.event === last?.id);
}

/** Passes ends, and the events that their owners ended early. A landing waits for the GM, and so does whatever follows a hit. */
export function passFinished(before: Fight): Fight {
  const fight = passEnds(before);
  const marker = markerOf(fight.round);
  const passes = marker?.finished && marker.kind !== "effect" && !followsHit(before.round);
  return passes ? passFinished(playNext(fight, 1)) : fight;
}

/** What their owner would see follow from playing them follows now. */
function finish(fight: Fight, events: readonly FightEvent[], byPlayer: boolean): Fight {
  if (events.length === 0) return fight;
  const marked = mapEvents(fight, (event) =>
    events.includes(event) ? defined({ ...event, finished: true, early: byPlayer || undefined }) : event,
  );
  return lapseAfter(withGroundCovered(events.reduce(pin, withRest(marked, restOf(marked.round))), events), events);
}

/**
 * Plays the named events. Those of the present moment go now, and a later one is remembered as finished. So is a player's
 * landing, and whatever they end while the GM has a landing or a hit to rule on.
 */
export function playNamed(fight: Fight, ids: readonly string[], byPlayer = false): Fight {
  const { round } = fight;
  const marker = markerOf(round);
  const events = [...new Set(ids)].map((id) => eventOf(round, id));
  if (!events.every((event) => isLive(event) && !isPast(round, event.id) && event.round === round.number))
    refuse("notComing");
  const waits = (event: FightEvent): boolean =>
    byPlayer && (event.kind === "effect" || marker?.kind === "effect" || !!marker?.finished);
  const now = events.filter((event) => sameMoment(event, marker) && !waits(event));
  const later = events.filter((event) => !now.includes(event));
  if (later.some((event) => event.finished)) refuse("notComing");
  if (now.length === 0) return finish(fight, later, byPlayer);
  if (events.length === 1 && events[0] === marker) return playNext(fight, 1);
  const others = restOf(round).filter((event) => !now.includes(event));
  // What was lost before this moment stays before it.
  const at = others.findIndex((event) => sameMoment(event, marker) || isLive(event));
  const order = [...pastOf(round), ...others.toSpliced(at < 0 ? others.length : at, 0, ...now)];
  return finish(playNext(withRound(fight, { events: order }), now.length), later, byPlayer);
}
