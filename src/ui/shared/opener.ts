import { timelineOf, type Timeline } from "../../foundry/index.ts";

type Opener<A extends unknown[]> = (combat: Combat.Implementation | null | undefined, ...args: A) => Promise<void>;

/** Makes the function that opens a fight's window. The window's code is loaded on the first call, to keep start-up small. */
export function opener<A extends unknown[] = []>(
  load: () => Promise<{ show(timeline: Timeline, ...args: A): unknown }>,
): Opener<A> {
  return async (combat, ...args) => {
    const { show } = await load();
    const timeline = timelineOf(combat);
    if (timeline) await show(timeline, ...args);
  };
}
