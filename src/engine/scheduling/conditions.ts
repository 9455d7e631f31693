// Giving a condition and taking it away, and what either does to its creature.
import { defined, findIn, groupBy } from "../../util/index.ts";
import { unitsOf } from "../input/index.ts";
import {
  approx,
  comparePlaces,
  conditionId,
  holdingOn,
  isIn,
  reasonOut,
  sameLabel,
  type Condition,
  type ConditionTerms,
  type Fight,
  type FightEvent,
  type Place,
  type Round,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import { endsWithRound, placeAfter } from "./calendar.ts";
import { rulesetFor } from "./fighters.ts";
import { loseFuture } from "./losses.ts";
import { place } from "./placing.ts";
import { conditionRate } from "./rates.ts";
import { comeBack } from "./returning.ts";
import { retargetAfter } from "./targeting.ts";

/** `lasts` after a place. A count outside its round is taken as the round's nearer edge. */
export function endAfter(round: Round, from: Place, lasts: string, opening = false): Place {
  const { clock } = rulesetOf(round.rules);
  const span = unitsOf(lasts, clock);
  if (!endsWithRound(round) || (clock.down && !opening)) return placeAfter(round, from, span);
  const passed = (opening ? 0 : Math.max(1, Math.min(clock.length, approx(from.time)))) + approx(span);
  const later = Math.max(0, Math.ceil(passed / clock.length) - 1);
  return { round: from.round + later, time: String(passed - later * clock.length) };
}

export interface Cause {
  /** The GM's doing: a rate counts in the present round, and what a creature has missed by coming back late comes next. */
  byHand?: boolean;
  /** It takes effect from the last event played, not from the marker. */
  sincePlayed?: boolean;
  /** The event that gives a creature its condition, if one does. */
  by?: (who: string | null) => string | undefined;
}

/** Sets the conditions. Creatures go out and come back in, and those whose rate has changed are placed again. */
export function withConditions(before: Fight, conditions: readonly Condition[], cause: Cause): Fight {
  const changed = new Set(conditions.flatMap((each, i) => (each === before.conditions[i] ? [] : each.who)));
  const affected = before.roster.filter(({ id, left }) => changed.has(id) && !left);
  const roster = before.roster.map((creature) => {
    const out = changed.has(creature.id) && !creature.left ? reasonOut(conditions, creature.id) : creature.out;
    return out === creature.out ? creature : defined({ ...creature, out });
  });
  const same = roster.every((creature, i) => creature === before.roster[i]);
  let fight: Fight = { ...before, conditions, roster: same ? before.roster : roster };
  const those = (was: boolean, is: boolean): string[] =>
    affected.filter((each) => isIn(each) === was && isIn(findIn(roster, each.id)!) === is).map(({ id }) => id);

  for (const [reason, going] of groupBy(those(true, false), (id) => findIn(roster, id)!.out)) {
    fight = loseFuture(fight, going, reason || undefined);
  }
  fight = comeBack(fight, those(false, true), !cause.byHand);
  if (!same) fight = retargetAfter(fight, those(true, false));
  const { chained } = rulesetFor(fight.round).scheduling;
  const rateChanged = those(true, true).filter((id) => conditionRate(fight, id) !== conditionRate(before, id));
  return cause.byHand || chained ? place(fight, rateChanged, { sincePlayed: cause.sincePlayed }) : fight;
}

const outlasts = (a: Condition, b: Condition): boolean =>
  !a.until || (!!b.until && comparePlaces(a.until, b.until) > 0);

/** The same label again: the later end stands. */
function renewed(old: Condition, given: Condition): Condition {
  const { until, opening } = outlasts(given, old) ? given : old;
  const rateFrom = old.rate === given.rate && old.rate ? Math.min(old.rateFrom!, given.rateFrom!) : given.rateFrom;
  return defined({
    ...old,
    ...given,
    id: old.id,
    from: old.from,
    by: old.by,
    until,
    opening,
    rateFrom: rateFrom ?? old.rateFrom,
    secret: old.secret && given.secret,
  });
}

export type GivenCondition = ConditionTerms & Pick<Condition, "label">;

/** Puts a condition on each of `who` that has not left, or on nobody if none is named. */
export function give(fight: Fight, who: readonly string[], given: GivenCondition, from: Place, cause: Cause): Fight {
  const { round } = fight;
  const { label, lasts, rate } = given;
  const opening = fight.phase !== "play";
  const terms = {
    label,
    out: given.out || undefined,
    rate,
    rateFrom: rate === undefined ? undefined : round.number + (cause.byHand ? 0 : 1),
    secret: given.secret || undefined,
    from,
    opening: (opening && !!lasts) || undefined,
    until: lasts === undefined ? undefined : endAfter(round, from, lasts, opening),
  };
  const bearers = who.length ? [...new Set(who)].filter((id) => !findIn(fight.roster, id)?.left) : [null];
  const conditions = [...fight.conditions];
  for (const id of bearers) {
    const condition = defined({ id: conditionId(fight.conditions, id, label), who: id, ...terms, by: cause.by?.(id) });
    const old = label && holdingOn(fight.conditions, id).find((each) => sameLabel(each.label, label));
    if (old) conditions[conditions.indexOf(old)] = renewed(old, condition);
    else conditions.push(condition);
  }
  return withConditions(fight, conditions, cause);
}

/** What an event that has been played leaves behind. */
export function giveFromEvent(fight: Fight, event: FightEvent): Fight {
  if (!event.condition) return fight;
  const { who = [event.target ?? event.who ?? []].flat(), ...terms } = event.condition;
  const from = { round: event.round, time: event.time };
  return give(fight, who, { label: event.label, ...terms }, from, { sincePlayed: true, by: () => event.id });
}

export function endConditions(fight: Fight, ending: readonly Condition[], ended: Place, cause: Cause): Fight {
  if (ending.length === 0) return fight;
  const chosen = new Set(ending);
  const conditions = fight.conditions.map((each) =>
    chosen.has(each) ? defined({ ...each, ended, early: cause.byHand || undefined }) : each,
  );
  return withConditions(fight, conditions, cause);
}
