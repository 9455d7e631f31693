// Moving the marker: playing events, and what follows from playing them.
import {
  comingOf,
  eventOf,
  isLive,
  isPast,
  markerOf,
  pastOf,
  refuse,
  restOf,
  sameMoment,
  withMarker,
  withRest,
  withRound,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import { EFFECTS } from "../rules/index.ts";
import { placeAfter } from "./calendar.ts";
import { idMaker } from "./events.ts";
import { lapseAfter, pin, withSpent } from "./losses.ts";

function withRepeats(fight: Fight, played: readonly FightEvent[]): Fight {
  const repeating = played.filter((event) => event.every);
  if (repeating.length === 0) return fight;
  const { round } = fight;
  const nextId = idMaker(round, null, round.events);
  const repeats = repeating.map(({ hit: _hit, note: _note, was: _was, finished: _finished, ...event }) => ({
    ...event,
    ...placeAfter(round, event, event.every!),
    id: nextId(),
    rank: EFFECTS,
    origin: round.number,
  }));
  return withRest(fight, [...restOf(round), ...repeats]);
}

/** Plays the next `count` events. Unless one has consequences, no list is copied, however large the fight. */
export function playNext(fight: Fight, count: number): Fight {
  const played: FightEvent[] = [];
  let repeating: FightEvent | undefined;
  for (const event of comingOf(fight.round)) {
    if (played.length >= count && !event.finished) break;
    // What repeats may come again before the next moment.
    if (repeating && !sameMoment(event, repeating)) break;
    played.push(event);
    if (event.every) repeating = event;
  }
  const last = played.at(-1);
  if (!last) return fight;
  const moved = withMarker(withRound(fight, { played: last.id, playedCount: fight.round.playedCount + played.length }));
  const next = withRepeats(lapseAfter(withSpent(moved, played), played), played);
  return repeating ? playNext(next, Math.max(0, count - played.length)) : next;
}

/** Plays the named events. Those of the present moment go now, and a later one is passed when the marker reaches it. */
export function playNamed(fight: Fight, ids: readonly string[]): Fight {
  const { round } = fight;
  const events = [...new Set(ids)].map((id) => eventOf(round, id));
  const coming = (event: FightEvent): boolean => isLive(event) && !event.finished && !isPast(round, event.id);
  if (!events.every((event) => coming(event) && event.round === round.number)) refuse("notComing");
  const now = events.filter((event) => sameMoment(event, markerOf(round)));
  if (events.length === 1 && events[0]!.id === round.marker) return playNext(fight, 1);
  const others = restOf(round)
    .filter((event) => !now.includes(event))
    .map((event): FightEvent => (events.includes(event) ? { ...event, finished: true } : event));
  // What was lost before this moment stays before it.
  const at = now.length ? others.findIndex((event) => sameMoment(event, now[0]) || isLive(event)) : 0;
  const cut = at < 0 ? others.length : at;
  const order = [...pastOf(round), ...others.slice(0, cut), ...now, ...others.slice(cut)];
  const waiting = events.filter((event) => !now.includes(event));
  return playNext(waiting.reduce(pin, withRound(fight, { events: order })), now.length);
}
