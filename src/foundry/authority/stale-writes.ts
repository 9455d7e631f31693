// A tab that has stalled can write when the fight has moved on. That write does not count, and harms nothing of the fight.
// It does set Foundry's own round, turn and clock, which the next write puts back.
import { memoize } from "../../util/index.ts";
import { flagsOf, journalOf } from "../common/stored.ts";

/** While the timeline is off: where the ordinary tracker stood. */
export const ordinaryTracker = memoize(
  (_combat: Combat.Implementation): { pointer?: { round: number; turn: number | null } } => ({}),
);

/** Call this for each update. Says whether it was a stale write, which nothing else should act on. */
export function noteWrite(combat: Combat.Implementation, wroteFight: boolean): boolean {
  const journal = journalOf(combat);
  if (wroteFight && journal?.staleWrites.has(flagsOf(combat)!.head!)) return true;
  ordinaryTracker(combat).pointer = journal?.on === false ? { round: combat.round, turn: combat.turn } : undefined;
  return false;
}
