// Giving a round that has not been placed other rules, and what becomes of the events carried into it.
import { defined, findIn } from "../../util/index.ts";
import {
  approx,
  ceiling,
  compareMoments,
  exact,
  LIMITS,
  over,
  placeOf,
  times,
  withRest,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
  type Time,
  type Variant,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { convertedPlace, offsetOf, placeAt } from "./calendar.ts";

const isSameSet = (a: Round, b: Round): boolean => rulesetOf(a.rules).rules === rulesetOf(b.rules).rules;

/** Under another set, an event falls as far through its round, and repeats as often in one. */
function inOtherSet(event: FightEvent, from: Round, to: Round): FightEvent {
  const scaled = (span: Time): Time => {
    const units = times(span, `${to.length}/${from.length}`);
    return rulesetOf(to.rules).clock.continuous ? units : exact(ceiling(units));
  };
  const moved = defined({ ...event, ...convertedPlace(event, from, to), closing: undefined, spot: undefined });
  const lasts = event.lasts && scaled(event.lasts);
  if (moved.kind !== "effect") return moved.kind === "begin" ? defined({ ...moved, lasts }) : moved;
  const every = moved.every && scaled(moved.every);
  return defined({
    ...moved,
    every: every && approx(every) < LIMITS.shortestRepeat ? exact(LIMITS.shortestRepeat) : every,
    lasts,
  });
}

function carriedInto(to: Round, from: Round): FightEvent[] {
  const sameSet = isSameSet(from, to);
  if (sameSet && from.length === to.length) return [...from.events];
  // With rounds of another length, what was so many units away still is.
  if (sameSet) return from.events.map((event) => ({ ...event, ...placeAt(to, offsetOf(from, event)) }));
  const events = from.events.filter((event) => !event.provisional).map((event) => inOtherSet(event, from, to));
  // A coarser clock must not bring a landing before its begin.
  return events.map((event) => {
    const begin = findIn(events, event.begin);
    return begin && compareMoments(event, begin) <= 0
      ? { ...event, ...placeOf(begin), rank: [...begin.rank, 0] }
      : event;
  });
}

/** A condition ends as far through its round under another set, and as many units away under the same one. */
function conditionsInto(to: Round, from: Round, conditions: Fight["conditions"]): Fight["conditions"] {
  const sameSet = isSameSet(from, to);
  if (sameSet && from.length === to.length) return conditions;
  const moved = (place: Place): Place =>
    sameSet ? placeAt(to, offsetOf(from, place)) : convertedPlace(place, from, to);
  // A bare number is in the rules' own unit, which may have changed.
  const inRounds = (every: string): string =>
    sameSet || /[a-z]/.test(every) ? every : `${over(every, from.length)} round`;
  return conditions.map((each) => {
    const { until, next, every, ended } = each;
    if (ended || !(until ?? next)) return each;
    return defined({
      ...each,
      until: until && moved(until),
      next: next && moved(next),
      every: every && inRounds(every),
    });
  });
}

export function withRules(fight: Fight, rules: Variant): Fight {
  const before = fight.round;
  const [was, is] = [rulesetOf(before.rules), rulesetOf(rules)];
  const sameSet = was.rules === is.rules;
  const sameDie = sameSet && (was.options.die === is.options.die || is.rules.dice?.once);
  const round: Round = {
    ...before,
    rules,
    length: is.clock.length,
    dice: sameDie ? before.dice : {},
    units: sameSet ? before.units : 0,
  };
  const prepared = sameDie ? fight.prepared : fight.prepared.map((each) => ({ ...each, dice: {} }));
  const surpriseStands = fight.history.length > 0 || was.options.surpriseDie === is.options.surpriseDie;
  const surprise = surpriseStands ? fight.surprise : undefined;
  const conditions = conditionsInto(round, before, fight.conditions);
  const changed = defined({ ...fight, prepared, surprise, conditions, nextRules: undefined, round });
  return withRest(changed, carriedInto(round, before));
}
