// Conditions by hand: giving, extending and ending them. Going out and coming back in are cases of these.
import { defined } from "../../util/index.ts";
import { CONDITION_FIELDS, duration, fields, ids, maybe, text, yesNo } from "../input/index.ts";
import {
  eventOf,
  holdingOn,
  isIn,
  isLive,
  isPast,
  lastPlayed,
  mapEvents,
  NO_REASON,
  placeOf,
  refuse,
  sameLabel,
  type Condition,
  type Fight,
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
  type GivenCondition,
} from "../scheduling/index.ts";
import { eventId, handler } from "./handler.ts";

export interface ConditionCommand extends GivenCondition {
  /** Left out for a condition that is on no creature, such as a wall of fire. */
  who?: string[];
  /** It starts with this event, in place of any that was declared for it, and not at the marker. */
  event?: string;
  /** It starts at the last event played, as if that had given it, so a `rate` counts from the next round. */
  sincePlayed?: boolean;
}

const BY_HAND = { byHand: true };
const causeIn = (fight: Fight): Cause => ({ by: (who) => causeOfCondition(fight, who) });

function giveWithEvent(fight: Fight, id: string, condition: GivenCondition & { who: string[] }): Fight {
  const event = eventOf(fight.round, id);
  if (!isLive(event) || event.kind === "end" || event.kind === "begin") refuse("notComing");
  if (isPast(fight.round, id)) return giveFromEvent(fight, { ...event, condition });
  return mapEvents(pin(fight, event), (each) => (each.id === id ? { ...each, condition } : each));
}

function giveByHand(fight: Fight, { who = [], event, sincePlayed, ...rest }: ConditionCommand): Fight {
  const { label, lasts, out, rate, secret } = rest;
  const given = defined({ label, lasts, out, rate, secret });
  for (const id of who) creatureOf(fight, id);
  if (event !== undefined) return giveWithEvent(fight, event, { ...given, who });
  if (!label && (!who.length || (!out && !rate))) refuse("conditionLabel");
  const last = sincePlayed ? lastPlayed(fight.round) : undefined;
  const cause = { ...causeIn(fight), ...(last ? { sincePlayed } : BY_HAND) };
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

/** Puts them out for good. One who is so already is passed over, unless `again` gives a new reason: fled, and then dead. */
function goOut(fight: Fight, who: readonly string[], label?: string, again = false): Fight {
  const isOutForGood = (id: string): boolean =>
    holdingOn(fight.conditions, id).some((each) => each.out && !each.until && (!again || each.label === label));
  const going = who.filter((id) => !isOutForGood(creatureOf(fight, id).id));
  if (going.length === 0) return fight;
  return give(fight, going, { label, out: true }, presentPlace(fight.round), { ...causeIn(fight), ...BY_HAND });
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
      ...which,
      ...CONDITION_FIELDS,
      event: maybe(eventId),
      sincePlayed: maybe(yesNo),
    }),
    run: (fight, command) => giveByHand(withBeginning(fight), command),
    isRuling: () => true,
  }),
  extend: handler({ shape: fields({ ...which, by: duration }), run: extend }),
  end: handler({ shape: fields(which), run: (fight, command) => endNow(fight, named(fight, command)) }),
  out: handler({
    shape: fields({ who: ids, reason: maybe(text), again: maybe(yesNo) }),
    run: (fight, { who, reason, again }) => goOut(fight, who, reason, again),
  }),
  in: handler({ shape: fields({ who: ids }), run: (fight, { who }) => comeIn(fight, who) }),
};
