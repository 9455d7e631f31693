// Calls the module's own hooks, on every client, for a step that has been stored.
import { viewOf, type FightView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { storedOf } from "../common/stored.ts";
import { timelineOf, type Timeline } from "../common/timeline.ts";
import { viewerOf } from "../common/viewer.ts";
import type { StepOptions } from "../authority/index.ts";
import { announceTurn } from "./turn-events.ts";

const stopOf = ({ phase, page, now }: FightView): string => [phase, page.number, now[0]?.id].join();

/** The step hook follows this user's own view, so that it does not give away a hidden creature's turn. */
function isNewStop({ combat, view }: Timeline): boolean {
  const stored = storedOf(combat);
  const before = "journal" in stored && stored.journal.versions.get(stored.journal.head.revision - 1);
  return !!before && stopOf(viewOf(before.value.fight, viewerOf(combat))) !== stopOf(view);
}

export function callStepHooks(combat: Combat.Implementation, { notifications = [] }: StepOptions): void {
  const timeline = timelineOf(combat);
  if (!timeline) return;
  for (const each of notifications) {
    if (each.type === "startTurn" && !each.skipped && findIn(timeline.view.creatures, each.who))
      announceTurn(combat, each);
    if (each.type === "startRound") Hooks.callAll("blowByBlow.round", combat, each.round);
    for (const id of "conditions" in each ? each.conditions : []) {
      const condition = "page" in each && findIn(timeline.page(each.page)?.conditions ?? [], id);
      // One that ends in the step that gave it gets one call.
      if (condition && (each.type === "ended") === !!condition.ended)
        Hooks.callAll("blowByBlow.condition", combat, condition);
    }
    const landed = each.type === "landing" && findIn(timeline.page(each.page)?.events ?? [], each.event);
    if (landed) Hooks.callAll("blowByBlow.landing", combat, landed);
  }
  if (isNewStop(timeline)) Hooks.callAll("blowByBlow.step", combat, timeline.view);
}
