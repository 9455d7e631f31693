// The stored format: one whole version, and a slot for each later one that holds only its change.
// Every value is a string under a fixed key, so no update needs an operator to delete or replace.
import type { Round } from "../../engine/index.ts";
import { range } from "../../util/index.ts";
import { jsonOf, seal, unseal } from "./seal.ts";
import { counter, readStep, writeStep, type Step } from "./steps.ts";
import { worthKeeping, type Value, type Version } from "./versions.ts";

export const FORMAT = 2;
/** Format 1 wrote every step in full, which format 2 still may, so one reader opens both. */
export const READABLE_FORMATS: readonly unknown[] = [1, FORMAT];

/** So that slots too are of one width. */
const FIRST_SLOT = 1000;

export interface StoredFlags {
  format: number;
  /** False keeps the fight while the encounter runs without the timeline. */
  on: boolean;
  /** "base revision, newest revision, its slot" */
  head: string;
  base: string;
  /** The base's earlier rounds, by position. */
  rounds: Record<string, string>;
  /** By slot. A free slot is "". */
  steps: Record<string, string>;
}

type Base = Version & { rounds: number };

const headText = (base: number, revision: number, slot: number): string =>
  `${counter(base)} ${counter(revision)} ${slot}`;

function sealBase(version: Version, before: readonly Round[]): Pick<StoredFlags, "base" | "rounds"> {
  const { from: _from, value, ...links } = version;
  const { history } = value.fight;
  const base: Base = { ...links, value: { ...value, fight: { ...value.fight, history: [] } }, rounds: history.length };
  const changed = history.flatMap((round, i) => (round === before[i] ? [] : [[i, seal(jsonOf(round))]]));
  return { base: seal(jsonOf(base)), rounds: Object.fromEntries(changed) };
}

/** The flags of a new fight. Whatever `old` holds is blanked. */
export function firstFlags(value: Value, old: Partial<StoredFlags> = {}): StoredFlags {
  const revision = old.head ? Number(old.head.split(" ")[1]) + 1 : 0;
  const version: Version = {
    revision,
    depth: 0,
    deed: { type: "timeline" },
    moved: revision,
    rewound: revision,
    value,
  };
  const blanked = (record: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.keys(record).map((key) => [key, ""]));
  const { base, rounds } = sealBase(version, []);
  return {
    format: FORMAT,
    on: true,
    head: headText(revision, revision, -1),
    base,
    rounds: { ...blanked(old.rounds), ...rounds },
    steps: blanked(old.steps),
  };
}

/** One client's reading of the flags. Throws if they are damaged. */
export class Journal {
  readonly versions = new Map<number, Version>();
  head!: Version;
  #headText = "";
  #stepText: string | undefined;
  #base = 0;
  #slot = -1;
  readonly #slots = new Map<number, number>();
  /** Slots left by a write that lost a race with another GM's. */
  #strays: string[] = [];

  constructor(flags: Partial<StoredFlags>) {
    const { rounds, ...base } = JSON.parse(unseal(flags.base)) as Base;
    const history = range(rounds).map((i) => JSON.parse(unseal(flags.rounds?.[i])) as Round);
    this.versions.set(base.revision, { ...base, value: { ...base.value, fight: { ...base.value.fight, history } } });
    const [, newest] = Journal.#parseHead(flags);
    const steps = Object.entries(flags.steps ?? {})
      .flatMap(([slot, text]) => (text === "" ? [] : { slot, step: readStep(text) }))
      .sort((a, b) => a.step.revision - b.step.revision);
    for (const { slot, step } of steps) {
      const { revision, from } = step;
      if (revision > newest || revision <= base.revision || !this.versions.has(from)) this.#strays.push(slot);
      else this.#add(step, Number(slot));
    }
    this.#moveHead(flags);
  }

  static #parseHead({ head }: Partial<StoredFlags>): [base: number, revision: number, slot: number] {
    if (typeof head !== "string" || !/^\d+ \d+ -?\d+$/.test(head)) throw new Error("The head is missing or altered.");
    return head.split(" ").map(Number) as [number, number, number];
  }

  #add({ revision, from, after }: Step, slot: number): void {
    this.versions.set(revision, after(this.versions.get(from)!));
    this.#slots.set(revision, slot);
  }

  #moveHead(flags: Partial<StoredFlags>): void {
    const [base, revision, slot] = Journal.#parseHead(flags);
    const head = this.versions.get(revision);
    if (!head) throw new Error("The newest step is missing.");
    this.head = head;
    this.#headText = flags.head!;
    this.#stepText = flags.steps?.[slot];
    this.#slot = base === this.#base ? slot : -1;
    this.#base = base;
  }

  /** Follows the flags if they are one step on, and says whether it now agrees with them. */
  catchUp(flags: Partial<StoredFlags>): boolean {
    const [base, revision, slot] = Journal.#parseHead(flags);
    if (flags.head === this.#headText) return flags.steps?.[slot] === this.#stepText;
    if (revision !== this.head.revision + 1 || slot < 0) return false;
    const step = readStep(flags.steps?.[slot]);
    if (!this.versions.has(step.from) || !this.versions.has(base)) return false;
    this.#strays = [];
    this.#add(step, slot);
    for (const [old, oldSlot] of base === this.#base ? [] : this.#slots) {
      if (flags.steps?.[oldSlot]) continue;
      this.#slots.delete(old);
      if (old !== base) this.versions.delete(old);
    }
    if (base !== this.#base) this.versions.delete(this.#base);
    this.#moveHead(flags);
    return true;
  }

  /** The flags that store `version`, which is the next revision. With `tidy`, versions that are no longer needed go. */
  changesFor(version: Version, flags: Partial<StoredFlags>, tidy: boolean): Partial<StoredFlags> {
    let slot = Math.max(FIRST_SLOT, this.#slot + 1);
    while (flags.steps?.[slot]) slot++;
    const steps: Record<string, string> = Object.fromEntries(this.#strays.map((stray) => [stray, ""]));
    steps[slot] = writeStep(this.versions.get(version.from!)!, version);
    const changes = { ...(flags.format !== FORMAT && { format: FORMAT }), steps };
    const headFor = (base: number): string => headText(base, version.revision, slot);

    const [base = this.#base, ...others] = tidy
      ? worthKeeping(new Map(this.versions).set(version.revision, version), version)
      : [];
    if (base === this.#base || base === version.revision) return { ...changes, head: headFor(this.#base) };
    const kept = new Set(others);
    for (const [revision, old] of this.#slots) if (!kept.has(revision)) steps[old] = "";
    const before = this.versions.get(this.#base)!.value.fight.history;
    return { ...changes, head: headFor(base), ...sealBase(this.versions.get(base)!, before) };
  }
}
