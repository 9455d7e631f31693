// Under rules that name their times: the names of a round's, and what the engine itself puts at one of them.
import { findIn, memoize } from "../../util/index.ts";
import {
  comparePlaces,
  isLate,
  isTimed,
  justAfter,
  type Cut,
  type Dice,
  type Fight,
  type FightEvent,
  type Round,
  type Time,
  type Variant,
} from "../model/index.ts";
import { diceOfUnsurprised, rulesetOf, type TimeName } from "../rules/index.ts";

const NO_DICE: Dice = {};

const namesFor = memoize((variant: Variant) =>
  memoize((dice: Dice): readonly TimeName[] | undefined => {
    const { rules, options } = rulesetOf(variant);
    return rules.times?.(dice, options);
  }),
);

const unsurprised = memoize((variant: Variant) =>
  memoize((dice: Dice) => diceOfUnsurprised(dice, rulesetOf(variant).options)),
);

/** The names of times 1, 2 and so on in round `number`. Only a round that has been placed has dice to go by. */
export function timeNames(round: Round, number = round.number, dice = round.dice): readonly TimeName[] | undefined {
  const { rules } = rulesetOf(round.rules);
  if (!rules.times || (number === 0 && !rules.surpriseRound)) return undefined;
  if (number !== round.number || !round.opening) return namesFor(round.rules)(NO_DICE);
  return namesFor(round.rules)(number === 0 ? unsurprised(round.rules)(dice) : dice);
}

/** The time after the last named one. */
export function timeAfterNamed(round: Round): Time | undefined {
  const names = timeNames(round);
  return names && String(names.length + 1);
}

/** A spell or an item that lands in a later round than it was declared in takes its side's time for spells in that round. */
export function withLongSpellsTimed({ round, roster }: Fight, events: FightEvent[], cut?: Cut): FightEvent[] {
  if (!rulesetOf(round.rules).rules.times) return events;
  return events.map((event) => {
    const { kind, action, who, origin, was, begin, finished, made } = event;
    if (kind !== "effect" || !isTimed(action) || event.round === origin) return event;
    if (was || finished || made || findIn(round.events, begin)) return event;
    const names = timeNames(round, event.round) ?? [];
    const side = findIn(roster, who)?.side ?? "";
    const own = names.findIndex(({ spells, sides }) => spells && sides?.includes(side));
    // An item outlasts its owner, whose side may have no die.
    const index = own < 0 ? names.findLastIndex(({ spells }) => spells) : own;
    if (index < 0) return event;
    const timed = { ...event, time: String(index + 1) };
    if (!cut || !isLate(timed, cut)) return timed.time === event.time ? event : timed;
    return comparePlaces(event, cut) > 0 ? { ...event, ...justAfter(cut) } : event;
  });
}
