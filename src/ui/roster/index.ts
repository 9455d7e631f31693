import { opener } from "../shared/index.ts";
import { show } from "./roster-window.ts";

/** Sides and stats, scrolled to one creature if it is given. */
export const openRoster = opener(show);
