import type { Timeline } from "../../foundry/timeline.ts";

export async function show(_timeline: Timeline): Promise<void> {}
