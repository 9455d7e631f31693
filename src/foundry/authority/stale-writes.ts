// A tab that has stalled can write on top of a fight that has moved on. Every client's journal passes over that write,
// and a GM's tab then undoes it.
import type { Journal } from "../../history/index.ts";
import { memoize } from "../../util/index.ts";
import { guarded } from "../common/errors.ts";
import { journalOf } from "../common/stored.ts";
import { Overtaken } from "./request.ts";
import { PATIENCE_MS, writerLock } from "./writer-lock.ts";
import { undoStaleWrites } from "./writing.ts";

interface Damage {
  /** The world time that stale writes have added. */
  seconds: number;
  /** While the timeline is off: where the ordinary tracker stood. */
  pointer?: { round: number; turn: number | null };
}

export const damageTo = memoize((_journal: Journal): Damage => ({ seconds: 0 }));

function undo(combat: Combat.Implementation): void {
  const work = async (): Promise<void> => {
    try {
      if (game.combats.has(combat.id!)) await undoStaleWrites(combat);
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
  };
  void writerLock.queue.add(() => guarded("a stale write was not undone", work));
}

/** Call this for each update. Says whether it was a stale write, which nothing else should act on. */
export function noteWrite(combat: Combat.Implementation, wroteFight: boolean, seconds = 0): boolean {
  const journal = journalOf(combat);
  if (!journal) return false;
  const damage = damageTo(journal);
  if (!wroteFight || !journal.isAhead) {
    damage.pointer = journal.on ? undefined : { round: combat.round, turn: combat.turn };
    return false;
  }
  damage.seconds += seconds;
  if (writerLock.isHeld) undo(combat);
  // The writer may have gone, or may have loaded too late to know better.
  else if (game.user.isGM) setTimeout(() => undo(combat), PATIENCE_MS);
  return true;
}
