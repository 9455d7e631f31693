// Published types. Add to them only what leaves callers' programs compiling.

/** An exact time, as a whole number or a reduced fraction: "4", "10/3". Equal times are equal strings. */
export type Time = string;
export declare const ACTIONS: readonly ["attack", "missile", "cast", "trigger", "move", "hold", "none"];
export type Action = (typeof ACTIONS)[number];
/** Actions since the first release. Fields typed `Action` can hold them: they are kept out of it so that tables by action compile. */
export type AddedAction = "charge" | "set" | "other" | "withdraw" | "flee";
export type AnyAction = Action | AddedAction;
export type EventKind = "blow" | "begin" | "effect" | "move" | "recovery";
/** Once a condition has run out, a round's events and its history have this kind too. */
export type AddedKind = "end";
export type Dice = Readonly<Record<string, number>>;
export interface Stats {
  blows?: string;
  dexterity?: number;
  weapon?: string;
  /** What a sheet knows of `weapon`. A creature with a missile shoots unless it declares otherwise. */
  weaponKind?: "missile" | "natural";
  weaponLength?: number;
  speed?: number;
  factor?: number;
  reaction?: number;
  modifier?: number;
  /** Size as a characteristic, under strike ranks. */
  size?: number;
  /** How many dice it rolls for initiative. */
  dice?: number;
  pace?: number;
  /** Feet a round. */
  movement?: number;
  /** Its blow comes after everybody else's, under rules with phases. */
  slow?: boolean;
  routine?: string[];
}

/** Several creatures or a whole side, shared out evenly, or each creature's nearest enemy. */
export type TargetRule = string[] | { side: string } | "nearest";

export interface Declaration extends Stats {
  action: Action;
  label?: string;
  target?: string;
  /** Picks `target` if none is given, and again whenever that one is out. */
  targets?: TargetRule;
  time?: string;
  move?: number;
  /** Feet to its target. */
  distance?: number;
  /** The same as measured on the map. A `distance` wins over it. */
  measured?: number;
  defence?: string;
  secret?: boolean;
  item?: string;
  condition?: ConditionTerms;
  /** The weapon's figures, shots included, are looked up when the round is placed. */
  lookUp?: boolean;
}

export type AnyDeclaration = Omit<Declaration, "action"> & { action: AnyAction };

export interface ConditionTerms {
  /** A duration. Without it, until the GM ends it. */
  lasts?: string;
  out?: boolean;
  /** Multiplies blows, or divides their cost: "2", "1/2". */
  rate?: Time;
  secret?: boolean;
}

/** `spent` once its spell, item or hold has been used. */
export type Declared = Declaration & { spent?: true };

export type Declarations = Readonly<Record<string, Declared>>;
export interface Creature {
  id: string;
  name: string;
  side: string;
  /** The name of the part of its side that it is declared for and stacked with. */
  squad?: string;
  hidden?: boolean;
  stats: Stats;
  sheet?: Stats;
  out?: string;
  left?: true;
  defeated?: boolean;
}

export interface Side {
  id: string;
  name?: string;
}

export interface Weapon {
  name: string;
  factor: number;
  feet: number;
  shots?: string;
}

export type OptionValue = number | string | boolean | Readonly<Record<string, number>>;
export type Options = Readonly<Record<string, OptionValue>>;
/** A set of rules as one table plays it. */
export interface Variant {
  id: string;
  name?: string;
  options?: Options;
  weapons?: Weapon[];
}

/** One addend of a placement: ["die", 4], ["weapon", 0, "dagger"]. */
export type Term = [key: string, value: number, name?: string];
export type Note = [key: string, data?: Record<string, number | string>];
/** Why an event falls where it does. Keys are looked up in `lang/`. */
export interface Reason {
  sum?: Term[];
  notes?: Note[];
}

/** Orders the events of one time, lowest first. Equal ranks are simultaneous. */
export type Rank = readonly number[];
/** On a clock that runs down, `time` still rises through the round. A view has the count. */
export interface Place {
  round: number;
  time: Time;
}

export interface Loss {
  cause: "out" | "spoiled" | "abandoned" | "cancelled" | "lapsed" | "idle";
  note?: string;
  by?: string;
}

export interface FightEvent extends Place {
  id: string;
  who: string | null;
  kind: EventKind;
  rank: Rank;
  origin: number;
  why: Reason;
  action?: Action;
  label?: string;
  target?: string;
  secret?: boolean;
  item?: string;
  nth?: number;
  of?: number;
  strikes?: number;
  feet?: number;
  from?: Place;
  begin?: string;
  lasts?: Time;
  every?: Time;
  spot?: true;
  provisional?: true;
  closing?: true;
  extra?: true;
  pinned?: true;
  was?: Place;
  held?: true;
  finished?: true;
  lost?: Loss;
  hit?: boolean;
  /** The hit points that it took. */
  damage?: number;
  /** It has been carried out in the game system, although the marker may still be on it. */
  made?: true;
  /** How many attack rolls were made for it. */
  rolls?: number;
  /** Its result came from the game system, and not from the GM's hand. */
  reported?: true;
  note?: string;
}

/** A command as it was carried out. `played` counts the round's events before it; null is before they were placed. */
export interface Ruling {
  played: number | null;
  command: { type: string } & Record<string, unknown>;
}

/** A target rule gave `who` another target. `played` is as in a ruling. */
export interface Retargeting {
  who: string;
  from: string;
  to: string;
  played: number | null;
}

/** A note whose event went when its creature was placed again, and was given no other. */
export interface StrayNote {
  who: string;
  note: string;
  /** How many of the round's events had been played. */
  played: number;
}

export interface Round {
  number: number;
  rules: Variant;
  length: number;
  seconds: number;
  units: number;
  dice: Dice;
  declared: Declarations;
  opening?: { dice: Dice; declared: Declarations };
  events: readonly FightEvent[];
  played: string | null;
  playedCount: number;
  marker: string | null;
  rulings: readonly Ruling[];
  retargeted?: readonly Retargeting[];
  strayNotes?: readonly StrayNote[];
}

/** Declarations and dice for a round that has not been placed yet. */
export interface Ahead {
  round: number;
  declared: Declarations;
  dice: Dice;
  ready?: true;
}

/** How a table differs from a fight file. */
export interface Habits {
  standing: boolean;
  ask: boolean;
  pause: boolean;
}

export interface Fight {
  phase: "setup" | "declare" | "play";
  habits: Habits;
  roster: readonly Creature[];
  sides: readonly Side[];
  surprise?: Dice;
  round: Round;
  history: readonly Round[];
  standing: Declarations;
  ahead: readonly Ahead[];
  nextRules?: Variant;
  first?: Beginning;
}

export interface Beginning {
  roster: readonly Creature[];
  sides: readonly Side[];
  rules: Variant;
}

export declare function withRound(fight: Fight, changes: Partial<Round>): Fight;
/** Whether any round, surprise included, has been placed. */
export declare const hasBegun: (fight: Fight) => boolean;
export declare const isIn: ({ out, left }: { out?: string; left?: boolean }) => boolean;

export declare const isTimed: (action: Action | undefined) => boolean;
export declare const isStrike: (action: Action | undefined) => boolean;
