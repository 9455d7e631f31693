import type { Clock, Dice, EventKind, Options, PlacedAction, Rank, Reason } from "../model/index.ts";
import type { SchedulingName } from "./scheduling.ts";

export type OptionSpec = { key: string } & (
  | { kind: "number"; default: number; least: number; most: number; bySide?: boolean }
  | { kind: "switch"; default: boolean }
  | { kind: "choice"; default: string; choices: readonly string[]; isOrder?: boolean }
);

/** A creature that is in the fight, with its declaration and stats worked out. */
export interface Fighter {
  id: string;
  side: string;
  /** A hold is placed as an attack. */
  action: PlacedAction;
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
  size: number;
  dice: number;
  pace: number;
  movement: number;
  move: number;
  /** The feet that it has to cover before it can strike. */
  gap: number;
  /** Whom it is going for. One who holds is going for nobody. */
  target?: string;
  /** It is charging, and has done so lately. */
  chargedLately?: boolean;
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
  /** When the spell that it is already casting lands, counted from this round's start. Infinite if after this round. */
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
  /** These creatures have just been given new declarations. */
  anew?: boolean;
  /** See `EDITION`. */
  edition?: number;
  everyone(): Fighter[];
}

export type PlacedKind = Exclude<EventKind, "end" | "ongoing">;

export interface Placement {
  who: string;
  /** The engine adds the effect to a `begin`. */
  kind: PlacedKind;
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
  /** In place of the declared one. */
  target?: string;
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
  unitName?: "rank" | "phase";
  options?: readonly OptionSpec[];
  clock(options: O): Clock;
  /** The `die` option gives the faces. With `anyRoll` or a `formula`, a typed die may be higher. */
  dice?: {
    by: "side" | "combatant";
    once?: boolean;
    anyRoll?: boolean;
    readsOthers?(options: O): boolean;
    /** What one combatant rolls in place of a single die, as Foundry writes it: "3d6". */
    formula?(fighter: Fighter, options: O): string;
  };
  /** Each round waits for declarations, even with no dice to roll. */
  declaresFirst?: boolean;
  /** Ways of playing it that are offered beside it, each under the name that this `lang` key gives. */
  presets?: readonly { name: string; options: Options }[];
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
  /** How the engine schedules what `place` gives. */
  scheduling?: SchedulingName;
  /** For a set with no `scheduling`: see `schedulingOf`. */
  spendsBlows?: boolean;
  /** Blows per round that the rules allow. */
  blows?: { least: number; most: number; whole?: boolean };
  /** A whole routine is one blow. */
  routineIsOneBlow?: boolean;
  /** The `speed` of a weapon with this speed factor, where that is not the factor itself. */
  speedOfFactor?(this: void, factor: number): number;
  /** The stats, `move`, and the special actions that play a part. Forms offer only these. */
  uses: readonly string[];
  place(fighters: readonly Fighter[], round: RoundFacts<O>): Placement[];
  /** Whether nothing that others declare can move this creature's events. Without it, a preview says that it may. */
  placesAlone?(this: void, fighter: Fighter): boolean;
  /** Where an event stands among those of its time. Effects are best left at `EFFECTS`. */
  rank(kind: EventKind, fighter: Fighter, time: number, options: O): Rank;
}

/** The rank of effects: before the blows of their time. */
export const EFFECTS: Rank = [-1];
