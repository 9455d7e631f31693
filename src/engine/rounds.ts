// A fight's start, its surprise, and the opening and closing of each round.
import { actorOf, declarationOf, missingDice, rulesetFor } from "./actors.ts";
import { converted, firstTime, secondsAt } from "./calendar.ts";
import { takeEffect } from "./declaring.ts";
import {
  isIn,
  isTimed,
  withRound,
  type Ahead,
  type Declarations,
  type Dice,
  type Fight,
  type FightEvent,
  type Habits,
  type Round,
  type Variant,
} from "./fight.ts";
import { heldOf, lose } from "./losses.ts";
import { isLive, lastPlayed, markerOf, restOf, withRest } from "./order.ts";
import { place } from "./placing.ts";
import { defined, findIn, own } from "./records.ts";
import { refuse } from "./refusal.ts";
import { rulesetOf } from "./rules/registry.ts";
import { surprisedFor } from "./rules/surprise.ts";

export const TABLE_HABITS: Habits = { standing: true, ask: false, pause: false };

function emptyRound(number: number, rules: Variant): Round {
  const { length } = rulesetOf(rules).clock;
  const blank = { dice: {}, declared: {}, events: [], played: null, playedCount: 0, marker: null, rulings: [] };
  return { number, rules, length, seconds: 0, units: 0, ...blank };
}

export function newFight(rules: Variant, habits: Habits = TABLE_HABITS): Fight {
  return {
    phase: "setup",
    habits,
    roster: [],
    sides: [],
    round: emptyRound(1, rules),
    history: [],
    standing: {},
    ahead: [],
  };
}

/** Foundry's round: 0 before the start, and 1 in surprise. */
export const roundNumber = (fight: Fight): number => (fight.phase === "setup" ? 0 : Math.max(1, fight.round.number));

/** Whole seconds since the fight began. */
export function secondsElapsed({ round }: Fight): number {
  const event = markerOf(round) ?? lastPlayed(round);
  return event ? secondsAt(round, event.time) : round.seconds;
}

export const aheadOf = (fight: Fight, round: number): Ahead | undefined =>
  fight.ahead.find((each) => each.round === round);

export function withAhead(fight: Fight, round: number, more: Partial<Ahead>): Fight {
  const before = aheadOf(fight, round);
  const merged: Ahead = {
    ...before,
    ...more,
    round,
    declared: { ...before?.declared, ...more.declared },
    dice: { ...before?.dice, ...more.dice },
  };
  return { ...fight, ahead: [...fight.ahead.filter((each) => each !== before), merged] };
}

/** The dice fall: everybody's events are placed. */
export function placeRound(open: Fight): Fight {
  const ids = open.roster.filter(isIn).map(({ id }) => id);
  const declared = Object.fromEntries(
    ids
      .filter((id) => own(open.round.declared, id) ?? (open.habits.standing && own(open.standing, id)))
      .map((id) => [id, declarationOf(open, id)]),
  );
  const first = open.first ?? { roster: open.roster, sides: open.sides };
  const fight = withRound(
    { ...open, first, phase: "play" },
    { declared, opening: { declared, dice: open.round.dice } },
  );
  return place(takeEffect(fight, ids), ids);
}

/** Dice are needed for every side that is in. A creature that will do nothing can go without its own. */
export function checkDice(fight: Fight): void {
  const { dice } = rulesetOf(fight.round.rules).rules;
  const spells = restOf(fight.round).filter(
    (event) => event.action === "cast" && event.kind === "effect" && isLive(event),
  );
  const idle = (id: string): boolean =>
    declarationOf(fight, id).action === "none" || spells.some((event) => event.who === id);
  const [missing] = missingDice(fight).filter((key) => dice?.by === "side" || dice?.once || !idle(key));
  if (missing !== undefined) refuse("missingDie", { value: missing });
}

/** Opens the round's declarations, or goes straight on where there is nothing to wait for. */
function open(fight: Fight): Fight {
  const { round, habits } = fight;
  const ahead = aheadOf(fight, round.number);
  const waiting = withRound(
    { ...fight, phase: "declare", ahead: fight.ahead.filter((each) => each.round > round.number) },
    { declared: { ...round.declared, ...ahead?.declared }, dice: { ...round.dice, ...ahead?.dice } },
  );
  const { dice } = rulesetOf(round.rules).rules;
  const rolls = !!dice && (!dice.once || missingDice(waiting).length > 0);
  const ready = ahead?.ready ? missingDice(waiting).length === 0 : !rolls && !habits.ask;
  return ready ? placeRound(waiting) : waiting;
}

export function start(fight: Fight): Fight {
  const { round, surprise = {} } = fight;
  const { options, rules } = rulesetOf(round.rules);
  const actors = rules.surprise ? fight.roster.filter(isIn).map((creature) => actorOf(fight, creature)) : [];
  const length = Math.max(0, ...actors.map((actor) => surprisedFor(actor, surprise, options)));
  if (length === 0) return open(fight);
  // What was declared before the start is for round 1.
  const waiting = withAhead(fight, 1, { declared: round.declared, dice: round.dice });
  return placeRound(withRound(waiting, { number: 0, length, dice: surprise, declared: {} }));
}

/** A spell or item that found no blow to begin on waits for the next round's. */
function unspent(fight: Fight): Declarations {
  if (!rulesetFor(fight.round).rules.spendsBlows) return {};
  const waits = ([id, { action, spent }]: [string, Declarations[string]]): boolean =>
    isTimed(action) && !spent && isIn(findIn(fight.roster, id)!);
  return Object.fromEntries(Object.entries(fight.round.declared).filter(waits));
}

/** Gives a round that has not been placed other rules. */
export function withRules(fight: Fight, rules: Variant): Fight {
  const before = fight.round;
  const [was, is] = [rulesetOf(before.rules), rulesetOf(rules)];
  const sameSet = was.rules === is.rules;
  const sameDie = sameSet && (was.options.die === is.options.die || is.rules.dice?.once);
  const dice: Dice = sameDie ? before.dice : {};
  const round: Round = { ...before, rules, length: is.clock.length, dice, units: sameSet ? before.units : 0 };
  const sameClock = sameSet && was.clock.length === is.clock.length;
  const events = sameClock
    ? before.events
    : before.events
        .filter((event) => sameSet || !event.provisional)
        .map((event) => ({ ...event, ...converted(event, before, round) }));
  const ahead = sameDie ? fight.ahead : fight.ahead.map((each) => ({ ...each, dice: {} }));
  return withRest(defined({ ...fight, ahead, nextRules: undefined, round }), events);
}

export function closeRound(playing: Fight): Fight {
  const { options, rules } = rulesetOf(playing.round.rules);
  const lapse =
    options.holdLapses === "round" ? heldOf(playing.round).filter((event) => event.round <= playing.round.number) : [];
  const fight = lose(playing, lapse, { cause: "lapsed" });
  const { round } = fight;
  const number = round.number + 1;
  const events = round.events.flatMap((event): FightEvent[] => {
    if (event.round > round.number) return [event];
    return event.held && !event.lost ? [{ ...event, round: number, time: firstTime(round) }] : [];
  });
  const next: Fight = {
    ...fight,
    phase: "declare",
    history: [...fight.history, round],
    round: {
      ...emptyRound(number, round.rules),
      seconds: secondsAt(round, "end"),
      units: round.units + round.length,
      dice: rules.dice?.once ? round.dice : {},
      declared: unspent(fight),
      events,
    },
  };
  return open(fight.nextRules ? withRules(next, fight.nextRules) : withRest(next, events));
}
