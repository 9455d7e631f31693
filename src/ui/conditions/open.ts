import type { Timeline } from "../../foundry/index.ts";

export interface ConditionFor {
  /** Who is ticked. Without it, the selected tokens. */
  who?: readonly string[];
  /** The landing that gives it. */
  event?: string;
}

/** Asks who has a condition, and for how long. */
export async function openConditions(timeline: Timeline, anchor: HTMLElement, given: ConditionFor = {}): Promise<void> {
  const { ConditionMenu } = await import("./condition-menu.ts");
  if (timeline.view.gm) await new ConditionMenu(timeline, given).open(anchor);
}
