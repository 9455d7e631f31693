// Where Undo, Redo and Back lead. They return to a stored version, and never run a command again.
import { refuse } from "../engine/index.ts";
import type { Change } from "./changes.ts";
import { backedOver, pathTo, undoTarget, type CommandNote, type History, type Version } from "./versions.ts";

/** A return to an earlier or later version. `crossed` is the one command that it undoes or redoes. */
export type Return = Change & { crossed?: CommandNote };

const returnTo = (from: Version): Change => ({ from, fight: from.value.fight });
export const backTo = (version: Version | undefined): Return | undefined =>
  version && { ...returnTo(version), back: true };

export function undo({ versions, head }: History): Return {
  return { ...returnTo(undoTarget(versions, head) ?? refuse("nothingToUndo")), crossed: head.command };
}

export function redo(history: History): Return {
  const next = pathTo(history, history.head.tip)[0] ?? refuse("nothingToRedo");
  return { ...returnTo(next), crossed: next.command, back: history.head.back };
}

/** The fight as it was just before it moved on to the present stop. */
function stopBefore({ versions, head }: History): Version | undefined {
  let version: Version | undefined = head;
  while (version && !version.command.step) version = undoTarget(versions, version);
  const before = version && undoTarget(versions, version);
  return before?.value.fight.phase === "setup" ? undefined : before;
}

/** To the stop before. Undefined at the first one. */
export const back = (history: History): Return | undefined => backTo(stopBefore(history));

/** To the first stop of the round before, or as far that way as the versions go. */
export function backRound(history: History): Return | undefined {
  const { versions, head } = history;
  const wanted = head.value.fight.round.number - 1;
  let reached: Version | undefined;
  for (let next = stopBefore(history); next; next = stopBefore({ versions, head: next })) {
    if (next.value.fight.round.number < wanted) break;
    reached = next;
  }
  return backTo(reached);
}

/** After Back: the stops that lie ahead, each as it was left, with all that was ruled there. */
export function stopsAhead(history: History): Version[] {
  const path = backedOver(history);
  const first = path.findIndex(({ command }) => command.step);
  return path.filter((_, i) => !path[i + 1] || (i >= first && path[i + 1]!.command.step));
}
