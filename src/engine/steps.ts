// Moving the marker: playing events, and what is recorded on them.
import { defined, findIn } from "../util/index.ts";
import { rulesetFor } from "./actors.ts";
import { placeAfter } from "./calendar.ts";
import { idMaker } from "./deeds.ts";
import { isIn, withRound, type Fight, type FightEvent, type Round } from "./fight.ts";
import { restore } from "./hand.ts";
import { hit, lapseAfter, pin, withSpent } from "./losses.ts";
import {
  comingOf,
  eventOf,
  isLive,
  isPast,
  mapEvents,
  markerOf,
  pastOf,
  restOf,
  sameMoment,
  withMarker,
  withRest,
} from "./order.ts";
import { place } from "./placing.ts";
import { refuse } from "./refusal.ts";
import { EFFECTS } from "./rules/types.ts";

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
  for (const event of comingOf(fight.round)) {
    if (played.length >= count && !event.finished) break;
    played.push(event);
    // What repeats may come again before the event after it.
    if (event.every) break;
  }
  const last = played.at(-1);
  if (!last) return fight;
  const moved = withMarker(withRound(fight, { played: last.id, playedCount: fight.round.playedCount + played.length }));
  const next = withRepeats(lapseAfter(withSpent(moved, played), played), played);
  return last.every ? playNext(next, Math.max(0, count - played.length)) : next;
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

export interface Result {
  event: string;
  /** Null takes the result off again. */
  hit?: boolean | null;
  note?: string;
  target?: string;
}

/** The round that an event belongs to, which is an earlier one if it has been played there. */
function roundWith(fight: Fight, id: string): Round {
  const holds = (round: Round): boolean => !!findIn(round.events, id);
  return holds(fight.round) ? fight.round : (fight.history.findLast(holds) ?? refuse("noSuchEvent"));
}

export function recordResult(fight: Fight, result: Result): Fight {
  const round = roundWith(fight, result.event);
  const before = eventOf(round, result.event);
  const played = isLive(before) && (isPast(round, before.id) || before.finished);
  if (typeof result.hit === "boolean" && !played) refuse("notPlayed");
  if (result.target !== undefined && !findIn(fight.roster, result.target)) refuse("nobody", { value: result.target });
  const event = defined({
    ...before,
    hit: result.hit === undefined ? before.hit : (result.hit ?? undefined),
    note: (result.note ?? before.note) || undefined,
    target: result.target ?? before.target,
  });
  const put = (each: FightEvent): FightEvent => (each === before ? event : each);
  const history = (): Round[] =>
    fight.history.map((each) => (each === round ? { ...round, events: round.events.map(put) } : each));
  let next = round === fight.round ? mapEvents(fight, put) : { ...fight, history: history() };
  if (before.hit === event.hit && before.target === event.target) return next;

  for (const spell of restOf(next.round)) {
    if (spell.lost?.by === event.id && isIn(findIn(fight.roster, spell.who)!)) next = restore(next, spell.id);
  }
  return event.hit && event.target ? hit(next, [event.target], { event, round }) : next;
}

/** On a running clock, what a blow cost decides when its owner's next one comes. */
export function setCost(fight: Fight, id: string, cost: number): Fight {
  const event = eventOf(fight.round, id);
  if (!rulesetFor(fight.round).clock.running || !event.spot || event.who === null) refuse("noCost");
  if (!isLive(event)) refuse("notComing");
  const followed = pastOf(fight.round).findLast((each) => each.who === event.who && each.spot && isLive(each));
  if (isPast(fight.round, id) && followed !== event) refuse("costTooLate");
  return place(fight, [event.who], { after: { event, since: event, cost } });
}
