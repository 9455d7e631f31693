// A creature's stats and declaration, worked out for the rules.
import { defined, findIn, own } from "../../util/index.ts";
import { parseDuration, unitsOf } from "../input/index.ts";
import {
  approx,
  blowsInRound,
  ceiling,
  DEFAULT_ACTION,
  exact,
  findWeapon,
  hasUnknownWeapon,
  holdingOn,
  isAtOnce,
  isIn,
  isOccupying,
  isTimed,
  LIMITS,
  NO_ACTION,
  NO_ATTACKS,
  over,
  placedAs,
  refuse,
  returnRound,
  saidTime,
  SHOOTING_ACTION,
  times,
  traitsOf,
  WITHDRAWING_ACTION,
  withRound,
  type Clock,
  type Creature,
  type Declaration,
  type Declared,
  type Fight,
  type FightEvent,
  type Preferences,
  type Round,
  type Stats,
  type Time,
  type Variant,
} from "../model/index.ts";
import { CHARGE_ROUNDS, rulesetOf, surpriseRuleset, type Fighter, type Rules, type Ruleset } from "../rules/index.ts";
import { endsWithRound, offsetOf } from "./calendar.ts";
import { conditionRate } from "./rates.ts";
import { allowedRate } from "./rule-limits.ts";
import { actionWith, statsFor, usualStats } from "./stats.ts";
import { gapOf } from "./closing.ts";

export const DEFAULT_STATS = {
  blows: "1",
  dexterity: 10,
  weaponLength: 0,
  speed: 0,
  reaction: 0,
  modifier: 0,
  size: 10,
  dice: 1,
  pace: 5,
  movement: 120,
};

/** The stats of a creature that has none, under these rules. */
export const defaultStats = ({ movement }: Pick<Rules, "movement">): typeof DEFAULT_STATS =>
  movement === undefined ? DEFAULT_STATS : { ...DEFAULT_STATS, movement };

const STRIKING: Declared = { action: DEFAULT_ACTION };
const SHOOTING: Declared = { action: SHOOTING_ACTION };
const SHOOTING_BY_TABLE: Declared = { ...SHOOTING, lookUp: true };

/** What a creature does when nothing is declared for it. */
function undeclared(stats: Stats, { bowsShoot }: Preferences, rules: Variant): Declared {
  if (stats.weaponKind === "missile") return SHOOTING;
  return bowsShoot && actionWith(stats, rules) === SHOOTING_ACTION ? SHOOTING_BY_TABLE : STRIKING;
}

export function creatureOf(fight: Fight, id: string): Creature {
  const creature = findIn(fight.roster, id);
  return creature && !creature.left ? creature : refuse("nobody", { value: id });
}

/** The rules of this round, which in surprise are surprise's own. */
export function rulesetFor(round: Round): Ruleset {
  const ruleset = rulesetOf(round.rules);
  return round.number === 0 ? surpriseRuleset(ruleset, round.length) : ruleset;
}

export const isTurned = ({ conditions }: Fight, id: string): boolean =>
  holdingOn(conditions, id).some(({ withdraws }) => withdraws);

export const WITHDRAWING: Declared = { action: WITHDRAWING_ACTION };

/** What a creature goes on doing in a round for which nothing has been declared. */
export function standingOf(fight: Fight, id: string): Declared | undefined {
  if (isTurned(fight, id)) return WITHDRAWING;
  return fight.preferences.standing ? own(fight.standing, id) : undefined;
}

/** Placing a round writes its standing declarations out, so from then on the round alone says. */
export function declarationOf(fight: Fight, id: string): Declared {
  const { round, preferences, phase, roster } = fight;
  const declared = own(round.declared, id) ?? (phase === "play" ? undefined : standingOf(fight, id));
  if (declared) return declared;
  const creature = findIn(roster, id);
  return creature ? undeclared(usualStats(creature), preferences, round.rules) : STRIKING;
}

/** What a creature does once its spell, item or hold has been used. */
export function afterwardsOf(fight: Fight, id: string): Declaration | undefined {
  const { spent, ...declared } = declarationOf(fight, id);
  if (!spent) return undefined;
  if (!isTimed(declared.action)) return { ...declared, action: placedAs(declared.action) };
  const action = actionAfterwards(rulesetFor(fight.round));
  return defined<Declaration>({ action, target: own(fight.standing, id)?.target, defence: declared.defence });
}

function hasChargedLately({ history, round }: Fight, id: string): boolean {
  const recent = history.filter(({ number }) => round.number - number < CHARGE_ROUNDS);
  return recent.some(({ declared }) => traitsOf(own(declared, id)?.action).charges);
}

function rateOf({ blows, routine }: Stats, rules: Rules, rate: Time): string {
  const usual = blows ?? String((!rules.routineIsOneBlow && routine?.length) || 1);
  const quickened = rate === "1" ? usual : times(usual, rate);
  return allowedRate(approx(quickened) > LIMITS.blows ? exact(LIMITS.blows) : quickened, rules);
}

export function dieOf(round: Round, creature: Creature): number | undefined {
  const { dice } = rulesetOf(round.rules).rules;
  return dice && own(round.dice, dice.by === "side" ? creature.side : creature.id);
}

