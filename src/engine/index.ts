export * from "./actions.ts";
export { allowedRate, declarationOf, DEFAULT_STATS, layered, missingDice, withinRules } from "./actors.ts";
export { applyCommand, perform, performAll } from "./apply.ts";
export { shownTime } from "./calendar.ts";
export { COMMAND_TYPES, readCommand, type Command, type Commands } from "./commands.ts";
export { diceWanted } from "./dice.ts";
export type { Edit } from "./edits.ts";
export * from "./fight.ts";
export { briefOf } from "./file/brief.ts";
export { decodeText } from "./file/decode.ts";
export { exportFight } from "./file/export.ts";
export { parseJson, refuseSize } from "./file/json.ts";
export { eventName, playFightFile, type UpTo } from "./file/play.ts";
export { readFightFile, type FightFile, type FileRound } from "./file/read.ts";
export { renameCreatures } from "./file/rename.ts";
export { readDuration, unitsOf } from "./input/durations.ts";
export { readBlows, readNumber } from "./input/numbers.ts";
export { entriesOf, fields, listOf, read, typed } from "./input/schema.ts";
export { choice, declaration, ids, STAT_FIELDS, STAT_KEYS, stats, variant, weapon, whole } from "./input/shapes.ts";
export { clipped, fold, foldWord, isBlank, readText, tidy } from "./input/text.ts";
export { LIMITS } from "./limits.ts";
export { hit, spellsOf } from "./losses.ts";
export {
  comingOf,
  comparePlaces,
  isLive,
  isPast,
  markerOf,
  pastCount,
  pastOf,
  playedOf,
  presentMoment,
  presentStop,
  restOf,
  sameMoment,
} from "./order.ts";
export { newFight, roundNumber, secondsElapsed, sidesIn, TABLE_HABITS, withAhead } from "./progress.ts";
export { at, attempt, must, quoted, refuse, Refused, type Outcome, type Refusal, type RefusalCode } from "./refusal.ts";
export type { Newcomer } from "./roster.ts";
export { optionSpecs, readOptions } from "./rules/options.ts";
export { allRules, findRules, hasRules, registerRules, rulesetOf } from "./rules/registry.ts";
export { surprisedFor } from "./rules/surprise.ts";
export * from "./rules/types.ts";
export { BUILT_IN_SIDES } from "./sides.ts";
export { approx, blowsInRound, ceiling, exact, over, plus, times, type Time } from "./time.ts";
export { historyOf, type HistoryLine } from "./view/history.ts";
export { diceView } from "./view/pages.ts";
export { permit } from "./view/permit.ts";
export { previewCost, previewDeclaration, type Landing } from "./view/preview.ts";
export { sightOf } from "./view/sight.ts";
export { momentsFrom, stacksOf } from "./view/stacks.ts";
export { isAwaited } from "./view/states.ts";
export * from "./view/types.ts";
export { GM, lastOfRoundBefore, pageOf, viewOf } from "./view/view.ts";
export { findWeapon, onlyShoots, weaponKey, WEAPONS } from "./weapons.ts";
export type { When } from "./when.ts";
export { capital, timeFigure, Words, type Say } from "./words.ts";
