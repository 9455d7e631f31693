export { withTimeline } from "./combat.ts";
export { callStepHooks } from "./hooks.ts";
export { notificationsFor, type StepNotification, type StepOptions } from "./notifications.ts";
export { watchOtherClocks } from "./other-clocks.ts";
export { pointerIsTrue, pointerOf } from "./pointer.ts";
export { dispatchTurnEvents, noteTurnChange } from "./turn-events.ts";
