// Puts the list of what is running outside any fight under the header of each of the GM's trackers, while there is anything in it.
import {
  answersToUndo,
  guarded,
  isWorthListing,
  runningChanged,
  storedRunning,
  timelineChanged,
} from "../../foundry/index.ts";
import { loadPlay } from "../scripts.ts";
import type { Tracker } from "./native.ts";

const lists = new Map<Tracker, HTMLElement>();

const hasAny = (): boolean => storedRunning().some(isWorthListing) || answersToUndo().length > 0;

async function draw(app: Tracker, list: HTMLElement): Promise<void> {
  if (!hasAny()) return list.remove();
  const { drawRunning } = await loadPlay();
  if (!lists.has(app) || !hasAny()) return;
  const root = app.element;
  const header = root.querySelector(".combat-tracker-header");
  if (!root.contains(list)) {
    if (header) header.after(list);
    else (root.querySelector(".window-content") ?? root).prepend(list);
  }
  drawRunning(list, !!app.viewed?.started);
}

function drawAll(): void {
  for (const [app, list] of lists) void guarded("what is running could not be listed", () => draw(app, list));
}

export function registerRunning(): void {
  Hooks.on("renderCombatTracker", (app) => {
    if (!game.user.isGM) return;
    if (!lists.has(app))
      lists.set(app, Object.assign(document.createElement("section"), { className: "blow blow-running" }));
    drawAll();
  });
  Hooks.on("closeCombatTracker", (app) => void lists.delete(app));
  Hooks.on("updateWorldTime", drawAll);
  Hooks.on(
    "updateActor",
    ({ uuid }) => void (lists.size > 0 && storedRunning().some(({ actor }) => actor === uuid) && drawAll()),
  );
  for (const signal of [runningChanged, timelineChanged]) signal.listen(drawAll);
}
