// A fight's versions as they are stored in an encounter's flags: reading them, and working out the next write.
import { defined } from "../util/index.ts";
import { verified, withChecksum } from "./stored/checksum.ts";
import { fromStored, toStored, type StoredVersion } from "./stored/form.ts";
import { LAYOUT, readMarks, writeBase, writeStep, type BaseParts, type Marks } from "./stored/layout.ts";
import { countedKeys, isNext, keyOf, keysOf, stampOf, type FlagChanges, type StoredFlags } from "./stored/log.ts";
import { FORMAT, layoutOf, migrated } from "./stored/migrations.ts";
import { NO_CIPHER, Sealer } from "./stored/sealing.ts";
import { readSlots, type SlotFlags } from "./stored/slots.ts";
import type { StoredWords } from "./stored/words-to-codes.ts";
import { worthKeeping, type History, type Snapshot, type Version } from "./versions.ts";

export type Flags = Partial<StoredFlags & SlotFlags>;

/** Stands for the writer where there is only one. */
const ANYONE = "0";

/** A base, and those of its finished rounds that have no key in `past`. */
function baseFor(
  key: string,
  version: StoredVersion,
  { kept, past }: { kept: string[]; past: (string | undefined)[] },
): Pick<StoredFlags, "bases" | "past"> {
  const { rounds } = version.value;
  const keys = rounds.map((_, i) => past[i] ?? keyOf({ ...stampOf(key), follows: String(i) }));
  return {
    bases: { [key]: writeBase(version, { kept, past: keys }) },
    past: Object.fromEntries(rounds.flatMap((round, i) => (past[i] ? [] : [[keys[i], withChecksum(round)]]))),
  };
}

function flagsOfNew(value: Snapshot, key: string, sealer: Sealer): StoredFlags {
  const { revision } = stampOf(key);
  const links = { revision, depth: 0, command: { type: "timeline" }, moved: revision, rewound: revision };
  const base = baseFor(key, toStored({ ...links, value }, sealer), { kept: [], past: [] });
  return { format: FORMAT, head: key, log: { [key]: withChecksum({}) }, ...base };
}

/** The flags of an encounter's first fight. */
export const firstFlags = (value: Snapshot, writer = ANYONE): StoredFlags =>
  flagsOfNew(value, keyOf({ revision: 0, writer, follows: "" }), new Sealer(NO_CIPHER));

const deleting = (entries: Record<string, string> | undefined, needed: Iterable<string>): Record<string, null> => {
  const kept = new Set(needed);
  return Object.fromEntries(keysOf(entries).flatMap((key) => (kept.has(key) ? [] : [[key, null]])));
};

/** One client's reading of the flags. Throws if they are damaged. */
export class Journal implements History {
  readonly versions = new Map<number, Version>();
  head!: Version;
  on = true;
  readonly sealer: Sealer;
  /** The writes that do not count, with the world time that each added, until one that counts has taken them back. */
  readonly staleWrites = new Map<string, number>();
  /** The same versions in their stored form, which is what steps are changes to. */
  readonly #stored = new Map<number, StoredVersion>();
  /** By revision: the key of its step. */
  readonly #keys = new Map<number, string>();
  readonly #format: number;
  #base?: BaseParts & { key: string; version: StoredVersion };
  /** The key of the newest version. An earlier format has none. */
  #key?: string;
  /** The `head` of the flags, by which a later write is noticed. */
  #lastRead?: string;
  /** A fight with nothing sealed need not be searched for it. */
  #hasSealed = false;

  /** `words` are those that an earlier format may hold in place of codes. */
  constructor(flags: Flags, words?: StoredWords, sealer = new Sealer(NO_CIPHER)) {
    this.sealer = sealer;
    this.#format = flags.format!;
    this.#lastRead = flags.head;
    if (flags.format === FORMAT) this.#readLog(flags);
    else {
      // A step is a change in its own format, so versions are migrated only once all steps have been applied.
      for (const version of readSlots(flags, layoutOf(flags.format))) this.#add(migrated(version, this.#format, words));
      this.on = flags.on!;
    }
  }

  /** Whether the write with this key stored one of the versions. */
  counts(key: string): boolean {
    return this.#keys.get(stampOf(key).revision) === key;
  }

  #add(stored: StoredVersion): void {
    this.head = fromStored(stored, this.#hasSealed ? this.sealer : undefined);
    this.#stored.set(stored.revision, stored);
    this.versions.set(stored.revision, this.head);
  }

