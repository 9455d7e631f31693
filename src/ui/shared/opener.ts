import { timelineOf, type Timeline } from "../../foundry/index.ts";

/** Makes the function that opens a window on an encounter's fight, if it has one. */
export const opener =
  <A extends unknown[]>(show: (timeline: Timeline, ...args: A) => unknown) =>
  async (combat: Combat.Implementation | null | undefined, ...args: A): Promise<void> => {
    const timeline = timelineOf(combat);
    if (timeline) await show(timeline, ...args);
  };
