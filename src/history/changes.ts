// How a change to the fight becomes the next version, with its links for Undo, Redo and Back.
import type { Fight } from "../engine/index.ts";
import { defined } from "../util/index.ts";
import { tipBeforeBack, type CommandNote, type History, type Snapshot, type Version } from "./versions.ts";

export interface Change {
  /** The version that `fight` was made from. */
  from: Version;
  fight: Fight;
  /** A new command, which Undo can take back. Without one, the new version takes the place of `from`. */
  command?: CommandNote;
  /** Back made it, or it continues what Back began. */
  back?: boolean;
  imported?: boolean;
}

type AnyCommand = { type: string; through?: unknown; events?: readonly string[] };

/** The change that a new command makes, by which the newest version's fight has become `fight`. */
export function commandChange({ head }: History, { type, through, events = [] }: AnyCommand, fight: Fight): Change {
  const { phase, round } = head.value.fight;
  const step =
    phase !== fight.phase || round.number !== fight.round.number || round.playedCount !== fight.round.playedCount;
  const far = type === "next" && (!!through || events.length > 1);
  return { from: head, fight, command: { type, ...(far && { far }), ...(step && { step }) } };
}

/** A change that Undo passes over, such as a combatant's new name. */
export const amendment = ({ head }: History, fight: Fight): Change => ({ from: head, fight, back: head.back });

const stopOf = ({ phase, round }: Fight): string => `${phase} ${round.number} ${round.marker}`;

/** The furthest revision that Redo can reach after `change`, if it can reach any. */
function tipAfter({ versions, head }: History, { from, command, back }: Change): number | undefined {
  if (command) return undefined;
  const known = (back ? head.backTip : undefined) ?? head.tip;
  const tip = known ?? (from.depth < head.depth ? head.revision : undefined);
  return tip !== undefined && from.depth < (versions.get(tip)?.depth ?? 0) ? tip : undefined;
}

export function nextVersion(history: History, change: Change, value: Snapshot, request?: string): Version {
  const { head } = history;
  const { from, command, back } = change;
  const revision = head.revision + 1;
  const rewinds = !command && from.depth < head.depth;
  const tip = tipAfter(history, change);
  return defined({
    revision,
    from: from.revision,
    undo: command ? head.revision : from.undo,
    depth: command ? head.depth + 1 : from.depth,
    command: command ?? from.command,
    tip,
    back: (back && tip !== undefined) || undefined,
    backTip: command || back ? undefined : tipBeforeBack(from),
    moved: stopOf(value.fight) !== stopOf(head.value.fight) || rewinds ? revision : head.moved,
    rewound: rewinds || change.imported ? revision : head.rewound,
    request,
    value,
  });
}
