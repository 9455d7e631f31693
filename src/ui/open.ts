// The windows. Each is loaded when it is first opened, so that start-up stays small.
import { loadPreviews, timelineOf, type Timeline } from "../foundry/index.ts";

type Encounter = Combat.Implementation | null | undefined;

function opener<A extends unknown[]>(load: () => Promise<{ show(timeline: Timeline, ...args: A): Promise<unknown> }>) {
  return async (combat: Encounter, ...args: A): Promise<void> => {
    const { show } = await load();
    const timeline = timelineOf(combat);
    if (timeline) await show(timeline, ...args);
  };
}

/** For these creatures at once, or by default for the user's own. Opened `unasked`, it leaves the focus alone. */
export const openDeclare = opener<[who?: string[], unasked?: boolean]>(async () => {
  await loadPreviews();
  return import("./declare/declare-window.ts");
});
/** Sides and stats, scrolled to one creature if it is given. */
export const openRoster = opener<[who?: string]>(() => import("./roster/roster-window.ts"));
export const openBoard = opener<[]>(() => import("./board/board-window.ts"));
export const openChart = opener<[]>(() => import("./chart/chart-window.ts"));
export const openHistory = opener<[]>(() => import("./ruling/history-window.ts"));

export async function saveFight(combat: Combat.Implementation): Promise<void> {
  (await import("../foundry/transfer.ts")).saveFight(combat);
}

export async function chooseRules(combat: Combat.Implementation): Promise<void> {
  await (await import("./tracker/choose-rules.ts")).chooseRules(combat);
}

export async function chooseFile(combat: Combat.Implementation): Promise<void> {
  (await import("./tracker/choose-file.ts")).chooseFile(combat);
}
