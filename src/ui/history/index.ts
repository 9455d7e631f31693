export { openHistory } from "./history-window.ts";
