// Manual changes to single events: adding, cancelling, restoring and retargeting them.
import { defined, findIn, own } from "../../util/index.ts";
import { duration, fields, id, maybe, text, unitsOf, yesNo } from "../input/index.ts";
import {
  approx,
  compareMoments,
  cutOf,
  eventOf,
  isIn,
  isPast,
  isPulse,
  isStrike,
  justAfter,
  LIMITS,
  mapEvents,
  markerOf,
  refuse,
  withRound,
  type Declarations,
  type Fight,
  type FightEvent,
  type Moment,
  type Round,
} from "../model/index.ts";
import {
  comingEvent,
  creatureOf,
  fighterNow,
  idMaker,
  isUnderWay,
  lose,
  loseSpells,
  momentAt,
  moveTo,
  partingMoment,
  pin,
  placeWhen,
  presentPlace,
  putEvents,
  rescheduleAfter,
  respend,
  rulesetFor,
  withAction,
  withBeginning,
  withEffect,
  withSpent,
  type When,
} from "../scheduling/index.ts";
import { eventId, handler, WHEN_FIELDS } from "./handler.ts";

export interface Addition extends When {
  who?: string;
  label?: string;
  target?: string;
  secret?: boolean;
  every?: string;
  /** The blow answers one that met its owner's defence. */
  counter?: boolean;
  /** The blow is at one who flees, just before it moves. */
  parting?: boolean;
  /** With no time given, it follows the last event played, and not the present one. */
  sincePlayed?: boolean;
}

/** Just after the present moment, or with `sincePlayed` after the last one played, which may be in the round before. */
function nextMoment(round: Round, sincePlayed?: boolean): Moment | undefined {
  const [cut, marker] = [cutOf(round, sincePlayed), markerOf(round)];
  if (cut || !marker) return cut && justAfter(cut);
  if (!sincePlayed) return justAfter(marker);
  return { round: marker.round, time: marker.time, rank: [Math.min(0, marker.rank[0] ?? 0) - 1] };
}

/** A further blow for a creature, or an event that has none. With no time given, it comes next. */
function addEvent(fight: Fight, addition: Addition): Fight {
  const { who, label, target, secret, every, counter, parting, sincePlayed, ...when } = addition;
  const { round } = fight;
  const { clock } = rulesetFor(round);
  const creature = who === undefined ? undefined : creatureOf(fight, who);
  if (!creature && !label) refuse("noLabel");
  if (creature && !isIn(creature)) refuse("isOut", { name: creature.name });
  if (target !== undefined) creatureOf(fight, target);
  const span = every === undefined ? undefined : unitsOf(every, clock);
  if (span !== undefined && (creature || approx(span) < LIMITS.shortestRepeat)) refuse("badRepeat");

  const base = { who: who ?? null, kind: creature ? "blow" : "effect" } as const;
  const timeGiven = (when.time ?? when.after ?? when.round) !== undefined;
  const bare: FightEvent = {
    id: idMaker(round, base.who, round.events)(),
    ...base,
    ...((parting && (partingMoment(fight, target) ?? refuse("notComing"))) ||
      (!timeGiven && nextMoment(round, sincePlayed)) ||
      momentAt(fight, base, placeWhen(round, when))),
    origin: round.number,
    why: { notes: [["added"]] },
    extra: true,
  };
  const event = creature ? withAction(fight, bare, fighterNow(fight, creature), "blow") : bare;
  const named = { ...event, ...defined({ label, target, secret: secret || undefined }) };
  if (named.kind !== "blow") return putEvents(fight, [defined({ ...named, every: span }) as FightEvent]);
  // A blow with a name of its own is one blow, and not its owner's whole routine.
  const parts = label || counter ? undefined : named.parts;
  return putEvents(fight, [
    defined({ ...named, parts, ...(parting && { parting }), ...(counter && { counter, label }) }),
  ]);
}

