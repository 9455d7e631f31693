export { openBoard } from "./board-window.ts";
