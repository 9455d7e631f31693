import { journalOf } from "../common/stored.ts";

export interface Request {
  id: string;
  combat: string;
  command: unknown;
  /** The revision that the sender was looking at. */
  seen: number;
}

/** Thrown when a write turns out to have been stale, so that nobody took any notice of it. */
export class Overtaken extends Error {}

/** Whether a request's version is stored. A request can come twice when the writer changes. */
export function isDone({ combat, id, seen }: Request): boolean {
  const encounter = game.combats.get(combat);
  const journal = encounter && journalOf(encounter);
  if (!journal) return false;
  const { head, versions } = journal;
  for (let revision = head.revision; revision > seen && revision > head.revision - versions.size; revision--) {
    if (versions.get(revision)?.request === id) return true;
  }
  return false;
}
