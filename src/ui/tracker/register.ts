import { guarded, problemOf, settingsChanged, timelineChanged, timelineOf } from "../../foundry/index.ts";
import { sectionChanged } from "../declare/index.ts";
import { registerMenus } from "./menus.ts";
import { Mount } from "./mount.ts";
import type { Tracker } from "./native.ts";
import { registerRunning } from "./running.ts";

/** By the tracker's id: one for the sidebar, and one for its popout. */
const mounts = new Map<string, Mount>();

function wantsMount(combat: Combat.Implementation | null): combat is Combat.Implementation {
  return !!combat && (!!timelineOf(combat) || (game.user.isGM && !!problemOf(combat)));
}

function unmount(app: Tracker): void {
  mounts.get(app.id)?.remove();
  mounts.delete(app.id);
}

function rendered(app: Tracker): void {
  const combat = app.viewed;
  const mount = mounts.get(app.id);
  if (mount?.app !== app || mount.combat !== combat || !wantsMount(combat)) unmount(app);
  if (!wantsMount(combat)) return;
  if (!mounts.has(app.id)) mounts.set(app.id, new Mount(app, combat));
  mounts.get(app.id)!.attach();
}

function changed(combat: Combat.Implementation, what: "fight" | "looks"): void {
  for (const mount of mounts.values()) if (mount.combat === combat) mount[what === "looks" ? "renew" : "redraw"]();
}

export function registerTracker(): void {
  Hooks.on("renderCombatTracker", (app) => void guarded("the tracker could not be drawn", () => rendered(app)));
  Hooks.on("closeCombatTracker", unmount);
  timelineChanged.listen(changed);
  for (const signal of [settingsChanged, sectionChanged]) signal.listen(() => mounts.forEach((mount) => mount.renew()));
  registerMenus();
  registerRunning();
}
