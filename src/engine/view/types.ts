import {
  isIn,
  type Action,
  type Amount,
  type EventCondition,
  type Clock,
  type Declaration,
  type Dice,
  type EventKind,
  type Fight,
  type GivenCondition,
  type Loss,
  type Options,
  type Question,
  type Reason,
  type Retargeting,
  type SheetStats,
  type Stats,
  type Time,
  type Weapon,
} from "../model/index.ts";
import type { Rules } from "../rules/index.ts";

/** How much of the enemy's future players see: all of it, who but not what, or only the present. */
export type Foresight = "all" | "who" | "present";

/** Who is looking. Views are remembered for each viewer object, so keep one until something about it changes. */
export interface Viewer {
  gm: boolean;
  /** The creatures that this user plays. */
  owns?: ReadonlySet<string>;
  /** The creatures that any player plays. Their sides are the friendly ones for a user who has none. */
  players?: ReadonlySet<string>;
  /** Hidden, besides those that the fight says are. */
  hidden?: ReadonlySet<string>;
  /** Names as this user knows them. */
  names?: ReadonlyMap<string, string>;
  foresight?: Foresight;
}

export interface CreatureView {
  id: string;
  /** No other creature in the view has it: namesakes are numbered. */
  name: string;
  side: string;
  /** Like creatures have the same `like`, which is their name without its number: "Lizard man". */
  like: string;
  /** For the GM: the name of its squad. */
  squad?: string;
  /** This viewer plays it. Never true for a GM. */
  mine: boolean;
  /** Some player plays it. */
  played: boolean;
  /** Hidden from the other players. */
  hidden: boolean;
  /** Why it is out, or "" when nobody said. */
  out?: string;
  /** For the GM and its owner: it is out, but comes back in time to act in this round. */
  returns?: true;
  left: boolean;
  /** Whether it has declared this round. Unknown for an enemy. */
  ready?: boolean;
  /** For the GM and its owner: its stats as they add up, those set for this fight, and its last attack or move. */
  stats?: Stats;
  ownStats?: Stats;
  /** What it rolls, where the rules give a formula: "3d6". */
  rolls?: string;
  standing?: Declaration;
  /** For the GM and its owner: what it declared last round, and what it has declared for the next. */
  previous?: Declaration;
  ahead?: Declaration;
  /** For the GM and its owner: its sheet, and what it goes on to do now that its spell, item or hold is used. */
  sheet?: SheetStats;
  afterwards?: Declaration;
  /** While a round is declared: the id of the landing of the spell that it is still casting. */
  casting?: string;
}

export interface SideView {
  id: string;
  /** Only if the GM has named it. */
  name?: string;
  /** The players' side. */
  friendly: boolean;
  members: CreatureView[];
}

export type EventState = "played" | "now" | "coming" | "held" | "lost";

export interface TimeNameView {
  /** A `lang` key, or the name itself. */
  name: string;
  /** The sides whose time it is, as far as the viewer knows of them. */
  sides: readonly Pick<SideView, "id" | "name">[];
}

export interface PlaceView {
  /** 0 is surprise. A later round than its page's means that it carries over. */
  round: number;
  /** As people say it. A running clock never restarts. */
  time: Time;
  /** Where the clock has passes. */
  pass?: number;
  /** Units into its round, for drawing to scale. It rises even where the clock runs down. */
  at: number;
  /** Under rules that name their times, people see this and not the number. */
  named?: TimeNameView;
}

/** One part of a routine, or one victim. */
export interface OutcomeView {
  /** For the GM: the roll and the wounds that it is made from, which `assign` can move to another event. */
  observations?: string[];
  /** Its place in `parts`, from 0. */
  part?: number;
  weapon?: string;
  target?: string;
  hit?: boolean;
  damage?: number;
  /** For the GM: whether its target made the save that it called for. */
  saved?: boolean;
}

/** A roll, or a change of hit points, that belongs to no event. */
export interface ObservationView {
  id: string;
  kind: "attack" | "use" | "wound" | "healing";
  /** More than one, if a roll came from a sheet that several share. */
  who: string[];
  weapon?: string;
  target?: string;
  hit?: boolean;
  amount?: number;
  /** A roll that was made again, or a wound that was put back. */
  takenBack?: true;
  /** A roll that was made before the round was placed, and waits for its blow. */
  early?: true;
}

export interface QuestionView extends Omit<Question, "wound"> {
  /** What the command `answer` takes as its `choice`. */
  choices: readonly string[];
  /** For morale: how many of the side are out. */
  losses?: { lost: number; of: number };
}

