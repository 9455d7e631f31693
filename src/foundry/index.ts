export { activeAdapter, adapterWith, storedMapping } from "./adapters.ts";
export { arsenalOf, statSources, systemRoll } from "./arsenal.ts";
export { cardsPosted, registerChat } from "./chat/index.ts";
export { withTimeline } from "./combat.ts";
export { markDefeated } from "./desk/defeat.ts";
export { takeSeat } from "./desk/pen.ts";
export { openRelay } from "./desk/relay.ts";
export { failure, guarded, messageOf } from "./faults.ts";
export { chosenAudience, expireEffects, hideEntries, isV14, menuEntry } from "./generation.ts";
export { MODULE_ID, modulePath, notify, notifyRefusal, say, words } from "./module.ts";
export { watchOtherClocks } from "./other-clocks.ts";
export {
  choiceOf,
  houseRules,
  houseWeapons,
  isUnreadable,
  NO_RULES,
  rulesOptions,
  variantFor,
  type ListKey,
  type RulesOption,
} from "./rules-choice.ts";
export { isSample, sampleMark } from "./sample.ts";
export { revisionOf, send, type Typed } from "./send.ts";
export {
  refreshRulesChoices,
  registerSettings,
  setting,
  settingsChanged,
  STRIP_WIDTH,
  stripSettingsChanged,
  type Settings,
} from "./settings.ts";
export { Signal } from "./signal.ts";
export { broadcast, onBroadcast, openSocket } from "./socket.ts";
export { loadPreviews, problemOf, timelineChanged, timelineOf, type Timeline } from "./timeline.ts";
export type { ImportOptions } from "./transfer.ts";
export { isHidden } from "./viewer.ts";
export { touchAll, watchFoundry } from "./watch.ts";
export { watchWounds, type Wound } from "./wounds.ts";

// Loaded when first needed, to keep start-up small.
export const loadDiagnostics = (): Promise<typeof import("./diagnostics.ts")> => import("./diagnostics.ts");
export const loadTransfer = (): Promise<typeof import("./transfer.ts")> => import("./transfer.ts");
