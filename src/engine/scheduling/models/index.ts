import type { SchedulingName } from "../../rules/index.ts";
import type { Scheduler } from "../rescheduling.ts";
import { byRound } from "./by-round.ts";
import { runningClock } from "./running-clock.ts";
import { spentBlows } from "./spent-blows.ts";

export const SCHEDULERS: Record<SchedulingName, Scheduler> = {
  "by-round": byRound,
  "spent-blows": spentBlows,
  "running-clock": runningClock,
};
