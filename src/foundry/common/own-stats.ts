// Writes our own stats on an actor or an item.
import { OWN_FORMAT } from "../../systems/index.ts";
import { MODULE_ID } from "./module.ts";

type Subject = Actor.Implementation | Item.Implementation;

interface Flagged {
  setFlag(scope: string, key: string, value: unknown): Promise<unknown>;
  unsetFlag(scope: string, key: string): Promise<unknown>;
}

/** The type package cannot name a key inside a flag. */
const flagged = (subject: Subject): Flagged => subject as unknown as Flagged;

export const setOwnStats = (subject: Subject, stats: object): Promise<unknown> =>
  flagged(subject).setFlag(MODULE_ID, "stats", { format: OWN_FORMAT, ...stats });

export const unsetOwnStat = (subject: Subject, key: string): Promise<unknown> =>
  flagged(subject).unsetFlag(MODULE_ID, `stats.${key}`);
