// Where Undo, Redo and Back lead. They return to a stored version, and never run a command again.
import { refuse, type Command } from "../engine/index.ts";
import type { Change } from "./changes.ts";
import { backedOver, pathTo, undoTarget, type CommandNote, type History, type Version } from "./versions.ts";

/** A return to an earlier or later version. `crossed` is the one command that it undoes or redoes. */
export type Return = Change & { crossed?: CommandNote };

const returnTo = (from: Version): Change => ({ from, fight: from.value.fight });
const backTo = (version: Version | undefined): Return | undefined => version && { ...returnTo(version), back: true };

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

/** After Back: the next stop as it was left, with all that was ruled there. */
export function stopAfter(history: History): Version | undefined {
  const [step, ...rest] = backedOver(history);
  if (!step?.command.step || step.command.far) return undefined;
  const following = rest.findIndex((version) => version.command.step);
  return (following < 0 ? rest : rest.slice(0, following)).at(-1) ?? step;
}

/** After Back, a Next that rules nothing new returns to the next stop. Undefined if `command` must be carried out. */
export function forwardAgain(history: History, command: Command): Return | undefined {
  if (command.type !== "next") return undefined;
  const { type: _type, byPlayer: _byPlayer, events, ...ruling } = command;
  const endsPresentEvent = !events || events.join() === history.head.value.fight.round.marker;
  return endsPresentEvent && Object.keys(ruling).length === 0 ? backTo(stopAfter(history)) : undefined;
}
