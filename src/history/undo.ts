// Where Undo and Redo lead. They return to a stored version, and never run a command again.
import { refuse } from "../engine/index.ts";
import type { Change } from "./changes.ts";
import { pathTo, undoTarget, type CommandNote, type History, type Version } from "./versions.ts";

/** A return to an earlier or later version. `crossed` is the one command that it undoes or redoes. */
export type Return = Change & { crossed?: CommandNote };

export const returnTo = (from: Version): Change => ({ from, fight: from.value.fight });

export function undo({ versions, head }: History): Return {
  return { ...returnTo(undoTarget(versions, head) ?? refuse("nothingToUndo")), crossed: head.command };
}

export function redo(history: History): Return {
  const next = pathTo(history, history.head.tip)[0] ?? refuse("nothingToRedo");
  return { ...returnTo(next), crossed: next.command, back: history.head.back };
}
