import { storedOf } from "../stored.ts";

export interface Request {
  id: string;
  combat: string;
  command: unknown;
  /** The revision that the sender was looking at. */
  seen: number;
}

/** Whether a request's version is stored. A request can come twice when the writer changes. */
export function isDone({ combat, id, seen }: Request): boolean {
  const encounter = game.combats.get(combat);
  const stored = encounter && storedOf(encounter);
  if (!stored || !("journal" in stored)) return false;
  const { head, versions } = stored.journal;
  for (let revision = head.revision; revision > seen && revision > head.revision - versions.size; revision--) {
    if (versions.get(revision)?.request === id) return true;
  }
  return false;
}
