// Published types. Add to them only what leaves callers' programs compiling.
import type { Conclusion, Question, Sighting } from "../model/index.ts";
import type {
  AnyDeclaration,
  ConditionTerms,
  Creature,
  Declaration,
  Dice,
  Habits,
  Options,
  Side,
  Stats,
  Time,
  Variant,
  Weapon,
} from "./fight.ts";

/** Why something was not done. `lang/` has the words for each code under `BLOW.refusal`. */
export interface Refusal {
  code: string;
  data?: Record<string, string | number>;
  /** Where in a file or command: "rounds[0].dice". */
  place?: string;
}

export type Outcome<T> =
  | ({ ok: true } & T)
  | {
      ok: false;

      refusal: Refusal;
    };

/** A time as people say it, in the round given or this one. What is past the round's end carries over. */
export interface When {
  /** Where there are passes, it may name one: "pass 2, 22". */
  time?: Time;
  round?: number;
  /** A duration from now, in place of a time. */
  after?: string;
}

export interface Result {
  event: string;
  /** Null takes the result off again. */
  hit?: boolean | null;
  /** In place of what was recorded. Any but 0 makes it a hit. */
  damage?: number;
  note?: string;
  target?: string;
}

export interface Addition extends When {
  /** With no time given, it follows the last event played, and not the present one. */
  sincePlayed?: boolean;
  who?: string;
  label?: string;
  target?: string;
  secret?: boolean;
  every?: string;
  counter?: boolean;
}

export type Newcomer = Pick<Creature, "id"> & Partial<Omit<Creature, "left">>;
export interface Edit {
  name?: string;
  side?: string;
  hidden?: boolean;
  defeated?: boolean;
  /** Laid over the stats set for this fight. */
  stats?: Stats;
  /** Stats to take from the sheet or the defaults again. */
  unset?: (keyof Stats)[];
  /** Replaces what the sheet says. */
  sheet?: Stats;
}

export interface Next {
  /** Play these events, not the present stop. */
  events?: string[];
  /** Play the whole moment, or the rest of the round. */
  through?: "moment" | "round";
  /** Cuts a run of pulses short, after this second. */
  until?: number;
  /** Their owner ends the `events`, which cannot settle anything that the GM has yet to rule on. */
  byPlayer?: boolean;
  hit?: boolean;
  /** Those of the events that hit. The rest missed. */
  hits?: string[];
  note?: string;
  cost?: number;
  /** Dice for the round, when this step is the one that places it. */
  dice?: Dice;
}

/** Where the round stands to the player who sent a command: the last event that they saw played, and the present one. */
export interface Seen {
  played?: string;
  marker?: string;
}

/** Everything that can be done to a fight. Values are read as people type them. */
export interface Commands {
  start: object;
  next: Next;
  declare: { declare: Record<string, AnyDeclaration>; nextRound?: boolean; sincePlayed?: boolean; seen?: Seen };
  /** With `once`, only their next blows. */
  aim: { who: string[]; target: string; once?: boolean };
  dice: { dice: Dice };
  surprise: { dice: Dice };
  prepare: { round: number; declare?: Record<string, AnyDeclaration>; dice?: Dice; ready?: boolean };
  result: Result;
  report: { event: string; hit?: boolean; damage?: number; rolls?: number; target?: string; spoils?: boolean };
  cost: { event: string; cost: number };
  pay: { who: string; cost: number };
  hit: { who: string[]; by?: string };
  observe: { saw: Sighting };
  assign: Conclusion & { observation: string; spoils?: boolean };
  ask: { question: Question };
  answer: { question: string; choice?: string; who?: string[] };
  out: { who: string[]; reason?: string; again?: boolean };
  in: { who: string[] };
  condition: ConditionTerms & { who?: string[]; label?: string; event?: string; sincePlayed?: boolean };
  extend: { who?: string[]; label?: string; by: string };
  end: { who?: string[]; label?: string };
  hold: { event: string };
  act: { event: string; seen?: Seen };
  move: When & { event: string; exactly?: boolean };
  add: Addition;
  cancel: { event: string; note?: string };
  restore: { event: string };
  hide: { event: string; hidden: boolean };
  retarget: { event: string; target?: string };
  /** Updates the distance in whatever `who` has declared at `target`. */
  distance: { who: string; target: string; feet: number; measured?: boolean };
  /** With `back`, those who had left go on as they were, and only their ids are read. */
  join: { creatures: Newcomer[]; back?: boolean };
  leave: { who: string[] };
  /** Without a name, they go back among their kind. */
  squad: { who: string[]; name?: string };
  /** Says who is nearest, to a creature whose target rule is "nearest". */
  nearest: { who: string; target: string };
  edit: { edit: Record<string, Edit> };
  side: Side & { remove?: boolean };
  rules: { rules: Variant };
  habits: Partial<Habits>;
}

export type Command = {
  [T in keyof Commands]: { type: T } & Commands[T];
}[keyof Commands];

export interface FileCombatant extends Stats {
  id: string;
  name?: string;
  side?: string;
  squad?: string;
  hidden?: boolean;
  /** Why it is out from the start. */
  out?: string;
  sheet?: Stats;
}

/** How many of a round's events have been played. "declaring" is before they are placed. */
export type Progress = number | "declaring";
export interface FileRuling {
  /** "TIME id:kind" */
  after?: string;
  played?: Progress;
  hit?: string[];
  out?: string[];
  declare?: Record<string, Declaration>;
  do?: Command;
}

export interface FileRound {
  dice?: Dice;
  declare?: Record<string, Declaration>;
  rulings?: FileRuling[];
  /** Where an export was made. Play goes no further. */
  stop?: Progress;
}

export interface FightFile {
  rules: string;
  options?: Options;
  /** The name of the house rules that `options` are. */
  variant?: string;
  weapons?: Weapon[];
  /** The speed factor of a weapon that is not in the table, and is no claw or bite. */
  unknownFactor?: number;
  /** One who declares nothing, and has a bow or a sling, shoots it. */
  bowsShoot?: boolean;
  tenMinuteTurns?: boolean;
  title?: string;
  sides?: Side[];
  combatants: FileCombatant[];
  surprise?: Dice;
  surpriseRound?: Pick<FileRound, "rulings" | "stop">;
  rounds: FileRound[];
}
