// Each revision of a fight is kept as a version, linked to the one that Undo would return to.
import type { Fight, Sighting } from "../engine/index.ts";

/** The notifications already sent to the game system and chat. Undo leaves them, so that none is sent twice. */
export interface Notified {
  /** The latest round that has started. */
  round: number;
  /** The creatures and events of that round for which one has been sent. */
  keys: readonly string[];
  /** What was last said of each spell, of any round, that has been spoiled and has not landed since. */
  spells?: Readonly<Record<string, "spoiled" | "stands">>;
  /** The turn that has started and not ended. */
  open?: { who: string; event: string };
}

/** A creature's Combatant as it was at the last sync. */
export interface KnownCombatant {
  token?: string;
  /** The side that its disposition and owner give it. */
  side: string;
}

export interface Snapshot {
  fight: Fight;
  notified: Notified;
  /** An id that changes when a fight is imported. World time does not move between snapshots of different origins. */
  origin: string;
  /** By creature. A fight stored by an earlier release has none until its next write. */
  combatants?: Readonly<Record<string, KnownCombatant>>;
  /** By creature: the revision that asked for its defeated mark to change, until its Combatant says that it has. */
  marks?: Readonly<Record<string, number>>;
  /** What was seen while the GM had gone back over rulings. Undo and Back leave it, until a command records it. */
  unrecorded?: readonly Sighting[];
  /** Of several fights, the one whose marker moved last has the highest. */
  lastMoved?: number;
  /** Where it began among the seconds that all fights have taken, and the time outside fights that it has allowed for. */
  clock?: { start: number; outside: number };
  /** By the id of each thing that was running when it came into this fight: the world time then. */
  takenUp?: Readonly<Record<string, number>>;
  /** The ongoing effects, by observation, whose hit points have been written to a sheet and not given back. */
  applied?: readonly string[];
}

/** What is remembered of the command that Undo would take back. */
export interface CommandNote {
  type: string;
  /** It moved the marker on to another stop, so Back returns to just before it. */
  step?: true;
  /** It passed more than one stop. */
  far?: true;
}

export interface Links {
  revision: number;
  /** The revision that this one is stored as a change to. */
  from?: number;
  /** The revision that Undo returns to. */
  undo?: number;
  /** How many commands have been given and not undone. */
  depth: number;
  command: CommandNote;
  /** The furthest revision that has been undone. Redo leads towards it. */
  tip?: number;
  /** Back led here, so Next goes towards `tip` too. */
  back?: true;
  /** If a command given after Back is undone, `tip` leads to that command. This then keeps the tip that Back had left. */
  backTip?: number;
  /** The revisions at which the marker last moved, and last went back. A command sent before them is stale. */
  moved: number;
  rewound: number;
  /** The id of the request that made it, so that one sent twice is carried out once. */
  request?: string;
}

export type Version = Links & { value: Snapshot };
export type Versions = ReadonlyMap<number, Version>;

/** The versions that are kept, and the newest of them. */
export interface History {
  readonly versions: Versions;
  readonly head: Version;
}

export const undoTarget = (versions: Versions, version: Version): Version | undefined =>
  version.undo === undefined ? undefined : versions.get(version.undo);

/** The versions after `head` on the way to the revision `tip`, nearest first. */
export function pathTo({ versions, head }: History, tip: number | undefined): Version[] {
  const path: Version[] = [];
  let version = tip === undefined ? undefined : versions.get(tip);
  for (; version && version.depth > head.depth; version = undoTarget(versions, version)) path.push(version);
  return path.reverse();
}

export const tipBeforeBack = ({ back, tip, backTip }: Version): number | undefined => (back ? tip : backTip);

/** The versions that Back has gone back over, nearest first. */
export const backedOver = (history: History): Version[] => pathTo(history, tipBeforeBack(history.head));

/** The furthest version that Undo has left, and that a new command would put out of Redo's reach. */
export const undoneFrom = (history: History): Version | undefined =>
  history.head.back ? undefined : pathTo(history, history.head.tip).at(-1);

const UNDO_DEPTH = 120;
const ROUNDS_BACK = 2;
/** The newest revisions are kept whatever they are, so that a request that comes again is recognised. */
const RECENT = 32;

/** The revisions worth keeping, oldest first. All the others are stored as changes that lead from the first. */
export function worthKeeping({ versions, head }: History): number[] {
  const wanted = new Set<number>();
  const oldest = head.value.fight.round.number - ROUNDS_BACK;
  for (let version: Version | undefined = head; version; version = undoTarget(versions, version)) {
    wanted.add(version.revision);
    for (const { revision } of backedOver({ versions, head: version })) wanted.add(revision);
    if (head.depth - version.depth >= UNDO_DEPTH && version.value.fight.round.number < oldest) break;
  }
  for (let revision = head.revision - RECENT; revision < head.revision; revision++) {
    if (versions.has(revision)) wanted.add(revision);
  }
  const newestFirst: number[] = [];
  for (let revision = head.revision; wanted.size > 0; revision--) {
    if (!wanted.delete(revision)) continue;
    newestFirst.push(revision);
    const { from } = versions.get(revision)!;
    if (wanted.size > 0 && from !== undefined) wanted.add(from);
  }
  return newestFirst.reverse();
}