/** A spell that is under way is spoiled. One that is not goes with its begin. */
function cancel(fight: Fight, id: string, note?: string): Fight {
  const { round } = fight;
  const event = comingEvent(fight, id);
  if (isUnderWay(round, event)) return loseSpells(fight, [event], { cause: "spoiled", note });
  const opener = findIn(round.events, event.begin) ?? event;
  const both = round.events.filter((each) => each === opener || each.begin === opener.id);
  const lost = withSpent(lose(fight, both, { cause: "cancelled", note }), both);
  // On a running clock this blow was the creature's only place, so it needs another.
  if (rulesetFor(round).scheduling.chained && (opener.held || opener.provisional)) {
    return rescheduleAfter(lost, opener.held ? { ...opener, ...presentPlace(round) } : opener, opener);
  }
  return opener.kind === "begin" ? respend(lost, [opener.who]) : lost;
}

/** Brings a lost event back: a spell is let stand. If the marker has passed it, it comes next. */
export function restore(fight: Fight, id: string): Fight {
  const { round } = fight;
  const lost = eventOf(round, id);
  if (!lost.lost || lost.lost.cause === "idle") refuse("notLost");
  if (lost.who !== null) creatureOf(fight, lost.who);
  const begin = findIn(round.events, lost.begin);
  if (begin?.lost) return restore(fight, begin.id);
  const cut = cutOf(round);
  if (cut && isPast(round, id)) return moveTo(fight, { ...lost, held: undefined }, justAfter(cut));
  const event = defined({ ...lost, lost: undefined, held: undefined });
  const back = pin(putEvents(fight, withEffect(fight, event)), event);
  return lost.kind === "effect" || lost.kind === "begin" ? respend(back, [lost.who]) : back;
}

/** Aims an event at another creature, and with it the rest of its owner's blows at the same one. */
export function retarget(fight: Fight, id: string, target: string | undefined): Fight {
  const { round } = fight;
  const aimed = comingEvent(fight, id);
  if (target !== undefined) creatureOf(fight, target);
  const opener = aimed.begin ?? id;
  const isLaterBlow = (event: FightEvent): boolean =>
    [aimed, event].every((each) => each.kind === "blow" || isPulse(each)) &&
    event.who === aimed.who &&
    event.target === aimed.target &&
    compareMoments(event, aimed) >= 0 &&
    !isPast(round, event.id);
  const next = mapEvents(fight, (event) =>
    event.id === opener || event.begin === opener || isLaterBlow(event) ? defined({ ...event, target }) : event,
  );

  const { who } = aimed;
  const declared = who === null || fight.phase !== "play" ? undefined : own(round.declared, who);
  if (who === null || !declared || declared.action !== aimed.action || declared.target !== aimed.target) return next;
  const aim = (declarations: Declarations): Declarations => {
    const declaration = own(declarations, who);
    return declaration
      ? { ...declarations, [who]: defined({ ...declaration, target, targets: undefined }) }
      : declarations;
  };
  // One who has a target rule goes back to it in the next round.
  const lasts = isStrike(declared.action) && !own(fight.standing, who)?.targets;
  const standing = lasts ? aim(fight.standing) : fight.standing;
  return withRound({ ...next, standing }, { declared: aim(round.declared) });
}

/** Hides an event that has no creature from the players, or reveals it. What repeats it follows suit. */
function hide(fight: Fight, id: string, hidden: boolean): Fight {
  const event = eventOf(fight.round, id);
  if (event.who !== null) refuse("notHideable");
  return mapEvents(fight, (each) => (each === event ? defined({ ...event, secret: hidden || undefined }) : each));
}

export const MANUAL_COMMANDS = {
  add: handler<Addition>({
    shape: fields({
      who: maybe(id),
      label: maybe(text),
      target: maybe(id),
      secret: maybe(yesNo),
      every: maybe(duration),
      counter: maybe(yesNo),
      parting: maybe(yesNo),
      sincePlayed: maybe(yesNo),
      ...WHEN_FIELDS,
    }),
    run: (fight, command) => addEvent(withBeginning(fight), command),
    isRuling: () => true,
  }),
  cancel: handler({
    shape: fields({ event: eventId, note: maybe(text) }),
    run: (fight, { event, note }) => cancel(fight, event, note),
  }),
  restore: handler({ shape: fields({ event: eventId }), run: (fight, { event }) => restore(fight, event) }),
  hide: handler({
    shape: fields({ event: eventId, hidden: yesNo }),
    run: (fight, { event, hidden }) => hide(fight, event, hidden),
  }),
  retarget: handler({
    shape: fields({ event: eventId, target: maybe(id) }),
    run: (fight, { event, target }) => retarget(fight, event, target),
  }),
};
