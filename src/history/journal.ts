// A fight's versions as they are stored in an encounter's flags: reading them, and working out the next write.
import { verified } from "./stored/checksum.ts";
import { fromStored, toStored, type StoredVersion } from "./stored/form.ts";
import {
  LAYOUT,
  readBase,
  readHead,
  writeBase,
  writeHead,
  writeStep,
  type Head,
  type StoredFlags,
} from "./stored/layout.ts";
import { FORMAT, layoutOf, migrated } from "./stored/migrations.ts";
import type { StoredWords } from "./stored/words-to-codes.ts";
import { worthKeeping, type History, type Snapshot, type Version } from "./versions.ts";

type Flags = Partial<StoredFlags>;

/** Stands for the writer where there is only one. */
const ANYONE = "0";

const blanked = (keys: string[]): Record<string, string> => Object.fromEntries(keys.map((key) => [key, ""]));

/** The flags of a new fight. Whatever `old` holds is blanked. */
export function firstFlags(value: Snapshot, old: Flags = {}, writer = ANYONE): StoredFlags {
  const revision = old.head ? readHead(old).revision + 1 : 0;
  const links = { revision, depth: 0, command: { type: "timeline" }, moved: revision, rewound: revision };
  const { base, rounds } = writeBase(toStored({ ...links, value }));
  return {
    format: FORMAT,
    on: true,
    head: writeHead({ base: revision, revision, slot: -1, writer }),
    base,
    rounds: { ...blanked(Object.keys(old.rounds ?? {})), ...rounds },
    steps: blanked(Object.keys(old.steps ?? {})),
  };
}

/**
 * One client's reading of the flags. Throws if they are damaged. Foundry stores any write, even one from a tab that has
 * missed others, so a journal passes over such a stale write and keeps the versions that the flags have lost.
 */
export class Journal implements History {
  readonly versions = new Map<number, Version>();
  head!: Version;
  on: boolean;
  /** How many stale writes have spoiled the flags. The next change then writes them all again. */
  staleWrites = 0;
  /** The same versions in their stored form, which is what steps are changes to. */
  readonly #stored = new Map<number, StoredVersion>();
  /** By revision. The base has no slot. */
  readonly #slots = new Map<number, number>();
  readonly #format: number;
  #stamp!: Head;
  /** Where the search for a free slot starts. */
  #nextSlot = 0;
  /** The text of the head and of the newest step, by which a later write is noticed. */
  #lastRead: { head?: string; step?: string } = {};
  /** Slots left by a write that lost a race with another GM's. */
  #strays: string[] = [];

  /** `words` are those that an earlier format may hold in place of codes. */
  constructor(flags: Flags, words?: StoredWords) {
    const layout = layoutOf(flags.format);
    this.#format = flags.format!;
    this.on = !!flags.on;
    const base = readBase(flags, layout);
    const newest = readHead(flags).revision;
    const steps = Object.entries(flags.steps ?? {})
      .flatMap(([slot, text]) => (text === "" ? [] : { slot, step: layout.readStep(verified(text)) }))
      .sort((a, b) => a.step.revision - b.step.revision);
    // A step is a change in its own format, so versions are migrated only once all steps have been applied.
    const read = new Map([[base.revision, base]]);
    for (const { slot, step } of steps) {
      const from = step.revision > base.revision && step.revision <= newest && read.get(step.from);
      if (from) {
        read.set(step.revision, step.applyTo(from));
        this.#slots.set(step.revision, Number(slot));
      } else this.#strays.push(slot);
    }
    for (const version of read.values()) this.#add(migrated(version, this.#format, words));
    this.#moveHead(flags);
  }

  /** The tab that wrote the newest version. */
  get writer(): string {
    return this.#stamp.writer ?? ANYONE;
  }

  /** Whether the latest write was stale. */
  get isAhead(): boolean {
    return this.staleWrites > 0 && this.#lastRead.head !== writeHead(this.#stamp);
  }

