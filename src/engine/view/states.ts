import type { EventView } from "./types.ts";

export const isAwaited = ({ state }: EventView): boolean => state === "now" || state === "coming";
