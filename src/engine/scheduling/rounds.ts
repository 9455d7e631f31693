// A fight's start, its surprise, and the opening and closing of each round.
import { findIn } from "../../util/index.ts";
import {
  EDITION,
  editionOf,
  isIn,
  isLive,
  isTimed,
  restOf,
  withMarker,
  withRest,
  withRound,
  type Declarations,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { isSurprised, rulesetOf, surprisedFor } from "../rules/index.ts";
import { firstTime, secondsAt } from "./calendar.ts";
import { gapOf } from "./closing.ts";
import { missingDice, neededDice } from "./dice.ts";
import { fighterNow, rulesetFor } from "./fighters.ts";
import { heldOf, lose } from "./losses.ts";
import { openingOf, withBeginning } from "./opening.ts";
import { place } from "./placing.ts";
import { passEnds } from "./playing.ts";
import { emptyRound, preparedFor, sidesIn, withPrepared } from "./progress.ts";
import { withAbsentPlaced } from "./returning.ts";
import { withRules } from "./rule-change.ts";
import { takeEffect } from "./standing.ts";
import { followTargetRules } from "./targeting.ts";

/** Places everybody's events, once the dice are in. */
export function placeRound(waiting: Fight): Fight {
  const open = followTargetRules(waiting);
  const opening = openingOf(open);
  const { edition = EDITION } = open.round;
  const fight = withRound({ ...withBeginning(open), phase: "play" }, { ...opening, opening, edition });
  const ids = fight.roster.filter(isIn).map(({ id }) => id);
  return withMarker(withAbsentPlaced(place(takeEffect(fight, Object.keys(opening.declared)), ids)));
}

/** Opens the round's declarations, or goes straight on where there is nothing to wait for. */
function open(fight: Fight): Fight {
  const { round, preferences } = fight;
  const prepared = preparedFor(fight, round.number);
  const waiting = withRound(
    { ...fight, phase: "declare", prepared: fight.prepared.filter((each) => each.round > round.number) },
    { declared: { ...round.declared, ...prepared?.declared }, dice: { ...round.dice, ...prepared?.dice } },
  );
  const { dice, declaresFirst } = rulesetOf(round.rules).rules;
  const rolls = !!dice && (!dice.once || missingDice(waiting).length > 0);
  const ready = prepared?.ready ? neededDice(waiting).length === 0 : !rolls && !declaresFirst && !preferences.ask;
  return ready ? placeRound(waiting) : followTargetRules(waiting);
}

/** For how many units the surprise dice surprise anybody. */
export function surpriseLength(fight: Fight): number {
  const { options, rules, clock } = rulesetOf(fight.round.rules);
  if (rules.surpriseRound) {
    const surprised = sidesIn(fight).map((side) => isSurprised(side, fight.surprise ?? {}, options));
    return surprised.includes(true) && surprised.includes(false) ? clock.length : 0;
  }
  const fighters = rules.surprise ? fight.roster.filter(isIn).map((creature) => fighterNow(fight, creature)) : [];
  return Math.max(0, ...fighters.map((fighter) => surprisedFor(fighter, fight.surprise ?? {}, options)));
}

export function start(fight: Fight): Fight {
  const { round, surprise = {} } = fight;
  const length = surpriseLength(fight);
  if (length === 0) return open(fight);
  // What was declared before the start is for round 1.
  const waiting = withPrepared(fight, 1, { declared: round.declared, dice: round.dice });
  return placeRound(withRound(waiting, { number: 0, length, dice: surprise, declared: {} }));
}

/** Whether a blow that was moved into a later round takes its owner's spell along. The first edition began that spell twice. */
function isTakenAlong(round: Round, id: string): boolean {
  const begins = restOf(round).filter((event) => event.who === id && event.kind === "begin" && isLive(event));
  return (
    editionOf(round) > 1 && begins.some((each) => each.origin === round.number && !each.provisional && !each.pinned)
  );
}

/** A spell or item that found no blow to begin on waits for the next round's, and whoever is still closing goes on. */
function unspent(fight: Fight): Declarations {
  const { round } = fight;
  if (!rulesetFor(round).scheduling.spendsBlows) return {};
  const waits = ([id, each]: [string, Declarations[string]]): boolean =>
    (isTimed(each.action) ? !each.spent && !isTakenAlong(round, id) : round.number > 0 && gapOf(round, each) > 0) &&
    isIn(findIn(fight.roster, id)!);
  return Object.fromEntries(Object.entries(round.declared).filter(waits));
}

function withHoldsLapsed(fight: Fight): Fight {
  const { round } = fight;
  if (rulesetOf(round.rules).options.holdLapses !== "round") return fight;
  return lose(
    fight,
    heldOf(round).filter((event) => event.round <= round.number),
    { cause: "lapsed" },
  );
}

/** What falls in a later round, and blows that are still held. */
function eventsCarriedOn(round: Round): FightEvent[] {
  return round.events.flatMap((event): FightEvent[] => {
    if (event.round > round.number) return [event];
    return event.held && !event.lost ? [{ ...event, round: round.number + 1, time: firstTime(round) }] : [];
  });
}

export function closeRound(over: Fight): Fight {
  const ended = passEnds(over, true);
  // An end that another condition follows is a stop.
  if (ended.round.marker !== null) return ended;
  const fight = withHoldsLapsed(ended);
  const { round } = fight;
  const events = eventsCarriedOn(round);
  const next: Fight = {
    ...fight,
    phase: "declare",
    history: [...fight.history, round],
    round: {
      ...emptyRound(round.number + 1, round.rules),
      seconds: secondsAt(round, "end"),
      units: round.units + round.length,
      dice: rulesetOf(round.rules).rules.dice?.once ? round.dice : {},
      declared: unspent(fight),
      events,
    },
  };
  return open(fight.nextRules ? withRules(next, fight.nextRules) : withRest(next, events));
}

/** The round ends by itself with its last event, unless there is a hold to use or a spoiled spell to let stand. */
export function closeIfOver(before: Fight, after: Fight): Fight {
  const { round } = after;
  if (after.preferences.pause || after.phase !== "play" || round.marker !== null || before.round.marker === null)
    return after;
  if (round.number !== before.round.number) return after;
  const spoiled = round.events.some(
    (event) =>
      event.lost?.cause === "spoiled" && event.round === round.number && !findIn(before.round.events, event.id)?.lost,
  );
  const stays = heldOf(round).length > 0 || (spoiled && before.roster === after.roster);
  return stays ? after : closeRound(after);
}
