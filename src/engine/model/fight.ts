import { findIn } from "../../util/index.ts";
import type { Action } from "./actions.ts";
import type { Condition, GivenCondition } from "./conditions.ts";
import type { FightEvent } from "./events.ts";
import type { Observation, Question } from "./observations.ts";

export type Dice = Readonly<Record<string, number>>;

export interface Stats {
  /** Blows per round, as a reduced fraction: "3/2". */
  blows?: string;
  dexterity?: number;
  weapon?: string;
  /** What a sheet knows of `weapon` that its name may not tell. A creature with a missile shoots unless it declares otherwise. */
  weaponKind?: "missile" | "natural";
  weaponLength?: number;
  /** In the rules' units. It wins over `factor`, the speed factor, which each set counts in its own way. */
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
  /** Names for the blows of a round: claw, claw, bite. */
  routine?: string[];
  /** What a hit leaves on its target, unless that saves. */
  onHit?: GivenCondition;
  /** A condition that it has all the time, such as regeneration. */
  always?: GivenCondition;
}

/** What changes when this weapon is used in place of the one in hand. */
export type SheetWeapon = Stats & { item: string };
export type SheetStats = Stats & { weapons?: SheetWeapon[] };

/** Several creatures or a whole side, shared out evenly, or each creature's nearest enemy. */
export type TargetRule = string[] | { side: string } | "nearest";

export interface Declaration extends Stats {
  action: Action;
  label?: string;
  target?: string;
  /** Picks `target` if none is given, and again whenever that one is out. */
  targets?: TargetRule;
  /** A duration: "5 s", "3/2 round", or a bare number of the rules' units. */
  time?: string;
  /** Units spent moving first. */
  move?: number;
  /** Feet to its target. */
  distance?: number;
  /** The same as measured on the map. A `distance` wins over it. */
  measured?: number;
  defence?: string;
  secret?: boolean;
  /** The game system's own id for the weapon or spell. */
  item?: string;
  /** Its weapon is a choice, whose figures are looked up in the sheet and the weapon table. Its `blows` are for one round. */
  lookUp?: boolean;
  /** What a spell, an item or a named action leaves on its target. */
  condition?: GivenCondition;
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
  /** Set for this fight. They win over `sheet`. */
  stats: Stats;
  /** What the actor and the game system say. */
  sheet?: SheetStats;
  /** Why its conditions have it out, as all may know it, or "" when nobody said. */
  out?: string;
  /** It has left the fight, and is kept so that earlier rounds can name it. */
  left?: true;
  /** Foundry's defeated mark as last followed. */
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
  /** Shots per round, for what can be shot or thrown. */
  shots?: string;
  /** Under `phases`, its blow comes last. */
  slow?: boolean;
  onHit?: GivenCondition;
}

export type OptionValue = number | string | boolean | Readonly<Record<string, number>>;
export type Options = Readonly<Record<string, OptionValue>>;

/** A set of rules as one table plays it. */
export interface Variant {
  id: string;
  name?: string;
  options?: Options;
  /** Replaces the built-in weapon table. */
  weapons?: Weapon[];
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
  /** In the rules' units. */
  length: number;
  /** The seconds, and the units, that had passed when it opened. */
  seconds: number;
  units: number;
  dice: Dice;
  declared: Declarations;
  /** What its events were first placed from. */
  opening?: { dice: Dice; declared: Declarations };
  /** The edition of the rules that it was placed by. A round from before there were editions has none, and is of the first. */
  edition?: number;
  /** In order of play, then whatever carries into later rounds. All up to `played` are past. */
  events: readonly FightEvent[];
  played: string | null;
  playedCount: number;
  /** The event that the table is waiting on. Null before the dice and at the round's end. */
  marker: string | null;
  rulings: readonly Ruling[];
  retargeted?: readonly Retargeting[];
  strayNotes?: readonly StrayNote[];
  observations?: readonly Observation[];
}

/** Declarations and dice for a round that has not been placed yet. */
export interface PreparedRound {
  round: number;
  declared: Declarations;
  dice: Dice;
  /** Do not stop for declarations. */
  ready?: true;
}

/** How a table likes to play. The command `habits` sets them. */
export interface Preferences {
  /** Any declaration but a spell or an item stands from round to round. */
  standing: boolean;
  /** Stop for declarations even where no dice are rolled. */
  ask: boolean;
  /** Stop after the last event of each round. */
  pause: boolean;
  /** The speed factor of a weapon that is not known. Without it, such a weapon has none. */
  unknownFactor?: number;
  /** One who declares nothing shoots a weapon that the table has only as a missile, at the table's rate. */
  bowsShoot?: boolean;
}

export interface Fight {
  phase: "setup" | "declare" | "play";
  preferences: Preferences;
  roster: readonly Creature[];
  sides: readonly Side[];
  surprise?: Dice;
  round: Round;
  history: readonly Round[];
  /** By creature: the declaration that it repeats when nothing is declared. */
  standing: Declarations;
  prepared: readonly PreparedRound[];
  /** In the order that they were given. */
  conditions: readonly Condition[];
  /** Put to the GM, and not yet answered. */
  questions?: readonly Question[];
  /** Those who left before the first event. They are in no round, and come back as they were. */
  leftEarly?: readonly (Creature & { declared?: Declared })[];
  /** Rules that take over when the next round opens. */
  nextRules?: Variant;
  /** The fight when its first event was placed or added: where an export starts from. */
  first?: Beginning;
}

export interface Beginning {
  roster: readonly Creature[];
  sides: readonly Side[];
  rules: Variant;
}

/**
 * Goes up when a rule is corrected, so that a round which was played without the correction is played again as it was.
 * docs/rules/common.md lists the corrections.
 */
export const EDITION = 2;
export const editionOf = (round: Round): number => round.edition ?? 1;

export function withRound(fight: Fight, changes: Partial<Round>): Fight {
  return { ...fight, round: { ...fight.round, ...changes } };
}

/** Whether any round, surprise included, has been placed. */
export const hasBegun = (fight: Fight): boolean => fight.phase === "play" || fight.history.length > 0;
export const isIn = ({ out, left }: { out?: string; left?: boolean }): boolean => out === undefined && !left;

/** The round that an event belongs to, which is an earlier one if it has been played there. */
export function roundWith({ round, history }: Fight, id: string | undefined): Round | undefined {
  const holds = (each: Round): boolean => !!findIn(each.events, id);
  return holds(round) ? round : history.findLast(holds);
}

export const eventIn = (fight: Fight, id: string | undefined): FightEvent | undefined =>
  findIn(roundWith(fight, id)?.events ?? [], id);

/** Changes the present round or an earlier one. */
export function withChangedRound(fight: Fight, round: Round, changes: Partial<Round>): Fight {
  if (round === fight.round) return withRound(fight, changes);
  return { ...fight, history: fight.history.map((each) => (each === round ? { ...round, ...changes } : each)) };
}
