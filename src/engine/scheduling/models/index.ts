import type { SchedulingName } from "../../rules/index.ts";
import type { Scheduler } from "../rescheduling.ts";
import { byRound } from "./by-round.ts";
import { fallingCount } from "./falling-count.ts";
import { runningClock } from "./running-clock.ts";
import { spentBlows } from "./spent-blows.ts";

export const SCHEDULERS: Record<SchedulingName, Scheduler> = {
  "by-round": byRound,
  "spent-blows": spentBlows,
  "running-clock": runningClock,
  "falling-count": fallingCount,
};
