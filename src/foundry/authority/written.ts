import type { Fight } from "../../engine/index.ts";
import type { StepNotification } from "../documents/index.ts";
import { Signal } from "../signal.ts";
import type { Rolled } from "./dice.ts";

/** Emitted once for each stored step, on the one client that wrote it. */
export const written = new Signal<
  [combat: Combat.Implementation, step: { fight: Fight; notifications: StepNotification[]; rolled: Rolled[] }]
>();
