export { beforeTheDice } from "./before-the-dice.ts";
export type { Rolled } from "./dice.ts";
export { relay } from "./relay.ts";
export { revisionOf, send, type Typed } from "./send.ts";
export { broadcast, onBroadcast } from "./socket.ts";
export { noteWrite } from "./stale-writes.ts";
export { writerLock } from "./writer-lock.ts";
export { written } from "./written.ts";
