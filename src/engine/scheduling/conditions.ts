// Giving a condition and taking it away, and what either does to its creature.
import { defined, findIn, groupBy } from "../../util/index.ts";
import { unitsOf } from "../input/index.ts";
import {
  approx,
  comparePlaces,
  conditionId,
  editionOf,
  exact,
  holding,
  holdingOn,
  isDeath,
  isFallen,
  isIn,
  isOfCondition,
  isPast,
  lastPlayed,
  LIMITS,
  placeOf,
  reasonOut,
  refuse,
  roundWith,
  sameLabel,
  withMarker,
  withRound,
  type Condition,
  type Fight,
  type FightEvent,
  type GivenCondition,
  type Place,
  type Round,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { endsWithRound, placeAfter } from "./calendar.ts";
import { rulesetFor } from "./fighters.ts";
import { loseFuture } from "./losses.ts";
import { withPartingBlows } from "./parting.ts";
import { place } from "./placing.ts";
import { conditionRate } from "./rates.ts";
import { comeBack } from "./returning.ts";
import { withTurnedWithdrawing } from "./standing.ts";
import { retargetAfter } from "./targeting.ts";
import { presentPlace } from "./when.ts";

/** `lasts` after a place. A count outside its round is taken as the round's nearer edge. */
export function endAfter(round: Round, from: Place, lasts: string, opening = false): Place {
  const { clock } = rulesetOf(round.rules);
  const span = unitsOf(lasts, clock);
  if (!endsWithRound(round) || (clock.down && !opening)) return placeAfter(round, from, span);
  const passed = (opening ? 0 : Math.max(1, Math.min(clock.length, approx(from.time)))) + approx(span);
  const later = Math.max(0, Math.ceil(passed / clock.length) - 1);
  return { round: from.round + later, time: String(passed - later * clock.length) };
}

/** Where a condition that does its work `every` so often does so next. */
export function repeatAfter(round: Round, from: Place, every: string, opening = false): Place {
  const isTooShort = approx(unitsOf(every, rulesetOf(round.rules).clock)) < LIMITS.shortestRepeat;
  return endAfter(round, from, isTooShort ? exact(LIMITS.shortestRepeat) : every, opening);
}

export interface Cause {
  /** The GM's doing: a rate counts in the present round, and what a creature has missed by coming back late comes next. */
  byHand?: boolean;
  /** It takes effect from the last event played, not from the marker. */
  sincePlayed?: boolean;
  /** The event that gives a creature its condition, if one does. */
  by?: (who: string | null) => string | undefined;
  /** The GM's word at the table: its length replaces that of one with the same label. */
  replaces?: boolean;
  caster?: string;
  /** The time until its ongoing effect first works, if that is not `every`. */
  first?: string;
  /** The round that it starts in, which may be over. */
  round?: Round;
  /** A death from before death took a creature's conditions away. */
  keepsOthers?: boolean;
}

/** Takes away the waiting stops of conditions that have ended, or that now end elsewhere. */
export function withoutStaleStops(fight: Fight, before: readonly Condition[]): Fight {
  const { round, conditions } = fight;
  const isStale = (event: FightEvent): boolean => {
    if (!isOfCondition(event) || isPast(round, event.id)) return false;
    const [was, is] = [findIn(before, event.source), findIn(conditions, event.source)];
    return !is || !!is.ended || (event.kind === "end" && is.until !== was?.until);
  };
  const events = round.events.filter((event) => !isStale(event));
  return events.length === round.events.length ? fight : withMarker(withRound(fight, { events }));
}

const endedSilently = (all: readonly Condition[], ending: readonly Condition[], ended: Place): Condition[] =>
  all.map((each) => (ending.includes(each) ? { ...each, ended, silent: true } : each));

/** Ends what is sustained by those who are out or have left. */
export function withCastersFollowed(fight: Fight): Fight {
  const isGone = (id: string | undefined): boolean => !isIn(findIn(fight.roster, id) ?? { left: true });
  const ending = holding(fight.conditions).filter(({ sustained, caster }) => sustained && isGone(caster));
  if (ending.length === 0) return fight;
  const ended = placeOf(lastPlayed(fight.round) ?? presentPlace(fight.round));
  return withConditions(fight, endedSilently(fight.conditions, ending, ended), { sincePlayed: true });
}

/** A fight that was stored with more goes on, as long as it gains none. */
function checkConditionCount(before: readonly Condition[], after: readonly Condition[]): void {
  if (after.length <= before.length) return;
  if (after.length > LIMITS.conditions) refuse("tooManyConditions", { most: LIMITS.conditions });
  if (after.slice(before.length).some(({ who }) => holdingOn(after, who).length > LIMITS.conditionsAtOnce))
    refuse("tooManyAtOnce", { most: LIMITS.conditionsAtOnce });
}

/** Sets the conditions. Creatures go out and come back in, and those whose rate has changed are placed again. */
export function withConditions(before: Fight, conditions: readonly Condition[], cause: Cause): Fight {
  checkConditionCount(before.conditions, conditions);
  const changed = new Set(conditions.filter((each, i) => each !== before.conditions[i]).map(({ who }) => who));
  const affected = before.roster.filter(({ id, left }) => changed.has(id) && !left);
  const roster = before.roster.map((creature) => {
    const out = changed.has(creature.id) && !creature.left ? reasonOut(conditions, creature.id) : creature.out;
    return out === creature.out ? creature : defined({ ...creature, out });
  });
  const same = roster.every((creature, i) => creature === before.roster[i]);
  let fight = withoutStaleStops({ ...before, conditions, roster: same ? before.roster : roster }, before.conditions);
  const those = (was: boolean, is: boolean): string[] =>
    affected.filter((each) => isIn(each) === was && isIn(findIn(roster, each.id)!) === is).map(({ id }) => id);

  for (const [reason, going] of groupBy(those(true, false), (id) => findIn(roster, id)!.out)) {
    fight = loseFuture(fight, going, reason || undefined);
  }
  fight = comeBack(fight, those(false, true), !cause.byHand);
  if (!same) fight = retargetAfter(fight, those(true, false));
  const { chained } = rulesetFor(fight.round).scheduling;
  const rateChanged = those(true, true).filter((id) => conditionRate(fight, id) !== conditionRate(before, id));
  if (cause.byHand || chained) fight = place(fight, rateChanged, { sincePlayed: cause.sincePlayed });
  return withCastersFollowed(same ? fight : withPartingBlows(fight));
}

const outlasts = (a: Condition, b: Condition): boolean =>
  !a.until || (!!b.until && comparePlaces(a.until, b.until) > 0);

/** The same label again: the later end stands, unless the new one `replaces` it. */
function renewed(old: Condition, given: Condition, { replaces, first }: Cause): Condition {
  const { until, opening, rolled, byHand, sustained, caster } = replaces || outlasts(given, old) ? given : old;
  const rateFrom = old.rate === given.rate && old.rate ? Math.min(old.rateFrom!, given.rateFrom!) : given.rateFrom;
  return defined({
    ...old,
    ...given,
    id: old.id,
    from: old.from,
    by: old.by,
    ...{ until, opening, rolled, byHand, sustained, caster },
    next: !first && old.every === (given.every ?? old.every) ? old.next : given.next,
    rateFrom: rateFrom ?? old.rateFrom,
    secret: old.secret && given.secret,
  });
}

const needsCaster = ({ sustained, then }: GivenCondition): boolean => !!sustained || (!!then && needsCaster(then));

/** Puts a condition on each of `who` that has not left, or on nobody if none is named. */
export function give(fight: Fight, who: readonly string[], given: GivenCondition, from: Place, cause: Cause): Fight {
  const { round = fight.round } = cause;
  const { label, lasts, rate, every, amount, then } = given;
  const opening = fight.phase !== "play" && round === fight.round;
  const terms = {
    label,
    out: given.out || undefined,
    rate,
    rateFrom: rate === undefined ? undefined : round.number + (cause.byHand ? 0 : 1),
    secret: given.secret || undefined,
    from,
    opening: (opening && !!lasts) || undefined,
    until: lasts === undefined ? undefined : endAfter(round, from, lasts, opening),
    ...{ every, amount, then },
    next: every === undefined ? undefined : repeatAfter(round, from, cause.first ?? every, opening),
    sustained: (given.sustained && cause.caster !== undefined) || undefined,
    caster: needsCaster(given) ? cause.caster : undefined,
    withdraws: given.withdraws || undefined,
    rolled: given.rolled || undefined,
    byHand: (cause.replaces && !!rate) || undefined,
  };
  // The dead neither burn, sicken nor wake. In the first edition they woke.
  const passes = !!(every ?? then) || (lasts !== undefined && editionOf(round) > 1);
  const isSpared = (id: string): boolean =>
    !!findIn(fight.roster, id)?.left || (passes && holdingOn(fight.conditions, id).some(isDeath));
  const bearers = who.length ? [...new Set(who)].filter((id) => !isSpared(id)) : [null];
  const conditions = [...fight.conditions];
  for (const id of bearers) {
    const condition = defined({
      id: conditionId(fight.conditions, id, label, terms.secret),
      who: id,
      ...terms,
      by: cause.by?.(id),
    });
    const old = label && holdingOn(fight.conditions, id).find((each) => sameLabel(each.label, label));
    if (old) conditions[conditions.indexOf(old)] = renewed(old, condition, cause);
    else conditions.push(condition);
  }
  const dead = isDeath(given) && !cause.keepsOthers ? bearers : [];
  const others = dead.flatMap((id) => (id === null ? [] : holdingOn(conditions, id))).filter((each) => !isDeath(each));
  const next = withConditions(fight, others.length ? endedSilently(conditions, others, from) : conditions, cause);
  return given.withdraws ? withTurnedWithdrawing(next, who, cause.sincePlayed) : next;
}

/** One who is marked as defeated keeps its conditions, in case it is raised, but they do it no more harm. */
export const isPastHarm = ({ conditions }: Fight, { who }: Condition): boolean =>
  holdingOn(conditions, who).some(({ out, label }) => out && isFallen(label));

/** These conditions run out, and whatever follows each one starts. */
export function runOut(fight: Fight, ending: readonly Condition[], ended: Place): Fight {
  // Whoever comes back after the round's last event has nothing more in it.
  const paused = (each: Fight): Fight => (endsWithRound(fight.round) ? { ...each, phase: "declare" } : each);
  const next = { ...endConditions(paused(fight), ending, ended, { sincePlayed: true }), phase: fight.phase };
  return ending.reduce((last, condition) => {
    const { who, then, until, caster } = condition;
    return then && !isPastHarm(last, condition)
      ? give(last, who === null ? [] : [who], then, until!, { sincePlayed: true, caster })
      : last;
  }, next);
}

/** What an event that has been played leaves behind. */
export function giveFromEvent(fight: Fight, event: FightEvent): Fight {
  if (!event.condition) return fight;
  if (event.kind === "end") {
    const ending = holding(fight.conditions).filter(({ id }) => id === event.source);
    return runOut(fight, ending, placeOf(event));
  }
  const { who = [event.target ?? event.who ?? []].flat(), ...terms } = event.condition;
  const from = { round: event.round, time: event.time };
  return give(fight, who, { label: event.label, ...terms }, from, {
    sincePlayed: true,
    by: () => event.id,
    caster: event.who ?? undefined,
    round: roundWith(fight, event.id),
  });
}

export function endConditions(fight: Fight, ending: readonly Condition[], ended: Place, cause: Cause): Fight {
  if (ending.length === 0) return fight;
  const chosen = new Set(ending);
  // Nobody is told that one who is marked as defeated wakes.
  const isUnheard = ({ who }: Condition): boolean => !cause.byHand && isFallen(findIn(fight.roster, who)?.out);
  const conditions = fight.conditions.map((each) =>
    chosen.has(each)
      ? defined({ ...each, ended, early: cause.byHand || undefined, silent: isUnheard(each) || undefined })
      : each,
  );
  return withConditions(fight, conditions, cause);
}
