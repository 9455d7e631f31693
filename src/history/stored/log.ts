// The flags of format 4. Foundry stores any write, even from a tab that has missed others, so nothing here is ever written
// over: each write adds keys of its own, and those who read decide which writes count.
import { groupBy } from "../../util/index.ts";

export interface StoredFlags {
  format: number;
  /** The key of the latest write, whether that counts or not. */
  head: string;
  /** A step for each write. */
  log: Record<string, string>;
  /** A whole version for each write that began the log or moved its start up. */
  bases: Record<string, string>;
  /** The bases' finished rounds. */
  past: Record<string, string>;
}

/** What one write changes. Null deletes a key. */
export type FlagChanges = Pick<StoredFlags, "head"> &
  Partial<Pick<StoredFlags, "format"> & Record<"log" | "bases" | "past", Record<string, string | null>>> &
  Partial<Record<"on" | "base" | "rounds" | "steps", null>>;

export interface Stamp {
  revision: number;
  /** The tab that wrote it, which tells two writes of one revision apart. */
  writer: string;
  /** The writer of the revision before, as this one knew it. */
  follows: string;
}

const KEY = /^(\d+)-(\w+)-(\w*)$/;

export const keyOf = ({ revision, writer, follows }: Stamp): string => `${revision}-${writer}-${follows}`;

export function stampOf(key: unknown): Stamp {
  const [, revision, writer, follows] = KEY.exec(String(key)) ?? [];
  if (!writer) throw new Error("A key is missing or altered.");
  return { revision: Number(revision), writer, follows: follows! };
}

export const keysOf = (entries: Record<string, unknown> = {}): string[] =>
  Object.keys(entries).filter((key) => KEY.test(key) && typeof entries[key] === "string");

const selfOf = ({ revision, writer }: Stamp): string => `${revision}-${writer}`;
const parentOf = ({ revision, follows }: Stamp): string => `${revision - 1}-${follows}`;

export const isNext = (key: string, after: string): boolean => parentOf(stampOf(key)) === selfOf(stampOf(after));

/**
 * The keys of the writes that count, from the oldest base on. Of two that follow the same write it is the one that was
 * stored first, so the other's tab had missed it. Throws if one is missing.
 */
export function countedKeys({ head, log, bases }: Partial<StoredFlags>): string[] {
  const keys = keysOf(log);
  const following = groupBy(keys, (key) => parentOf(stampOf(key)));
  const lineFrom = (first: string): string[] => {
    const line: string[] = [];
    for (let key: string | undefined = first; key; key = following.get(selfOf(stampOf(key)))?.[0]) line.push(key);
    return line;
  };
  const end = (line: string[]): number => stampOf(line.at(-1)).revision;
  const [counted] = keysOf(bases)
    .map(lineFrom)
    .sort((a, b) => end(b) - end(a) || b.length - a.length);
  const stored = new Set(keys.map((key) => selfOf(stampOf(key))));
  const isCutOff = (stamp: Stamp): boolean => stamp.revision > end(counted!) && !stored.has(parentOf(stamp));
  if (!counted || !keys.includes(head!) || keys.map(stampOf).some(isCutOff)) throw new Error("A step is missing.");
  return counted;
}
