// The flags of formats 1 to 3: one base, and later versions in numbered slots that were used again.
import { range } from "../../util/index.ts";
import { verified } from "./checksum.ts";
import type { AnyVersion, Layout } from "./layout.ts";

export interface SlotFlags {
  on: boolean;
  /** The base's revision and then the newest, with spaces between. */
  head: string;
  base: string;
  rounds: Record<string, string>;
  /** A free slot is "". */
  steps: Record<string, string>;
}

/** The versions, oldest first. Throws if the flags are damaged. */
export function readSlots(flags: Partial<SlotFlags>, layout: Layout): AnyVersion[] {
  const newest = Number(/^\d+ (\d+) -?\d+( \w+){0,2}$/.exec(`${flags.head}`)?.[1]);
  const { rounds: length, ...whole } = JSON.parse(verified(flags.base)) as AnyVersion & { rounds: number };
  const rounds = range(length).map((i): unknown => JSON.parse(verified(flags.rounds?.[i])));
  const base = layout.readBase(whole, rounds);
  const steps = Object.values(flags.steps ?? {})
    .flatMap((text) => (text === "" ? [] : layout.readStep(verified(text))))
    .sort((a, b) => a.revision - b.revision);
  const read = new Map([[base.revision, base]]);
  for (const { revision, from, applyTo } of steps) {
    // Any other was left by a write that lost a race with another GM's.
    if (revision > base.revision && revision <= newest && read.has(from)) read.set(revision, applyTo(read.get(from)!));
  }
  if (!read.has(newest) || typeof flags.on !== "boolean") throw new Error("A part is missing or altered.");
  return [...read.values()];
}
