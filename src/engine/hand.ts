// The GM's hand on single events: holding, moving, adding, cancelling and restoring them.
import { actorOf, creatureOf, rulesetFor } from "./actors.ts";
import { firstTime, placeAfter, placeAt, shownTime } from "./calendar.ts";
import { effectOf, idMaker, withDeed } from "./deeds.ts";
import { isIn, isStrike, withRound, type Fight, type FightEvent, type Place } from "./fight.ts";
import { unitsOf } from "./input/durations.ts";
import { isUnderWay, lose, loseSpells, withSpent } from "./losses.ts";
import {
  compareMoments,
  comparePlaces,
  cutOf,
  eventOf,
  isLate,
  isPast,
  isPresent,
  justAfter,
  lastPlayed,
  mapEvents,
  markerOf,
  placeOf,
  restOf,
  withRest,
  type Moment,
} from "./order.ts";
import { place } from "./placing.ts";
import { defined, findIn, own } from "./records.ts";
import { refuse } from "./refusal.ts";
import { EFFECTS } from "./rules/types.ts";
import { respend } from "./spots.ts";
import { approx, plus, type Time } from "./time.ts";

/** An event that can still be ruled on. A held one can, even when the marker has passed where it stood. */
function comingEvent({ round }: Fight, id: string): FightEvent {
  const event = eventOf(round, id);
  return event.lost || (isPast(round, id) && !event.held) ? refuse("notComing") : event;
}

/** Puts events among those to come, in place of any with their ids. */
function put(fight: Fight, events: readonly FightEvent[], first?: string): Fight {
  const ids = new Set(events.map((event) => event.id));
  const without = withRound(fight, { events: fight.round.events.filter((event) => !ids.has(event.id)) });
  return withRest(without, [...restOf(without.round), ...events], first);
}

/** After a ruling on one of its blows, the rest of a creature's round follows suit. */
function follow(fight: Fight, event: FightEvent, since: Place): Fight {
  const { running } = rulesetFor(fight.round).clock;
  if (running && event.spot && event.who !== null) return place(fight, [event.who], { after: { event, since } });
  return event.kind === "effect" || event.kind === "begin" ? respend(fight, [event.who]) : fight;
}

function moveTo(fight: Fight, before: FightEvent, moment: Moment, first?: string): Fight {
  const { round } = fight;
  const begin = findIn(round.events, before.begin);
  if (begin && !isPast(round, begin.id) && compareMoments(moment, begin) <= 0) refuse("beforeBegin");
  const { held: _held, lost: _lost, finished: _finished, ...bare } = before;
  const event: FightEvent = defined({
    ...bare,
    ...moment,
    was: before.was ?? placeOf(before),
    why: { notes: [[before.held ? "wasHeld" : "byHand", { time: shownTime(round, before.was ?? before) }]] },
    from: before.kind === "effect" ? before.from : undefined,
    provisional: (before.provisional && moment.round > round.number) || undefined,
  });
  const effect = round.events.find((each) => each.begin === event.id);
  const moved = effect ? [event, { ...effectOf(round, event, effect.lasts ?? "0"), id: effect.id }] : [event];
  return follow(put(fight, moved, first), event, before.held ? { round: -1, time: "0" } : before);
}

/** A time as people say it, in the round given or this one. What is past the round's end carries over. */
export interface When {
  time?: Time;
  round?: number;
  /** A duration from now, in place of a time. */
  after?: string;
}

function placeWhen(fight: Fight, when: When): Place {
  const { round } = fight;
  const { clock } = rulesetFor(round);
  const now = markerOf(round) ?? lastPlayed(round) ?? { round: round.number, time: firstTime(round) };
  if (when.time === undefined) {
    if (when.after !== undefined) return placeAfter(round, now, unitsOf(when.after, clock));
    return when.round === undefined ? placeOf(now) : placeWhen(fight, { ...when, time: firstTime(round) });
  }
  if (!clock.continuous && when.time.includes("/")) refuse("notWhole", { value: when.time });
  const time = clock.running ? plus(when.time, -round.units) : when.time;
  const later = clock.running ? 0 : (when.round ?? round.number) - round.number;
  if (later < 0 || (!clock.open && approx(time) < approx(firstTime(round))))
    refuse("beforeRound", { value: when.time });
  if (later === 0) return placeAt(round, time);
  return clock.open
    ? { round: round.number + later, time }
    : placeAt(round, plus(time, round.length + (later - 1) * clock.length));
}

/** The moment for an event at a place. One that has already gone by comes next. */
function momentAt(fight: Fight, event: Pick<FightEvent, "who" | "kind">, at: Place): Moment {
  const { rules, options } = rulesetFor(fight.round);
  const creature = findIn(fight.roster, event.who);
  const rank = creature ? rules.rank(event.kind, actorOf(fight, creature), approx(at.time), options) : EFFECTS;
  const moment = { ...at, rank };
  const [played, marker] = [cutOf(fight.round, true), cutOf(fight.round)];
  if (!played || !marker || !isLate(moment, played)) return moment;
  if (!marker.played && compareMoments(moment, marker) === 0) return moment;
  return justAfter(comparePlaces(at, played) === 0 ? played : marker);
}

export function moveEvent(fight: Fight, id: string, when: When): Fight {
  const event = comingEvent(fight, id);
  return moveTo(fight, event, momentAt(fight, event, placeWhen(fight, when)));
}