  #add(stored: StoredVersion): void {
    this.#stored.set(stored.revision, stored);
    this.versions.set(stored.revision, fromStored(stored));
  }

  #moveHead(flags: Flags): void {
    const stamp = readHead(flags);
    const head = this.versions.get(stamp.revision);
    if (!head) throw new Error("The newest step is missing.");
    this.head = head;
    this.#lastRead = { head: flags.head, step: flags.steps?.[stamp.slot] };
    this.#nextSlot = stamp.base === (this.#stamp?.base ?? 0) ? stamp.slot + 1 : 0;
    this.#stamp = stamp;
  }

  #keepOnly(kept: readonly number[]): void {
    this.#slots.delete(kept[0]!);
    for (const revision of this.versions.keys()) {
      if (kept.includes(revision)) continue;
      for (const each of [this.versions, this.#stored, this.#slots]) each.delete(revision);
    }
  }

  #followStep(flags: Flags, { base, slot }: Head): boolean {
    const step = LAYOUT.readStep(verified(flags.steps?.[slot]));
    const from = this.#stored.get(step.from);
    if (!from) return false;
    this.#strays = [];
    this.#add(step.applyTo(from) as StoredVersion);
    this.#slots.set(step.revision, slot);
    if (base !== this.#stamp.base) {
      const kept = this.#keptWith(this.versions.get(step.revision)!);
      if (kept?.[0] !== base) return false;
      this.#keepOnly(kept);
    }
    if (this.staleWrites === 0) this.on = !!flags.on;
    this.#moveHead(flags);
    return true;
  }

  /** Follows a write that is one step on, or passes over a stale one. False if the flags must be read afresh. */
  catchUp(flags: Flags): boolean {
    if (flags.format !== this.#format) return false;
    const stamp = readHead(flags);
    const step = flags.steps?.[stamp.slot];
    if (flags.head === this.#lastRead.head) return step === this.#lastRead.step;
    const { revision, follows } = stamp;
    if (revision === this.head.revision + 1 && follows === this.writer) return this.#followStep(flags, stamp);
    // A step that does not follow ours, after a stale write, was built on that write.
    if (revision > this.head.revision && (!follows || this.staleWrites === 0)) return false;
    this.staleWrites++;
    this.#lastRead = { head: flags.head, step };
    return true;
  }

  /** The revisions to keep once `version` is stored, the base first. Old ones go when a new command opens a round. */
  #keptWith(version: Version): number[] | undefined {
    const isNewCommand = version.undo === this.head.revision;
    if (!isNewCommand || version.value.fight.round.number <= this.head.value.fight.round.number) return undefined;
    const kept = worthKeeping({ versions: new Map(this.versions).set(version.revision, version), head: version });
    return kept[0] === this.#stamp.base || kept[0] === version.revision ? undefined : kept;
  }

  /** The changes to `flags` that store `version`, the next revision. Spoiled flags, and an earlier format's, are all written again. */
  changesFor(version: Version, flags: Flags, writer = ANYONE): Flags {
    const stepFor = (stored: StoredVersion): string => writeStep(this.#stored.get(stored.from!)!, stored);
    const whole = this.#format !== FORMAT || this.staleWrites > 0;
    const kept = this.#keptWith(version);
    const steps = blanked(whole ? Object.keys(flags.steps ?? {}) : this.#strays);
    for (const [revision, slot] of kept || whole ? this.#slots : []) {
      if (kept && !kept.includes(revision, 1)) steps[slot] = "";
      else if (whole) steps[slot] = stepFor(this.#stored.get(revision)!);
    }
    let slot = this.#nextSlot;
    while (flags.steps?.[slot] || steps[slot]) slot++;
    steps[slot] = stepFor(toStored(version));

    const old = this.#stamp.base;
    const base = kept?.[0] ?? old;
    const head = writeHead({
      base,
      revision: version.revision,
      slot,
      writer,
      follows: whole ? undefined : this.writer,
    });
    if (whole) return { head, steps, format: FORMAT, on: this.on, ...writeBase(this.#stored.get(base)!) };
    return { head, steps, ...(kept && writeBase(this.#stored.get(base)!, this.#stored.get(old))) };
  }
}
