export { cardsPosted, registerChat } from "./chat/index.ts";
export { watchOtherClocks } from "./other-clocks.ts";
export { takeOverFromSystem } from "./system-methods.ts";
export { mirrorFights } from "./watch.ts";
export { statusesPut, takeStatusesOff } from "./statuses.ts";
