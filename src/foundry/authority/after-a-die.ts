// A die's field is stored as it is left, so the click that left it arrives after the round has been placed again, under new ids.
import { presentMoment, refuse, type FightEvent } from "../../engine/index.ts";
import type { Journal } from "../../history/index.ts";
import { findIn } from "../../util/index.ts";
import type { AnyCommand, Part } from "./table-commands.ts";

type Gesture = Part | Extract<AnyCommand, { type: "together" }>;

const isSame = (a: FightEvent | undefined, b: FightEvent | undefined): boolean =>
  a?.who === b?.who && a?.kind === b?.kind && a?.nth === b?.nth;

const leavesStop = (command: AnyCommand): command is Gesture =>
  command.type === "together" ? command.commands.some(leavesStop) : command.type === "next" || command.type === "hold";

function onlyDiceSince({ versions, head }: Journal, seen: number): boolean {
  for (let revision = head.revision; revision > seen; revision--)
    if (versions.get(revision)?.command.type !== "dice") return false;
  return head.rewound <= seen;
}

/** A step as it is meant now, if only dice have changed since it was given. It is refused if they brought other blows. */
export function afterADie(journal: Journal, command: AnyCommand, seen: number): Gesture | undefined {
  const before = journal.versions.get(seen)?.value.fight;
  const { round } = journal.head.value.fight;
  if (before?.phase !== "play" || before.round.dice === round.dice) return undefined;
  if (!leavesStop(command) || !onlyDiceSince(journal, seen)) return undefined;
  const [was, is] = [presentMoment(before.round), presentMoment(round)];
  if (!isSame(findIn(was, before.round.marker), findIn(is, round.marker))) refuse("dieChangedOrder");

  const renamed = (id: string): string => {
    const old = !findIn(is, id) && findIn(was, id);
    return old ? (is.find((each) => isSame(each, old))?.id ?? refuse("dieChangedOrder")) : id;
  };
  const meant = (part: Part): Part => {
    if (part.type === "next") {
      const { events, hits } = part;
      return { ...part, ...(events && { events: events.map(renamed) }), ...(hits && { hits: hits.map(renamed) }) };
    }
    return part.type === "hold" || part.type === "result" ? { ...part, event: renamed(part.event) } : part;
  };
  return command.type === "together" ? { ...command, commands: command.commands.map(meant) } : meant(command);
}
