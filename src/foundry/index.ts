export {
  broadcast,
  diceDrafts,
  draftsChanged,
  draftsOf,
  eventDraft,
  eventNamed,
  onBroadcast,
  relay,
  revisionOf,
  send,
  setDieDraft,
  setEventDraft,
  writerLock,
  type Typed,
} from "./authority/index.ts";
export {
  cardsPosted,
  mirrorFights,
  registerChat,
  playerChangedStatus,
  settleRunning,
  watchOtherClocks,
} from "./mirror/index.ts";
export { activeAdapter, adapterWith, storedMapping } from "./common/adapters.ts";
export { isDefeated, markDefeated } from "./common/defeat.ts";
export { inFeet, measuredFeet } from "./common/distances.ts";
export { figuresOf, sheetDoubt, sheetItemsOf, statSources, systemRoll } from "./common/sheets.ts";
export { extendDocuments } from "./documents/index.ts";
export { failure, guarded, messageOf } from "./common/errors.ts";
export {
  chosenAudience,
  expireEffects,
  hideEntries,
  isV14,
  menuEntry,
  registerExpiry,
  shownEffects,
  timeOfEffect,
  withDeletions,
} from "./common/generation.ts";
export { classChain, diagnostics } from "./diagnostics.ts";
export * from "./common/module.ts";
export { reportsHits, reportsRolls } from "./common/reporting.ts";
export * from "./common/rules-choice.ts";
export { setOwnStats, unsetOwnStat } from "./common/own-stats.ts";
export {
  awaitsOutcome,
  isDying,
  isHealed,
  isRunning,
  isWorthListing,
  pointsOf,
  pointsToDeath,
  storedRunning,
  timesOwed,
  type Running,
} from "./common/running.ts";
export { answersToUndo, type Settlement } from "./common/running-answers.ts";
export { isSample, sampleMark } from "./common/sample.ts";
export * from "./common/settings.ts";
export { Signal } from "./common/signal.ts";
export { spellsInUse, tabledSpell } from "./common/spells.ts";
export * from "./observe/index.ts";
export * from "./common/timeline.ts";
export { exportedFight, importFight, saveFight, type ImportOptions } from "./transfer.ts";
export { isHidden, isSecret } from "./common/viewer.ts";
