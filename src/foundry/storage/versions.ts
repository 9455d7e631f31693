// Every revision of a fight is a version. Undo and redo are ways among them, and never run a command again.
import type { Fight } from "../../engine/index.ts";

/** What the game system and chat have been told. It is never taken back, so that nothing is told twice. */
export interface Told {
  /** The latest round that has started. */
  round: number;
  /** The creatures and events of that round that have been told of. */
  keys: readonly string[];
  /** The turn that has started and not ended. */
  open?: { who: string; event: string };
}

export interface Value {
  fight: Fight;
  told: Told;
  /** Changes with an import, across which world time does not move. */
  origin: string;
}

/** The command that Undo would take back. */
export interface Deed {
  type: string;
  /** It moved on to another stop, so Back stops here. `far` if it passed more than one. */
  step?: true;
  far?: true;
}

export interface Links {
  revision: number;
  /** The version that this one is stored as a change to. */
  from?: number;
  /** Where Undo goes, and how many commands lie that way. */
  undo?: number;
  depth: number;
  /** The furthest version that has been undone. Redo leads towards it. */
  tip?: number;
  deed: Deed;
  /** Back brought us here, so Next goes forward over the same ground. */
  back?: true;
  /** A command given here after Back has been undone. This is the furthest version of the ground that it had parted from. */
  parted?: number;
  /** The revisions at which the marker last moved, and last went back. */
  moved: number;
  rewound: number;
  /** The request that made it, so that one sent twice is carried out once. */
  request?: string;
}

export type Version = Links & { value: Value };
export type Versions = ReadonlyMap<number, Version>;

export const beneath = (versions: Versions, version: Version): Version | undefined =>
  version.undo === undefined ? undefined : versions.get(version.undo);

function pathTo(versions: Versions, head: Version, furthest: number | undefined): Version[] {
  const path: Version[] = [];
  let version = furthest === undefined ? undefined : versions.get(furthest);
  for (; version && version.depth > head.depth; version = beneath(versions, version)) path.push(version);
  return path.reverse();
}

/** The versions that Redo would pass through, nearest first. */
export const undone = (versions: Versions, head: Version): Version[] => pathTo(versions, head, head.tip);

export const wentBackFrom = ({ back, tip, parted }: Version): number | undefined => (back ? tip : parted);

/** The versions that Back has left ahead, nearest first. */
export const leftAhead = (versions: Versions, head: Version): Version[] => pathTo(versions, head, wentBackFrom(head));

/** The fight as it was just before it moved on to this stop. */
export function stopBefore(versions: Versions, head: Version): Version | undefined {
  let version: Version | undefined = head;
  while (version && !version.deed.step) version = beneath(versions, version);
  const before = version && beneath(versions, version);
  return before?.value.fight.phase === "setup" ? undefined : before;
}

/** The first stop of the round before, or as far that way as the versions go. */
export function roundBefore(versions: Versions, head: Version): Version | undefined {
  const wanted = head.value.fight.round.number - 1;
  let reached: Version | undefined;
  for (let next = stopBefore(versions, head); next; next = stopBefore(versions, next)) {
    if (next.value.fight.round.number < wanted) break;
    reached = next;
  }
  return reached;
}

/** After Back: the next stop as it was left, with all that was ruled there. */
export function stopAfter(versions: Versions, head: Version): Version | undefined {
  const [step, ...rest] = leftAhead(versions, head);
  if (!step?.deed.step || step.deed.far) return undefined;
  const following = rest.findIndex((version) => version.deed.step);
  return (following < 0 ? rest : rest.slice(0, following)).at(-1) ?? step;
}

const UNDO_DEPTH = 120;
const ROUNDS_BACK = 2;
const RECENT = 32;

/** The revisions worth keeping, oldest first. The first is one that all the others are changes to. */
export function worthKeeping(versions: Versions, head: Version): number[] {
  const kept = new Set<number>();
  const oldest = head.value.fight.round.number - ROUNDS_BACK;
  for (let version: Version | undefined = head; version; version = beneath(versions, version)) {
    kept.add(version.revision);
    for (const { revision } of leftAhead(versions, version)) kept.add(revision);
    if (head.depth - version.depth >= UNDO_DEPTH && version.value.fight.round.number < oldest) break;
  }
  for (let revision = head.revision - RECENT; revision < head.revision; revision++) {
    if (versions.has(revision)) kept.add(revision);
  }
  const order: number[] = [];
  for (let revision = head.revision; kept.size > 0; revision--) {
    if (!kept.delete(revision)) continue;
    order.push(revision);
    const { from } = versions.get(revision)!;
    if (kept.size > 0 && from !== undefined) kept.add(from);
  }
  return order.reverse();
}
