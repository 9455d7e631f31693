// Published types. Add to them only what leaves callers' programs compiling.
import type { Action, Dice, EventKind, Options, Rank, Reason } from "./fight.ts";

export interface Clock {
  /** Units in a round. */
  length: number;
  /** Seconds in a round. */
  seconds: number;
  /** Units in a typed "segment". */
  segment: number;
  roundsPerTurn?: number;
  /** Time runs from 0 and takes fractions. Otherwise it is whole units, from 1. */
  continuous?: boolean;
  /** Times below 1 or past the length stay in their round. */
  open?: boolean;
  /** Times are shown counting on from the fight's start, and each blow follows from the one before. */
  running?: boolean;
  /** The highest time is first, and `length` is where a round is taken to start. Such a clock is `open` too. */
  down?: boolean;
  /** On a clock that runs down: the round goes in passes, each counted down in turn. */
  passes?: boolean;
}

export type OptionSpec = { key: string } & (
  | {
      kind: "number";

      default: number;
      least: number;
      most: number;
      bySide?: boolean;
    }
  | {
      kind: "switch";

      default: boolean;
    }
  | {
      kind: "choice";

      default: string;
      choices: readonly string[];
    }
);

/** A creature that is in the fight, with its declaration and stats worked out. */
export interface Actor {
  id: string;
  side: string;
  /** A hold is placed as an attack. */
  action: Exclude<Action, "hold">;
  /** Its whole number of blows this round. */
  blows: number;
  /** Haste or slow, where blows have a cost: divide the cost by it. `blows` has it already. */
  rate?: number;
  dexterity: number;
  weapon?: string;
  weaponLength: number;
  /** As given. Without it, use `factor`. */
  speed?: number;
  /** The weapon table's speed factor. */
  factor?: number;
  reaction: number;
  modifier: number;
  size?: number;
  dice?: number;
  pace: number;
  move: number;
  /** Feet a round. */
  movement?: number;
  /** The feet to cover before it can strike, if the set has the option `meleeRange`. */
  gap?: number;
  target?: string;
  /** It, or the weapon that it is using, is slow. */
  slow?: boolean;
  /** Units that its spell or item takes, and the rounds too if it was given in rounds or turns. */
  time: number;
  rounds?: number;
  /** Its next blow is a named action that takes no time, and uses no weapon. */
  atOnce?: boolean;
  /** The speed that was declared for that action, if any. */
  actionSpeed?: number;
  /** Its own die, or its side's. */
  die: number;
  /** When the spell that it already has in hand lands, counted from this round's start. Infinite if after this round. */
  landing?: number;
  /** On a running clock: when its next blow already stands, or else when its last one ended and what that cost. */
  next?: number;
  last?: { time: number; cost?: number };
  /** Where there are passes: that of `next` or `last`. */
  pass?: number;
}

export interface RoundFacts<O = Options> {
  number: number;
  clock: Clock;
  /** Every option, defaults included. */
  options: O;
  dice: Dice;
  /** Units that passed before this round. */
  units: number;
  /** The marker's time. Undefined while nothing has been played. */
  now?: number;
  everyone(): Actor[];
}

export interface Placement {
  who: string;
  /** The engine adds the effect to a `begin`. */
  kind: EventKind;
  /** From this round's start, as a number or a fraction ("20/3"). The engine carries what is past the end. */
  time: number | string;
  /** Where the clock has passes. By default the first. */
  pass?: number;
  /** The round in which it falls, if that is a later one. */
  round?: number;
  why: Reason;
  /** By default, what the rules' `rank` gives. */
  rank?: Rank;
  nth?: number;
  of?: number;
  /** How many blows this one event stands for. */
  strikes?: number;
  feet?: number;
  /** When the movement before it starts. */
  from?: number;
  /** It falls so many rounds later, at the end of that round. */
  roundsLater?: number;
}

/** What the table calls one time of a round. */
export interface TimeName {
  /** A `lang` key, or the name itself: "missiles". */
  name: string;
  /** The ids of the sides whose time it is. Those that a viewer knows of are said first: "Party: missiles". */
  sides?: readonly string[];
  /** A spell or an item of these sides that was declared in an earlier round lands here. */
  spells?: boolean;
}

/** A set of rules: where events fall, how ties break, and why. On a clock that runs down, its times are the counts. */
export interface Rules<O = Options> {
  id: string;
  /** A `lang` key, or the name itself. */
  name: string;
  /** One line on who it is for, in the same way. */
  about?: string;
  /** The ids of the game systems that it suits. In their worlds it is offered first. */
  systems?: readonly string[];
  unit: "second" | "segment" | "count";
  /** What the table calls its counts, if not counts. */
  unitName?: "rank";
  options?: readonly OptionSpec[];
  clock(options: O): Clock;
  /** The `die` option gives the faces. With `anyRoll` or a `formula`, a typed die may be higher. */
  dice?: {
    by: "side" | "combatant";
    once?: boolean;
    anyRoll?: boolean;
    readsOthers?(options: O): boolean;
    /** What one combatant rolls in place of a single die, as Foundry writes it: "3d6". */
    formula?(actor: Actor, options: O): string;
  };
  /** Each round waits for declarations, even with no dice to roll. */
  declaresFirst?: boolean;
  /** A spell or an item may be declared without a time. */
  timeOptional?: boolean;
  /** At the table, a spell with no time has that of the spell table, whose figures are AD&D's. */
  spellTable?: boolean;
  /** The weapon table's speed factors and shots play no part. */
  noFactors?: boolean;
  /** Any action may have a `speed`, and that of a sheet's weapon counts only when the weapon is used. */
  speedByAction?: boolean;
  /** Whether there is surprise before round 1. */
  surprise?: boolean;
  /** Surprise is one whole round, which `place` is asked to fill with the sides that are not surprised, all on one die. */
  surpriseRound?: boolean;
  /** The `movement` of a creature that has none, if not 120. */
  movement?: number;
  /** Names for a round's times, in order from time 1. Before the dice, and for a later round, `dice` is empty. */
  times?(dice: Dice, options: O): TimeName[];
  /**
   * `place` gives bare blows, and the engine spends them as declared: a spell begins on the next one, and a caster's are
   * skipped. Anyone can then declare anew at any point.
   */
  spendsBlows?: boolean;
  /** Blows per round that the rules allow. */
  blows?: { least: number; most: number; whole?: boolean };
  /** A whole routine is one blow. */
  routineIsOneBlow?: boolean;
  /** The `speed` of a weapon with this speed factor, where that is not the factor itself. */
  speedOfFactor?(this: void, factor: number): number;
  /** The stats, and `move`, that play a part. Forms offer only these. */
  uses: readonly string[];
  place(actors: readonly Actor[], round: RoundFacts<O>): Placement[];
  /** Whether nothing that others declare can move this creature's events. Without it, a preview says that it may. */
  placesAlone?(this: void, actor: Actor): boolean;
  /** Where an event stands among those of its time. Effects are best left at `EFFECTS`. */
  rank(kind: EventKind, actor: Actor, time: number, options: O): Rank;
}
