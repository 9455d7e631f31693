import type { Fight } from "../../engine/index.ts";
import { Signal } from "../signal.ts";
import type { News } from "./news.ts";
import type { Rolled } from "./rolling.ts";

/** Told once for each stored step, on the one client that wrote it. */
export const written = new Signal<
  [combat: Combat.Implementation, step: { fight: Fight; news: News[]; rolled: Rolled[] }]
>();
