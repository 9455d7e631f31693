export {
  beforeTheDice,
  broadcast,
  onBroadcast,
  relay,
  revisionOf,
  send,
  writerLock,
  type Typed,
} from "./authority/index.ts";
export { cardsPosted, registerChat } from "./chat/index.ts";
export { beforeNextTurn, extendDocuments, watchOtherClocks, watchOtherModules } from "./documents/index.ts";
export { failure, guarded, messageOf } from "./errors.ts";
export {
  chosenAudience,
  expireEffects,
  hideEntries,
  isV14,
  menuEntry,
  shownEffects,
  timeOfEffect,
} from "./generation.ts";
export * from "./lazy.ts";
export * from "./module.ts";
export * from "./rules-choice.ts";
export { isSample, sampleMark } from "./sample.ts";
export * from "./settings.ts";
export { Signal } from "./signal.ts";
export * from "./sync/index.ts";
export * from "./timeline.ts";
export type { ImportOptions } from "./transfer.ts";
export { isHidden, isSecret } from "./viewer.ts";
