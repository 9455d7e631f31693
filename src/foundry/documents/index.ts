export { beforeNextTurn } from "./combat.ts";
export { extendDocuments } from "./extend.ts";
export { callStepHooks } from "./hooks.ts";
export { notificationsFor, type StepNotification, type StepOptions } from "./notifications.ts";
export { watchOtherClocks } from "./other-clocks.ts";
export { watchOtherModules } from "./other-modules.ts";
export { isAtOtherTurn, pointAsSeen, pointerIsTrue, pointerOf } from "./pointer.ts";
export { watchInitiativeRecovery } from "./system-quirks.ts";
export { dispatchTurnEvents, noteTurnChange } from "./turn-events.ts";
