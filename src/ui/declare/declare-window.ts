import type { Timeline } from "../../foundry/timeline.ts";

export async function show(_timeline: Timeline, _who?: string[], _unasked?: boolean): Promise<void> {}
