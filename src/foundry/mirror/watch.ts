// Passes each change of a fight on to the game system, the tokens and other modules.
import { stepArrived, writerLock, written } from "../authority/index.ts";
import { endReprieves } from "../common/defeat.ts";
import { guarded } from "../common/errors.ts";
import { timelineChanged } from "../common/timeline.ts";
import { watchBetweenFights } from "./between-fights.ts";
import { followStatuses } from "./follow-statuses.ts";
import { callStepHooks } from "./hooks.ts";
import { keepBlows } from "./kept-blows.ts";
import { watchOtherModules } from "./other-modules.ts";
import { watchSystem } from "./system-methods.ts";
import { dispatchTurnEvents, noteTurnChange } from "./turn-events.ts";
import { watchStatuses } from "./watch-statuses.ts";

export function mirrorFights(): void {
  stepArrived.listen(callStepHooks);
  Hooks.on("combatTurnChange", (combat, _prior, current) => noteTurnChange(combat, current));
  timelineChanged.listen((combat, what) => what === "looks" && writerLock.isHeld && endReprieves(combat));
  written.listen((combat, { notifications }) => dispatchTurnEvents(combat, notifications));
  written.listen((combat, { before, fight }) => {
    if (before) void guarded("the blows were not kept on the actor", () => keepBlows(combat, before, fight));
  });
  watchStatuses();
  followStatuses();
  watchBetweenFights();
  watchSystem();
  watchOtherModules();
}
