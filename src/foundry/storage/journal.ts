// The stored format: one whole version, and a slot for each later one that holds only its change.
// Every value is a string under a fixed key, so no update needs an operator to delete or replace.
import type { Round } from "../../engine/fight.ts";
import { range } from "../../engine/records.ts";
import { diff, patched, type Patch } from "./patch.ts";
import { worthKeeping, type Links, type Value, type Version } from "./versions.ts";

export const FORMAT = 1;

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

type Step = Links & { patch?: Patch };
type Base = Version & { rounds: number };

function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Angle brackets are escaped, in case a server should ever clean stored text as markup. */
function seal(value: unknown): string {
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  return `${checksum(json)} ${json}`;
}

function unseal<T>(text: unknown): T {
  if (typeof text !== "string" || text.slice(0, 8) !== checksum(text.slice(9)))
    throw new Error("A part is missing or altered.");
  return JSON.parse(text.slice(9)) as T;
}

function sealBase(version: Version, before: readonly Round[]): Pick<StoredFlags, "base" | "rounds"> {
  const { from: _from, value, ...links } = version;
  const { history } = value.fight;
  const base: Base = { ...links, value: { ...value, fight: { ...value.fight, history: [] } }, rounds: history.length };
  const changed = history.flatMap((round, i) => (round === before[i] ? [] : [[i, seal(round)]]));
  return { base: seal(base), rounds: Object.fromEntries(changed) };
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
  const head = `${revision} ${revision} -1`;
  return {
    format: FORMAT,
    on: true,
    head,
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
    const { rounds, ...base } = unseal<Base>(flags.base);
    const history = range(rounds).map((i) => unseal<Round>(flags.rounds?.[i]));
    this.versions.set(base.revision, { ...base, value: { ...base.value, fight: { ...base.value.fight, history } } });
    const [, newest] = Journal.#parseHead(flags);
    const steps = Object.entries(flags.steps ?? {})
      .flatMap(([slot, text]) => (text === "" ? [] : { slot, step: unseal<Step>(text) }))
      .sort((a, b) => a.step.revision - b.step.revision);
    for (const { slot, step } of steps) {
      const { revision, from = -1 } = step;
      if (revision > newest || revision <= base.revision || !this.versions.has(from)) this.#strays.push(slot);
      else this.#add(step, Number(slot));
    }
    this.#moveHead(flags);
  }

  static #parseHead({ head }: Partial<StoredFlags>): [base: number, revision: number, slot: number] {
    if (typeof head !== "string" || !/^\d+ \d+ -?\d+$/.test(head)) throw new Error("The head is missing or altered.");
    return head.split(" ").map(Number) as [number, number, number];
  }

  #add({ patch, ...links }: Step, slot: number): void {
    const value = patched(this.versions.get(links.from!)!.value, patch) as Value;
    this.versions.set(links.revision, { ...links, value });
    this.#slots.set(links.revision, slot);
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
    const step = unseal<Step>(flags.steps?.[slot]);
    if (!this.versions.has(step.from!) || !this.versions.has(base)) return false;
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
    const { value, ...links } = version;
    let slot = this.#slot + 1;
    while (flags.steps?.[slot]) slot++;
    const steps: Record<string, string> = Object.fromEntries(this.#strays.map((stray) => [stray, ""]));
    steps[slot] = seal({ ...links, patch: diff(this.versions.get(version.from!)!.value, value) });
    const headFor = (base: number): string => `${base} ${version.revision} ${slot}`;

    const [base = this.#base, ...others] = tidy
      ? worthKeeping(new Map(this.versions).set(version.revision, version), version)
      : [];
    if (base === this.#base || base === version.revision) return { head: headFor(this.#base), steps };
    const kept = new Set(others);
    for (const [revision, old] of this.#slots) if (!kept.has(revision)) steps[old] = "";
    const before = this.versions.get(this.#base)!.value.fight.history;
    return { head: headFor(base), steps, ...sealBase(this.versions.get(base)!, before) };
  }
}