  #read(stored: string | undefined): string {
    const text = verified(stored);
    this.#hasSealed ||= text.includes('"sealed"');
    return text;
  }

  #addStep(flags: Flags, key: string): void {
    const step = LAYOUT.readStep(this.#read(flags.log?.[key]));
    this.#add(step.applyTo(this.#stored.get(step.from)!) as StoredVersion);
    this.#keys.set(step.revision, key);
  }

  #moveHead(flags: Flags, key: string): void {
    const { off, settles = [] } = readMarks(verified(flags.log?.[key]));
    for (const stale of settles) this.staleWrites.delete(stale);
    this.on = !off;
    this.#key = key;
    this.#keys.set(this.head.revision, key);
  }

  #readLog(flags: Flags): void {
    const baseAt = (key: string): StoredVersion & BaseParts => JSON.parse(this.#read(flags.bases?.[key]));
    const counted = countedKeys(flags);
    const start = counted.findLastIndex((key) => flags.bases?.[key]);
    const { kept, past, ...whole } = baseAt(counted[start]!);
    const rounds = past.map((key): unknown => JSON.parse(this.#read(flags.past?.[key])));
    const version = LAYOUT.readBase(whole, rounds) as StoredVersion;
    this.#base = { key: counted[start]!, kept, past, version };
    this.#add(version);
    for (const key of [...kept, ...counted.slice(start + 1)]) this.#addStep(flags, key);

    const known = new Set([...(start > 0 ? baseAt(counted[0]!).kept : kept), ...counted]);
    const marksOf = (key: string): Marks => readMarks(verified(flags.log?.[key]));
    for (const key of keysOf(flags.log)) if (!known.has(key)) this.staleWrites.set(key, marksOf(key).seconds ?? 0);
    for (const key of this.staleWrites.size > 0 ? known : [])
      for (const stale of flags.log?.[key] ? (marksOf(key).settles ?? []) : []) this.staleWrites.delete(stale);
    this.#moveHead(flags, counted.at(-1)!);
  }

  /** Follows a write that is one step on. False if the flags must be read afresh. */
  catchUp(flags: Flags): boolean {
    const { head: key, bases } = flags;
    if (flags.format !== this.#format) return false;
    if (key === this.#lastRead) return true;
    if (!key || !this.#key || !isNext(key, this.#key)) return false;
    if (bases?.[key]) {
      const { kept, past, revision } = JSON.parse(verified(bases[key])) as StoredVersion & BaseParts;
      const version = this.#stored.get(revision);
      if (!version) return false;
      this.#addStep(flags, key);
      this.#base = { key, kept, past, version };
      const revisions = new Set([revision, ...kept.map((each) => stampOf(each).revision)]);
      for (const old of this.versions.keys())
        if (!revisions.has(old)) for (const each of [this.versions, this.#stored, this.#keys]) each.delete(old);
      this.#keys.delete(revision);
    } else this.#addStep(flags, key);
    this.#moveHead(flags, key);
    this.#lastRead = key;
    return true;
  }

  /** The revisions to keep once `version` is stored, the base first. Old ones go when a new command opens a round. */
  #keptWith(version: Version): number[] | undefined {
    const isNewCommand = version.undo === this.head.revision;
    if (!isNewCommand || version.value.fight.round.number <= this.head.value.fight.round.number) return undefined;
    const kept = worthKeeping({ versions: new Map(this.versions).set(version.revision, version), head: version });
    return kept[0] === this.#base?.version.revision || kept[0] === version.revision ? undefined : kept;
  }

  #nextKey(writer: string): string {
    return keyOf({ revision: this.head.revision + 1, writer, follows: this.#key ? stampOf(this.#key).writer : "" });
  }

  /** The changes that begin another fight in place of this one. */
  changesForNew(value: Snapshot, writer = ANYONE): FlagChanges {
    return flagsOfNew(value, this.#nextKey(writer), this.sealer);
  }

  /** An earlier format's versions are all written again. */
  #whole(version: Version, key: string, marks: Marks | undefined): FlagChanges {
    const stored = new Map(
      [...this.versions.values(), version].map((each) => [each.revision, toStored(each, this.sealer)]),
    );
    const [base, ...later] = stored.values();
    const steps = later.map((each): [string, string] => {
      const isNew = each.revision === version.revision;
      const text = writeStep(stored.get(each.from!)!, each, isNew ? marks : undefined);
      return [isNew ? key : keyOf({ ...stampOf(key), revision: each.revision }), text];
    });
    return {
      ...{ format: FORMAT, head: key, log: Object.fromEntries(steps) },
      ...baseFor(key, base!, { kept: steps.map(([each]) => each), past: [] }),
      ...{ on: null, base: null, rounds: null, steps: null },
    };
  }

  /** The changes to `flags` that store `version`, the next revision. */
  changesFor(version: Version, flags: Flags, writer = ANYONE, given: Marks = {}): FlagChanges {
    const key = this.#nextKey(writer);
    const marks = Object.keys(defined(given)).length > 0 ? given : undefined;
    const old = this.#base;
    if (!old) return this.#whole(version, key, marks);
    const log = { [key]: writeStep(this.#stored.get(version.from!)!, toStored(version, this.sealer), marks) };
    const [first, ...later] = this.#keptWith(version) ?? [];
    if (first === undefined) return { head: key, log };

    const base = this.#stored.get(first)!;
    const { bases, past } = baseFor(key, base, {
      kept: later.map((revision) => this.#keys.get(revision) ?? key),
      past: base.value.rounds.map((round, i) => (round === old.version.value.rounds[i] ? old.past[i] : undefined)),
    });
    // This write may not count. So it deletes only what the base before has made needless, whatever has happened since.
    const needed = [old.key, ...old.kept, ...this.#keys.values(), ...this.staleWrites.keys()];
    return {
      head: key,
      log: { ...deleting(flags.log, needed), ...log },
      bases: { ...deleting(flags.bases, [old.key]), ...bases },
      past: { ...deleting(flags.past, old.past), ...past },
    };
  }
}