/** A creature as the rules see it, with what the engine needs to spend its blows. */
export interface DeclaredFighter extends Fighter {
  declared: Declared;
  routine?: string[];
  lasts: Time;
}

/** How rules that do not spend blows see a named action that takes no time. */
const ONE_BARE_BLOW = { blows: 1, weapon: undefined, weaponLength: 0, speed: 0, factor: undefined };

/** What it does once its spell or item has been used. */
const actionAfterwards = ({ scheduling }: Ruleset): typeof DEFAULT_ACTION | typeof NO_ACTION =>
  scheduling.spendsBlows ? DEFAULT_ACTION : NO_ACTION;

/** The weapon's length and speed factor: as given, or else from the weapon table. */
function weaponFigures({ round, preferences }: Fight, stats: Stats): Pick<Fighter, "weaponLength" | "factor"> {
  const { weapons } = round.rules;
  const weapon = findWeapon(stats.weapon, weapons);
  return {
    weaponLength: stats.weaponLength ?? weapon?.feet ?? 0,
    factor:
      stats.factor ?? weapon?.factor ?? (hasUnknownWeapon(stats, weapons) ? preferences.unknownFactor : undefined),
  };
}

/** How long a declared spell or item takes. */
function castingTime(
  { action, time = "0" }: Declared,
  clock: Clock,
): Pick<DeclaredFighter, "lasts" | "time" | "rounds"> {
  const lasts = isTimed(action) ? unitsOf(time, clock) : "0";
  const inRounds = isTimed(action) && parseDuration(time).some(({ unit }) => unit === "round" || unit === "turn");
  return { lasts, time: approx(lasts), rounds: inRounds ? ceiling(over(lasts, clock.length)) : undefined };
}

/** When the spell that it is already casting lands. Infinite if that is after this round. */
function landingOf(round: Round, clock: Clock, retained: readonly FightEvent[]): number | undefined {
  const spell = retained.findLast(isOccupying);
  return spell && (spell.round > round.number ? Infinity : approx(saidTime(clock, offsetOf(round, spell)).time));
}

/** `retained` are its events that are still to come and will not be placed again. */
export function fighterOf(fight: Fight, creature: Creature, retained: readonly FightEvent[] = []): DeclaredFighter {
  const { round } = fight;
  const ruleset = rulesetFor(round);
  const { rules, clock, scheduling } = ruleset;
  const declared = declarationOf(fight, creature.id);
  const { timed, usesWeapon, holds, charges } = traitsOf(declared.action);
  const stats = statsFor(creature, declared, {
    blows: rules.blows,
    noFactors: rules.noFactors,
    weapons: round.rules.weapons,
  });
  const rate = conditionRate(fight, creature.id);
  const atOnce = isAtOnce(declared) && !declared.spent;
  const cannotStrike = usesWeapon && !declared.weapon && stats.blows === undefined && stats.routine?.[0] === NO_ATTACKS;
  const action = cannotStrike ? NO_ACTION : atOnce ? DEFAULT_ACTION : placedAs(declared.action);
  // V8 is many times slower to add keys to an object that begins with a spread.
  return {
    id: creature.id,
    side: creature.side,
    ...defaultStats(rules),
    ...stats,
    ...weaponFigures(fight, stats),
    ...castingTime(declared, clock),
    action: timed && declared.spent ? actionAfterwards(ruleset) : action,
    blows: blowsInRound(rateOf(stats, rules, rate), Math.max(1, round.number)),
    rate: approx(rate),
    speed: rules.speedByAction && !usesWeapon ? (declared.speed ?? creature.stats.speed) : stats.speed,
    // A creature that is slow stays so with any weapon, or none. A sheet speaks of the weapon.
    slow:
      declared.slow ??
      creature.stats.slow ??
      (usesWeapon && (stats.slow ?? findWeapon(stats.weapon, round.rules.weapons)?.slow)),
    move: declared.move ?? 0,
    gap: gapOf(round, declared),
    target: holds ? undefined : declared.target,
    chargedLately: charges && hasChargedLately(fight, creature.id),
    die: dieOf(round, creature) ?? 0,
    landing: landingOf(round, clock, retained),
    declared,
    atOnce,
    actionSpeed: atOnce ? declared.speed : undefined,
    ...(atOnce && !scheduling.spendsBlows && ONE_BARE_BLOW),
    ...(atOnce && rules.speedByAction && { speed: declared.speed }),
  };
}

/** The creature as a ruling finds it. Until the round is placed its declaration can still change, so it has none. */
export function fighterNow(fight: Fight, creature: Creature): DeclaredFighter {
  return fighterOf(fight.phase === "play" ? fight : withRound({ ...fight, standing: {} }, { declared: {} }), creature);
}

/** It is in, or its conditions will let it back in by themselves. */
export const mayDeclare = ({ conditions }: Fight, creature: Creature): boolean =>
  isIn(creature) || returnRound(conditions, creature.id) < Infinity;

/** It is in, or will be in time to act in this round. */
export function takesPart({ conditions, round }: Fight, creature: Creature): boolean {
  return isIn(creature) || (!endsWithRound(round) && returnRound(conditions, creature.id) <= round.number);
}
