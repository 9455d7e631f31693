import { opener } from "../shared/index.ts";

/** Sides and stats, scrolled to one creature if it is given. */
export const openRoster = opener<[who?: string]>(() => import("./roster-window.ts"));
