export { openRoster } from "./roster-window.ts";
