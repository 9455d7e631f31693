// A fight's versions as they are stored in an encounter's flags: reading them, and working out the next write.
import { verified } from "./stored/checksum.ts";
import { fromStored, toStored, type StoredVersion } from "./stored/form.ts";
import { LAYOUT, readBase, readHead, writeBase, writeStep, type StoredFlags } from "./stored/layout.ts";
import { FORMAT, layoutOf, migrated } from "./stored/migrations.ts";
import { worthKeeping, type History, type Snapshot, type Version } from "./versions.ts";

type Flags = Partial<StoredFlags>;

const blanked = (keys: string[]): Record<string, string> => Object.fromEntries(keys.map((key) => [key, ""]));

/** The flags of a new fight. Whatever `old` holds is blanked. */
export function firstFlags(value: Snapshot, old: Flags = {}): StoredFlags {
  const revision = old.head ? readHead(old)[1] + 1 : 0;
  const links = { revision, depth: 0, command: { type: "timeline" }, moved: revision, rewound: revision };
  const { base, rounds } = writeBase(toStored({ ...links, value }));
  return {
    format: FORMAT,
    on: true,
    head: `${revision} ${revision} -1`,
    base,
    rounds: { ...blanked(Object.keys(old.rounds ?? {})), ...rounds },
    steps: blanked(Object.keys(old.steps ?? {})),
  };
}

/** One client's reading of the flags. Throws if they are damaged. */
export class Journal implements History {
  readonly versions = new Map<number, Version>();
  head!: Version;
  /** The same versions in their stored form, which is what steps are changes to. */
  readonly #stored = new Map<number, StoredVersion>();
  /** By revision. The base has no slot. */
  readonly #slots = new Map<number, number>();
  readonly #format: number;
  #base = 0;
  /** Where the search for a free slot starts. */
  #nextSlot = 0;
  /** The text of the head and of the newest step, by which a later write is noticed. */
  #lastRead: { head?: string; step?: string } = {};
  /** Slots left by a write that lost a race with another GM's. */
  #strays: string[] = [];

  constructor(flags: Flags) {
    const layout = layoutOf(flags.format);
    this.#format = flags.format!;
    const base = readBase(flags, layout);
    const [, newest] = readHead(flags);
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
    for (const version of read.values()) this.#add(migrated(version, this.#format));
    this.#moveHead(flags);
  }

  #add(stored: StoredVersion): void {
    this.#stored.set(stored.revision, stored);
    this.versions.set(stored.revision, fromStored(stored));
  }

  #moveHead(flags: Flags): void {
    const [base, revision, slot] = readHead(flags);
    const head = this.versions.get(revision);
    if (!head) throw new Error("The newest step is missing.");
    this.head = head;
    this.#lastRead = { head: flags.head, step: flags.steps?.[slot] };
    this.#nextSlot = base === this.#base ? slot + 1 : 0;
    this.#base = base;
  }

  /** Forgets the versions whose slots were freed when the base moved up to `base`. */
  #dropFreed(base: number, flags: Flags): void {
    for (const revision of this.versions.keys()) {
      const slot = this.#slots.get(revision);
      if (slot !== undefined && flags.steps?.[slot]) continue;
      this.#slots.delete(revision);
      if (revision === base) continue;
      this.versions.delete(revision);
      this.#stored.delete(revision);
    }
  }

  /** Follows the flags if they are one step on, and says whether it now agrees with them. */
  catchUp(flags: Flags): boolean {
    if (flags.format !== this.#format) return false;
    const [base, revision, slot] = readHead(flags);
    if (flags.head === this.#lastRead.head) return flags.steps?.[slot] === this.#lastRead.step;
    if (flags.format !== FORMAT || revision !== this.head.revision + 1 || slot < 0) return false;
    const step = LAYOUT.readStep(verified(flags.steps?.[slot]));
    const from = this.#stored.get(step.from);
    if (!from || !this.versions.has(base)) return false;
    this.#strays = [];
    this.#add(step.applyTo(from) as StoredVersion);
    this.#slots.set(step.revision, slot);
    if (base !== this.#base) this.#dropFreed(base, flags);
    this.#moveHead(flags);
    return true;
  }

  /** The revisions to keep once `version` is stored, the base first. Old ones go when a new command opens a round. */
  #keptWith(version: Version): number[] | undefined {
    const isNewCommand = version.undo === this.head.revision;
    if (!isNewCommand || version.value.fight.round.number <= this.head.value.fight.round.number) return undefined;
    const kept = worthKeeping({ versions: new Map(this.versions).set(version.revision, version), head: version });
    return kept[0] === this.#base || kept[0] === version.revision ? undefined : kept;
  }

  /** The changes to `flags` that store `version`, the next revision. Flags of an earlier format are all written again. */
  changesFor(version: Version, flags: Flags): Flags {
    const stepFor = (stored: StoredVersion): string => writeStep(this.#stored.get(stored.from!)!, stored);
    const outdated = this.#format !== FORMAT;
    const kept = this.#keptWith(version);
    const steps = blanked(this.#strays);
    for (const [revision, slot] of kept || outdated ? this.#slots : []) {
      if (kept && !kept.includes(revision, 1)) steps[slot] = "";
      else if (outdated) steps[slot] = stepFor(this.#stored.get(revision)!);
    }
    let slot = this.#nextSlot;
    while (flags.steps?.[slot]) slot++;
    steps[slot] = stepFor(toStored(version));

    const base = kept?.[0] ?? this.#base;
    const changes = { head: `${base} ${version.revision} ${slot}`, steps };
    if (outdated) return { ...changes, format: FORMAT, ...writeBase(this.#stored.get(base)!) };
    return kept ? { ...changes, ...writeBase(this.#stored.get(base)!, this.#stored.get(this.#base)) } : changes;
  }
}