export function hold(fight: Fight, id: string): Fight {
  const before = comingEvent(fight, id);
  if (before.held || before.kind === "effect" || before.kind === "recovery" || before.feet !== undefined)
    refuse("notHoldable");
  const event: FightEvent = defined({ ...before, held: true, finished: undefined, provisional: undefined });
  // A spell that waits to begin has no landing yet: it is held with its begin.
  const held = mapEvents(fight, (each) =>
    each === before ? event : each.begin === id ? { ...each, held: true } : each,
  );
  return rulesetFor(fight.round).clock.running ? follow(held, event, before) : held;
}

/** The event becomes the present one, ahead of whatever the marker was waiting on. */
export function actNow(fight: Fight, id: string): Fight {
  const { round } = fight;
  if (fight.phase !== "play") refuse("notPlaced");
  const event = comingEvent(fight, id);
  const [marker, last] = [markerOf(round), lastPlayed(round)];
  if (event === marker) return fight;
  if (marker && isPresent(round, marker)) return moveTo(fight, event, { ...placeOf(marker), rank: marker.rank }, id);
  const lowest = Math.min(marker?.rank[0] ?? 0, last?.rank[0] ?? 0);
  return moveTo(fight, event, { ...placeWhen(fight, {}), rank: [lowest - 1] }, id);
}

export interface Addition extends When {
  who?: string;
  label?: string;
  target?: string;
  secret?: boolean;
  every?: string;
}

/** A further blow for a creature, or an event that has none. */
export function addEvent(fight: Fight, { who, label, target, secret, every, ...when }: Addition): Fight {
  const { round } = fight;
  const creature = who === undefined ? undefined : creatureOf(fight, who);
  if (!creature && !label) refuse("noLabel");
  if (creature && !isIn(creature)) refuse("isOut", { name: creature.name });
  if (target !== undefined) creatureOf(fight, target);
  const span = every === undefined ? undefined : unitsOf(every, rulesetFor(round).clock);
  if (span !== undefined && (creature || approx(span) < 1 / 3)) refuse("badRepeat");

  const base = { who: who ?? null, kind: creature ? "blow" : "effect" } as const;
  const cut =
    when.time === undefined && when.after === undefined && when.round === undefined
      ? (cutOf(round) ?? markerOf(round))
      : undefined;
  const bare: FightEvent = {
    id: idMaker(
      round,
      base.who,
      round.events.filter((event) => event.who === base.who),
    )(),
    ...base,
    ...(cut ? justAfter(cut) : momentAt(fight, base, placeWhen(fight, when))),
    origin: round.number,
    why: { notes: [["added"]] },
    extra: true,
  };
  const event = creature ? withDeed(fight, bare, actorOf(fight, creature), "blow") : bare;
  return put(fight, [{ ...event, ...defined({ label, target, secret: secret || undefined, every: span }) }]);
}

export function cancel(fight: Fight, id: string, note?: string): Fight {
  const { round } = fight;
  const event = comingEvent(fight, id);
  if (isUnderWay(round, event)) return loseSpells(fight, [event], { cause: "spoiled", note });
  const opener = event.begin ?? id;
  const both = round.events.filter((each) => each.id === opener || each.begin === opener);
  const next = respend(
    withSpent(lose(fight, both, { cause: "cancelled", note }), both),
    both.length > 1 ? [event.who] : [],
  );
  const waiting = both.find((each) => each.spot && (each.held || each.provisional));
  return waiting && rulesetFor(round).clock.running
    ? follow(next, { ...waiting, ...(waiting.held ? placeWhen(fight, {}) : {}) }, waiting)
    : next;
}

/** Brings a lost event back: a spell is let stand. If the marker has passed it, it comes next. */
export function restore(fight: Fight, id: string): Fight {
  const { round } = fight;
  const lost = eventOf(round, id);
  if (!lost.lost || lost.lost.cause === "idle") refuse("notLost");
  const begin = findIn(round.events, lost.begin);
  if (begin?.lost) return restore(fight, begin.id);
  const cut = cutOf(round);
  if (cut && isPast(round, id)) return moveTo(fight, { ...lost, held: undefined }, justAfter(cut));
  const back = mapEvents(fight, (event) =>
    event === lost || event.begin === id ? defined({ ...event, lost: undefined, held: undefined }) : event,
  );
  return lost.kind === "effect" || lost.kind === "begin" ? respend(back, [lost.who]) : back;
}

/** Aims an event at another creature, and with it the rest of its owner's blows at the same one. */
export function retarget(fight: Fight, id: string, target: string | undefined): Fight {
  const { round } = fight;
  const aimed = comingEvent(fight, id);
  if (target !== undefined) creatureOf(fight, target);
  const opener = aimed.begin ?? id;
  const follows = (event: FightEvent): boolean =>
    aimed.kind === "blow" &&
    event.kind === "blow" &&
    event.who === aimed.who &&
    event.target === aimed.target &&
    compareMoments(event, aimed) >= 0 &&
    !isPast(round, event.id);
  const next = mapEvents(fight, (event) =>
    event.id === opener || event.begin === opener || follows(event) ? defined({ ...event, target }) : event,
  );
  const declared = aimed.who === null ? undefined : own(round.declared, aimed.who);
  if (!declared || declared.action !== aimed.action || declared.target !== aimed.target) return next;
  const aim = <T extends object>(each: T): Record<string, T> => ({ [aimed.who!]: defined({ ...each, target }) });
  const stands = isStrike(declared.action) ? own(fight.standing, aimed.who!) : undefined;
  return withRound(
    { ...next, standing: { ...next.standing, ...(stands && aim(stands)) } },
    { declared: { ...round.declared, ...aim(declared) } },
  );
}
