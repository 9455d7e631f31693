// Calls the module's own hooks, on every client, for a step that has been stored.
import { findIn } from "../../util/index.ts";
import { timelineOf, type Timeline } from "../timeline.ts";
import type { StepOptions } from "./notifications.ts";
import { announceTurn } from "./turn-events.ts";

const lastStop = new WeakMap<Combat.Implementation, string>();

/** The step hook follows this user's own view, so that it does not give away a hidden creature's turn. */
function isNewStop({ combat, view }: Timeline): boolean {
  const stop = [view.phase, view.page.number, view.now[0]?.id].join();
  const isNew = lastStop.get(combat) !== stop;
  lastStop.set(combat, stop);
  return isNew;
}

export function callStepHooks(combat: Combat.Implementation, { notifications = [], moved }: StepOptions): void {
  const timeline = timelineOf(combat);
  if (!timeline) return;
  for (const each of notifications) {
    if (each.type === "startTurn" && !each.skipped) announceTurn(combat, each);
    if (each.type === "startRound") Hooks.callAll("blowByBlow.round", combat, each.round);
    const landed = each.type === "landing" && findIn(timeline.page(each.page)?.events ?? [], each.event);
    if (landed) Hooks.callAll("blowByBlow.landing", combat, landed);
  }
  if (moved && isNewStop(timeline)) Hooks.callAll("blowByBlow.step", combat, timeline.view);
}
