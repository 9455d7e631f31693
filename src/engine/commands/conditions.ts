// Conditions by hand: giving, extending and ending them. Going out and coming back in are cases of these.
import { CONDITION_FIELDS, duration, fields, id, ids, maybe, text, yesNo } from "../input/index.ts";
import {
  eventOf,
  holdingOn,
  isDead,
  isIn,
  isLive,
  isOfCondition,
  isPast,
  isStrike,
  lastPlayed,
  mapEvents,
  NO_REASON,
  placeOf,
  refuse,
  roundWith,
  sameLabel,
  withChangedEvent,
  type Condition,
  type EventCondition,
  type Fight,
  type FightEvent,
  type Round,
  type GivenCondition,
} from "../model/index.ts";
import { causeOfCondition } from "../record/index.ts";
import {
  giveFromEvent,
  creatureOf,
  endAfter,
  endConditions,
  give,
  pin,
  presentPlace,
  withBeginning,
  withConditions,
  type Cause,
} from "../scheduling/index.ts";
import { eventId, handler } from "./handler.ts";

export interface ConditionCommand extends GivenCondition {
  /** Left out for a condition that is on no creature, such as a wall of fire. */
  who?: string[];
  /** It starts with this event, in place of any that was declared for it, and not at the marker. */
  event?: string;
  /** It starts at the last event played, as if that had given it, so a `rate` counts from the next round. */
  sincePlayed?: boolean;
  /** Who sustains it, where no `event` says. */
  caster?: string;
  /** The GM gave it at the table: its length replaces the old, and a `rate` of n rounds counts in n rounds. */
  byHand?: boolean;
  keepsOthers?: boolean;
  /** The time until its ongoing effect first works, if that is not `every`. */
  first?: string;
}

const BY_HAND = { byHand: true };
const causeIn = (fight: Fight): Cause => ({ by: (who) => causeOfCondition(fight, who) });

/** A landing remembers what it gave, so that the GM is not asked again. */
function withGiven(fight: Fight, round: Round, event: FightEvent, condition: EventCondition): Fight {
  return isStrike(event.action) ? fight : withChangedEvent(fight, round, { ...event, condition });
}

function giveWithEvent(fight: Fight, id: string, condition: GivenCondition & { who: string[] }): Fight {
  const round = roundWith(fight, id) ?? refuse("noSuchEvent");
  const event = eventOf(round, id);
  if (!isLive(event) || isOfCondition(event) || event.kind === "begin") refuse("notComing");
  // A routine that has hit may have parts still to roll.
  if (isPast(round, id) || (event.made && isStrike(event.action)))
    return giveFromEvent(withGiven(fight, round, event, condition), { ...event, condition });
  return mapEvents(pin(fight, event), (each) => (each.id === id ? { ...each, condition } : each));
}

function giveByHand(fight: Fight, command: ConditionCommand): Fight {
  const {
    type: _type,
    who = [],
    event,
    sincePlayed,
    caster,
    byHand,
    keepsOthers,
    first,
    ...given
  } = { type: "", ...command };
  const { label, out, rate } = given;
  for (const each of [...who, caster ?? []].flat()) creatureOf(fight, each);
  if (event !== undefined) return giveWithEvent(fight, event, { ...given, who });
  if (!label && (!who.length || (!out && !rate))) refuse("conditionLabel");
  const last = sincePlayed ? lastPlayed(fight.round) : undefined;
  const cause = {
    ...causeIn(fight),
    ...(last ? { sincePlayed } : BY_HAND),
    replaces: byHand,
    caster,
    keepsOthers,
    first,
  };
  return give(fight, who, given, last ? placeOf(last) : presentPlace(fight.round), cause);
}

/** The conditions with this label on these creatures, or on nobody. */
function named(fight: Fight, { who, label }: Pick<ConditionCommand, "who" | "label">): Condition[] {
  const bearers = who?.length ? who.map((id) => creatureOf(fight, id).id) : [null];
  const isNamed = (each: Condition): boolean => sameLabel(each.label, label) || (!label && each.label === NO_REASON);
  const found = bearers.flatMap((id) => holdingOn(fight.conditions, id).filter(isNamed));
  return found.length ? found : refuse("noSuchCondition", { value: label ?? "" });
}

function extend(fight: Fight, command: Pick<ConditionCommand, "who" | "label"> & { by: string }): Fight {
  const timed = named(fight, command).filter(({ until }) => until);
  if (timed.length === 0) refuse("noEnd");
  const conditions = fight.conditions.map((each) =>
    timed.includes(each) ? { ...each, until: endAfter(fight.round, each.until!, command.by) } : each,
  );
  return withConditions(fight, conditions, BY_HAND);
}

const endNow = (fight: Fight, ending: readonly Condition[]): Fight =>
  endConditions(fight, ending, presentPlace(fight.round), BY_HAND);

export interface Out {
  who: string[];
  reason?: string;
  again?: boolean;
  /** A death takes no other condition away, as in a fight from before it did. */
  keepsOthers?: boolean;
}

/** Puts them out for good. One who is so already is passed over, unless it dies or `again` gives a new reason. */
function goOut(fight: Fight, { who, reason: label, keepsOthers, ...command }: Out): Fight {
  const again = command.again ?? (isDead(label) && !keepsOthers);
  const isOutForGood = (id: string): boolean =>
    holdingOn(fight.conditions, id).some(
      (each) => each.out && !each.until && !each.sustained && (!again || each.label === label),
    );
  const going = who.filter((id) => !isOutForGood(creatureOf(fight, id).id));
  if (going.length === 0) return fight;
  return give(fight, going, { label, out: true }, presentPlace(fight.round), {
    ...causeIn(fight),
    ...BY_HAND,
    keepsOthers,
  });
}

function comeIn(fight: Fight, who: readonly string[]): Fight {
  const absent = who.filter((id) => !isIn(creatureOf(fight, id)));
  return endNow(
    fight,
    absent.flatMap((id) => holdingOn(fight.conditions, id).filter(({ out }) => out)),
  );
}

const which = { who: maybe(ids), label: maybe(text) };

export const CONDITION_COMMANDS = {
  condition: handler<ConditionCommand>({
    shape: fields({
      who: maybe(ids),
      ...CONDITION_FIELDS,
      caster: maybe(id),
      first: maybe(duration),
      byHand: maybe(yesNo),
      keepsOthers: maybe(yesNo),
      event: maybe(eventId),
      sincePlayed: maybe(yesNo),
    }),
    run: (fight, command) => giveByHand(withBeginning(fight), command),
    isRuling: () => true,
  }),
  extend: handler({ shape: fields({ ...which, by: duration }), run: extend }),
  end: handler({ shape: fields(which), run: (fight, command) => endNow(fight, named(fight, command)) }),
  out: handler<Out>({
    shape: fields({ who: ids, reason: maybe(text), again: maybe(yesNo), keepsOthers: maybe(yesNo) }),
    run: goOut,
  }),
  in: handler({ shape: fields({ who: ids }), run: (fight, { who }) => comeIn(fight, who) }),
};
