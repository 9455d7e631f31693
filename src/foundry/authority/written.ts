import type { Fight } from "../../engine/index.ts";
import type { StepNotification, StepOptions } from "./notifications.ts";
import { Signal } from "../common/signal.ts";
import type { Rolled } from "./dice.ts";

/** Emitted once for each stored step, on the one client that wrote it. A new or imported fight has no `before`. */
export const written = new Signal<
  [
    combat: Combat.Implementation,
    step: { fight: Fight; before?: Fight; notifications: StepNotification[]; rolled: Rolled[] },
  ]
>();

/** Each is waited for between the rolling of a change's dice and its write. */
export const beforeDiceCount: ((combat: Combat.Implementation, fight: Fight, rolled: Rolled[]) => Promise<void>)[] = [];

/** Emitted for each stored step on every client, as it hears of it. */
export const stepArrived = new Signal<[combat: Combat.Implementation, step: StepOptions]>();
