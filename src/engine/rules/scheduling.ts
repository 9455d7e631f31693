// The models by which the engine schedules a round. A set picks one, and `scheduling/models/` has a file for each.
import type { Clock } from "../model/index.ts";
import type { Rules } from "./types.ts";

export interface Scheduling {
  /** The set gives each creature bare blows, its spots, and the declaration decides what is done at each. */
  spendsBlows: boolean;
  /** Each blow follows from the one before by its cost, so a change to one blow moves the rest. */
  chained: boolean;
}

export const SCHEDULINGS = {
  /** The set places each declaration once, when the dice fall. After that only the GM declares. */
  "by-round": { spendsBlows: false, chained: false },
  /** Blows have fixed times in the round, and anyone can declare anew at any point. */
  "spent-blows": { spendsBlows: true, chained: false },
  /** As `spent-blows`, but each creature goes on from its last blow, across rounds. */
  "running-clock": { spendsBlows: true, chained: true },
  /** As `running-clock`, but each round starts afresh from the dice, and a creature stops when its count is used up. */
  "falling-count": { spendsBlows: true, chained: true },
} satisfies Record<string, Scheduling>;

export type SchedulingName = keyof typeof SCHEDULINGS;

/** A set that names no model says which it means by `spendsBlows` and its clock. */
export function schedulingOf(rules: Rules, { running = false, down }: Clock): Scheduling & { name: SchedulingName } {
  if (rules.scheduling) return { name: rules.scheduling, ...SCHEDULINGS[rules.scheduling] };
  if (rules.spendsBlows && down) return { name: "falling-count", ...SCHEDULINGS["falling-count"] };
  const name = !rules.spendsBlows ? "by-round" : running ? "running-clock" : "spent-blows";
  return { name, ...SCHEDULINGS[name], chained: running };
}
