export { cardsPosted, registerChat } from "./chat/index.ts";
export { watchOtherClocks } from "./other-clocks.ts";
export { takeOverFromSystem } from "./system-methods.ts";
export { mirrorFights } from "./watch.ts";
export { settleRunning } from "./settling.ts";
export { playerChangedStatus } from "./follow-statuses.ts";
