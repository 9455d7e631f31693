// `blow-by-blow/engine`: the part of the engine that other programs may use. These are the engine's own functions and
// types, and `api-report.txt` lists their names, so that none goes unnoticed.
export {
  allRules,
  applyCommand,
  briefOf,
  COMMAND_TYPES,
  exportFight,
  findWeapon,
  historyOf,
  LIMITS,
  newFight,
  pageOf,
  playFightFile,
  previewDeclaration,
  readFightFile,
  registerRules,
  viewOf,
  WEAPONS,
} from "../index.ts";

// The fight.
export type {
  Action,
  Beginning,
  Condition,
  ConditionTerms,
  Creature,
  Declaration,
  Declarations,
  Declared,
  Dice,
  EventKind,
  Fight,
  FightEvent,
  Loss,
  Note,
  Observation,
  Options,
  OptionValue,
  Place,
  Preferences,
  PreparedRound,
  Question,
  Rank,
  Reason,
  Retargeting,
  Round,
  Ruling,
  Side,
  Stats,
  StrayNote,
  TargetRule,
  Term,
  Time,
  Variant,
  Weapon,
} from "../index.ts";

// Commands, and the fight file.
export type { Command, Commands, FightFile, Outcome, Refusal } from "../index.ts";

// Sets of rules.
export type { Clock, Fighter as Actor, OptionSpec, Placement, RoundFacts, Rules, TimeName } from "../index.ts";

// Views.
export type {
  ConditionView,
  CreatureView,
  EventState,
  EventView,
  FightView,
  Foresight,
  HistoryLine,
  Landing,
  ObservationView,
  OutcomeView,
  Page,
  PlaceView,
  QuestionView,
  RulesView,
  SideView,
  Viewer,
} from "../index.ts";
