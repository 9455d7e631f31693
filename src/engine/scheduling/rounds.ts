// A fight's start, its surprise, and the opening and closing of each round.
import { deepEqual, defined, findIn, own } from "../../util/index.ts";
import {
  DEFAULT_ACTION,
  isAtOnce,
  isIn,
  isLive,
  isOccupying,
  isTimed,
  restOf,
  traitsOf,
  withMarker,
  withRest,
  withRound,
  type Beginning,
  type Declarations,
  type Declared,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { rulesetOf, surprisedFor } from "../rules/index.ts";
import { firstTime, secondsAt } from "./calendar.ts";
import { gapOf } from "./closing.ts";
import { declarationOf, fighterNow, mayDeclare, missingDice, rulesetFor, withinRules } from "./fighters.ts";
import { heldOf, lose, loseSpells, spellsOf } from "./losses.ts";
import { place } from "./placing.ts";
import { passEnds } from "./playing.ts";
import { emptyRound, preparedFor, withPrepared } from "./progress.ts";
import { withPlacesKept } from "./returning.ts";
import { withRules } from "./rule-change.ts";
import { followTargetRules } from "./targeting.ts";

/** The fight as it stands, as the point that an export starts from. */
export function beginningOf({ roster, sides, round }: Fight): Beginning {
  return { roster, sides, rules: round.rules };
}

/** From its first event on, a fight remembers how it began. */
export function withBeginning(fight: Fight): Fight {
  if (fight.first) return fight;
  const roster = fight.roster.map((creature) => ({
    ...creature,
    stats: withinRules(creature.stats, fight.round.rules),
  }));
  return { ...fight, roster, first: beginningOf({ ...fight, roster }) };
}

/** A spell that was declared under rules that need no time takes none under those that do. */
function withTime(declared: Declared, round: Round): Declared {
  const lacks = isTimed(declared.action) && declared.time === undefined && !rulesetOf(round.rules).rules.timeOptional;
  return lacks && !isAtOnce(declared) ? { ...declared, time: "0" } : declared;
}

/** What the round would be placed from: the declarations of those who are in or will be, and the dice that still have an owner. */
export function openingOf(fight: Fight): NonNullable<Round["opening"]> {
  const { round } = fight;
  const able = fight.roster.filter((creature) => mayDeclare(fight, creature));
  const declared = able.flatMap(({ id }) => {
    const declaration = own(round.declared, id) ?? (fight.preferences.standing ? own(fight.standing, id) : undefined);
    return declaration ? [[id, withTime(withinRules(declaration, round.rules), round)] as const] : [];
  });
  const bySide = round.number === 0 || rulesetOf(round.rules).rules.dice?.by === "side";
  const isOwned = (key: string): boolean => !!(bySide ? findIn(fight.sides, key) : !findIn(fight.roster, key)?.left);
  const dice = Object.entries(round.dice).filter(([key]) => isOwned(key));
  return { declared: Object.fromEntries(declared), dice: Object.fromEntries(dice) };
}

/** What follows once declarations can no longer be taken back: they stand for later rounds, and moving abandons a spell. */
export function takeEffect(fight: Fight, ids: readonly string[]): Fight {
  const standing = { ...fight.standing };
  for (const id of ids) {
    const declared = own(fight.round.declared, id);
    if (!declared) continue;
    if (traitsOf(declared.action).stands) {
      // Blows that were set for the whole fight stand, unlike those typed for one round.
      const once = declared.lookUp && declared.blows !== findIn(fight.roster, id)?.stats.blows;
      const action = traitsOf(declared.action).special ? DEFAULT_ACTION : declared.action;
      const stands = defined({
        ...declared,
        action,
        move: undefined,
        distance: undefined,
        measured: undefined,
        blows: once ? undefined : declared.blows,
      });
      if (!deepEqual(stands, own(standing, id))) standing[id] = stands;
    } else if (traitsOf(own(standing, id)?.action).moves) delete standing[id];
  }
  const next = { ...fight, standing };
  if (!rulesetOf(fight.round.rules).options.moveAbandons) return next;
  const movers = ids.filter((id) => traitsOf(declarationOf(fight, id).action).moves);
  if (movers.length === 0) return next;
  // To its caster, a spell has begun or landed once they have ended that event, although the GM may not have come to it.
  const begun = restOf(next.round).filter(
    (event) => isOccupying(event) && movers.includes(event.who!) && findIn(next.round.events, event.begin)?.finished,
  );
  const spells = [...spellsOf(next, movers), ...begun].filter((spell) => !spell.finished);
  return loseSpells(next, spells, { cause: "abandoned" });
}

/** The dice fall: everybody's events are placed. */
export function placeRound(waiting: Fight): Fight {
  const open = followTargetRules(waiting);
  const opening = openingOf(open);
  const fight = withRound({ ...withBeginning(open), phase: "play" }, { ...opening, opening });
  const ids = fight.roster.filter(isIn).map(({ id }) => id);
  return withMarker(withPlacesKept(place(takeEffect(fight, Object.keys(opening.declared)), ids)));
}

/** Dice are needed for every side that is in. A creature that will do nothing can go without its own. */
export function neededDice(fight: Fight): string[] {
  const { rules, options } = rulesetOf(fight.round.rules);
  if (rules.dice?.by === "side" || rules.dice?.once) return missingDice(fight);
  const spells = restOf(fight.round).filter((event) => isOccupying(event) && isLive(event));
  const casters = new Set(spells.map((event) => event.who));
  return missingDice(fight).filter((id) => {
    const { idle, moves } = traitsOf(declarationOf(fight, id).action);
    return !idle && (!casters.has(id) || (moves && options.moveAbandons));
  });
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

/** For how many segments the surprise dice surprise anybody. */
export function surpriseLength(fight: Fight): number {
  const { options, rules } = rulesetOf(fight.round.rules);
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

/** A spell or item that found no blow to begin on waits for the next round's, and whoever is still closing goes on. */
function unspent(fight: Fight): Declarations {
  if (!rulesetFor(fight.round).scheduling.spendsBlows) return {};
  const waits = ([id, each]: [string, Declarations[string]]): boolean =>
    (isTimed(each.action) ? !each.spent : fight.round.number > 0 && gapOf(fight.round, each) > 0) &&
    isIn(findIn(fight.roster, id)!);
  return Object.fromEntries(Object.entries(fight.round.declared).filter(waits));
}

export function closeRound(over: Fight): Fight {
  const playing = passEnds(over, true);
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