export interface EventView extends PlaceView {
  id: string;
  /** Null for an event with no creature. */
  who: string | null;
  kind: EventKind;
  state: EventState;
  /** The same for simultaneous events. */
  moment: string;
  mine: boolean;
  /** The viewer may know who acts, but not what they do. None of the details below is given. */
  veiled?: true;
  action?: Action;
  label?: string;
  item?: string;
  target?: string;
  targetOut?: true;
  /** For the GM: the condition that it gives. */
  condition?: EventCondition;
  /** For the GM, on the present blow: the defence that its target chose. */
  defence?: string;
  /** Hidden from the other players. */
  secret?: true;
  nth?: number;
  of?: number;
  /** How many blows this one event stands for. */
  strikes?: number;
  /** The weapons of a routine that is made as one event. */
  parts?: string[];
  /** It answers a blow that met a defence. */
  counter?: true;
  /** It is struck at one who flees. */
  parting?: true;
  /** For an ongoing effect: the hit points that it gives or takes, and what that came to once it has been applied. */
  amount?: Amount;
  applied?: number;
  /** For the GM: no sheet could be changed, so it is theirs to apply. */
  unwritten?: true;
  feet?: number;
  /** Where the casting, or the movement before a blow, started. */
  from?: PlaceView;
  begin?: string;
  lasts?: Time;
  every?: Time;
  byHand?: true;
  /** For the GM: its player has ended it, ahead of the marker. */
  done?: true;
  /** Whether its cost can be chosen, on a running clock. */
  costs?: true;
  lost?: Pick<Loss, "cause" | "note" | "paid">;
  /** Those that the viewer may know. `hit`, `damage` and `target` sum them up, and there is no `target` for several victims. */
  outcomes?: OutcomeView[];
  /** For the GM and its owner: it has been rolled before its time. */
  early?: true;
  hit?: boolean;
  /** The hit points that it took. */
  damage?: number;
  /** It has been carried out in the game system, although the marker may still be on it. */
  made?: true;
  /** How many attack rolls were made for it. */
  rolls?: number;
  /** Its result came from the game system, and was not entered by the GM. */
  reported?: true;
  note?: string;
  why?: Reason;
}

export interface ConditionView {
  id: string;
  /** Null for one that is on nobody. */
  who: string | null;
  label?: string;
  out?: true;
  rate?: Time;
  /** Hidden from the other players. */
  secret?: true;
  from: PlaceView;
  /** Where it ends, or ended. Left out if it has no end, or none that the viewer may know. */
  until?: PlaceView;
  ended?: true;
  /** It was ended by hand. */
  early?: true;
  /** It went with its creature's death, or with its caster. */
  silent?: true;
  every?: string;
  /** Only for those who may know its creature's hit points. */
  amount?: Amount;
  withdraws?: true;
  /** For the GM: what follows it, and who sustains it. */
  then?: GivenCondition;
  caster?: string;
}

export interface RulesView extends Pick<
  Rules,
  | "id"
  | "name"
  | "unit"
  | "unitName"
  | "uses"
  | "blows"
  | "timeOptional"
  | "noFactors"
  | "speedByAction"
  | "surpriseRound"
  | "movement"
> {
  /** The name of the house rules. */
  variant?: string;
  clock: Clock;
  options: Options;
  dice?: { by: "side" | "combatant"; faces: number; once: boolean; readsOthers: boolean };
  surprise: boolean;
  /** A condition ends after the last event of the round in which it runs out. */
  endsWithRound?: true;
  /** The weapon table, where it is not the built-in one. */
  weapons?: readonly Weapon[];
}

/** One round, as a page of the battle board. */
export interface Page {
  /** 0 is surprise. */
  number: number;
  rules: RulesView;
  /** Its units, and what a running clock adds to them when shown. */
  length: number;
  offset: number;
  /** Under rules that name their times: those of this round, in order. */
  times?: readonly Pick<PlaceView, "at" | "named">[];
  dice: Dice;
  /** Only what the viewer may know. Someone who is not listed attacks as usual, or is not telling. */
  declared: Readonly<Record<string, Declaration>>;
  /** In order of play, then what carries into later rounds. An event keeps its identity until its state changes. */
  events: readonly EventView[];
  /** All that held at some time in the round. */
  conditions: readonly ConditionView[];
  /** What was seen, and belongs to no event. */
  observations: readonly ObservationView[];
}

export interface FightView {
  phase: Fight["phase"];
  /** Foundry's round: 0 before the start, and 1 in surprise. */
  round: number;
  gm: boolean;
  /** In roster order, with those who have left. */
  creatures: readonly CreatureView[];
  sides: readonly SideView[];
  page: Page;
  /** The numbers of all the pages so far. */
  pages: readonly number[];
  /** What one press of Next plays. Empty before the dice and at the round's end. */
  now: readonly EventView[];
  /** The index in `page.events` of the first event of `now`, or of the first that is not past. */
  position: number;
  held: readonly EventView[];
  /** For the GM: the targets that rules have just changed, and in this round the present creature's. */
  retargeted?: readonly Retargeting[];
  /** Those that hold now. */
  conditions: readonly ConditionView[];
  /** For the GM: those that are open, oldest first. */
  questions?: readonly QuestionView[];
  /** The viewer's next event, and the number of moments between the present one and it. */
  you?: { event: EventView; between: number };
  /** Whether the viewer's declarations change this round. If not, they are for the next. */
  declaresNow: boolean;
  /** The sides or creatures still without a die, as far as the viewer may roll for them. */
  wantsDice: readonly string[];
  /** The speed factor that a weapon gets if it is not known. */
  unknownFactor?: number;
  maySurprise: boolean;
  surprise: Dice;
  /** Rules that take over next round. */
  nextRules?: RulesView;
}

export const isAwaited = ({ state }: EventView): boolean => state === "now" || state === "coming";

/** It is in the fight, or comes back in time to act in this round. */
export const willAct = (creature: CreatureView): boolean => isIn(creature) || !!creature.returns;
