// Has the writing GM's client keep statuses and conditions in step, whenever either may have changed.
import { writerLock } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { setting } from "../common/settings.ts";
import { fightOf } from "../common/stored.ts";
import { timelineChanged } from "../common/timeline.ts";
import { syncStatuses } from "./statuses.ts";

const synced = new WeakMap<Combat.Implementation, object>();

function requestStatuses(combat: Combat.Implementation, what: "fight" | "looks"): void {
  const conditions = game.user.isActiveGM && writerLock.isHeld && setting("statuses") && fightOf(combat)?.conditions;
  if (!conditions || (what === "fight" && synced.get(combat) === conditions)) return;
  synced.set(combat, conditions);
  void guarded("statuses were not set", () => syncStatuses(combat));
}

export function watchStatuses(): void {
  timelineChanged.listen(requestStatuses);
  writerLock.changed.listen(() => game.combats.forEach((combat) => requestStatuses(combat, "looks")));
}
