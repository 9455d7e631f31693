// The engine as the rest of the module uses it. What other programs use is in `public/`.
export {
  applyCommand,
  asTypedIn,
  COMMAND_TYPES,
  perform,
  performAll,
  performAtTable,
  permit,
  previewCost,
  previewDeclaration,
  readCommand,
  withQuestionsFollowing,
  withSeenAgain,
} from "./commands/index.ts";
export type { Command, Commands, Edit, Landing, Newcomer, TableSettings } from "./commands/index.ts";
export * from "./formats/index.ts";
export * from "./input/index.ts";
export * from "./model/index.ts";
export { appliedAt, isAboutFall, openQuestions } from "./record/index.ts";
export * from "./rules/index.ts";
export {
  actionWith,
  declarationOf,
  DEFAULT_STATS,
  defaultStats,
  diceFormula,
  endsWithRound,
  eventsDue,
  landingsDue,
  layered,
  missingDice,
  newFight,
  roundNumber,
  secondsElapsed,
  secondsIn,
  secondsUntil,
  shownTime,
  sidesIn,
  statsFor,
  TABLE_PREFERENCES,
  withinRules,
  withPrepared,
  type When,
} from "./scheduling/index.ts";

export * from "./view/index.ts";
