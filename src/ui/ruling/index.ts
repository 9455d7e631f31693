import type { Timeline } from "../../foundry/index.ts";
import { markup } from "../shared/index.ts";
import { barContext } from "./bar.ts";

export { listenForRulings } from "./bar-actions.ts";
export { canHit } from "./current-stop.ts";
export { openAddEvent, openEventMenu } from "./open.ts";
export { holdable, next, play } from "./stepping.ts";
export { rollOf } from "./system-roll.ts";

/** Load these before drawing the bar. */
export const RULING_TEMPLATES: string[] = ["ruling/bar"];

/** The controls for the current stop. `scope` makes its element ids unique; "wide" is one row, for a window's foot. */
export function rulingBar(timeline: Timeline, scope: string, layout: "narrow" | "wide"): string {
  const context = barContext(timeline);
  return context ? markup("ruling/bar", { ...context, scope, layout }) : "";
}
