export { openChart } from "./chart-window.ts";
