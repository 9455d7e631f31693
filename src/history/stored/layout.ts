// How versions are laid out as text: the oldest whole, and each later one as a change to an earlier one.
import { deepEqual } from "../../util/index.ts";
import type { Links } from "../versions.ts";
import { verified, withChecksum } from "./checksum.ts";
import type { StoredVersion } from "./form.ts";
import { diff, patched, type Patch } from "./patch.ts";

/** Every value is a string under a fixed key, so no update needs an operator to delete or replace. */
export interface StoredFlags {
  format: number;
  /** False keeps the fight while the encounter runs without the timeline. */
  on: boolean;
  /** The parts of a `Head`, with spaces between. */
  head: string;
  /** The oldest version, with a count in place of its finished rounds. */
  base: string;
  /** The base's finished rounds, by position. */
  rounds: Record<string, string>;
  /** The later versions, by slot. A free slot is "". */
  steps: Record<string, string>;
}

/** A version in any format, as far as the layout needs to know it. */
export interface AnyVersion {
  revision: number;
  from?: number;
  value: object;
}

export interface Step {
  revision: number;
  from: number;
  applyTo(from: AnyVersion): AnyVersion;
}

/** Reads one format's text, once its checksum has been verified. */
export interface Layout {
  readBase(base: AnyVersion, rounds: unknown[]): AnyVersion;
  readStep(text: string): Step;
}

/** The links of a plain Next. Most steps are one, and leave these out. */
function linksOfNext({ revision, depth, rewound }: Links): Omit<Links, "revision"> {
  return { undo: revision, depth: depth + 1, command: { type: "next", step: true }, moved: revision + 1, rewound };
}

/** What a step that `closes` a round is a change to, so that it need not hold that round again. */
const withRoundClosed = (value: StoredVersion["value"]): StoredVersion["value"] => ({
  ...value,
  rounds: [...value.rounds, value.fight.round],
});

/** What a step with no `from` is a change to: the revision before, with the marker's event played. Most steps do that. */
function withMarkerPlayed(value: StoredVersion["value"]): StoredVersion["value"] {
  const { round } = value.fight;
  return {
    ...value,
    fight: { ...value.fight, round: { ...round, played: round.marker, playedCount: round.playedCount + 1 } },
  };
}

function startOf(value: StoredVersion["value"], closes: boolean | undefined, plays: boolean): StoredVersion["value"] {
  if (closes) return withRoundClosed(value);
  return plays ? withMarkerPlayed(value) : value;
}

/** The base keeps only how the fight's beginning differs from its present. */
const presentOf = ({ roster, sides }: StoredVersion["value"]["fight"]): object => ({ roster, sides });

export const LAYOUT: Layout = {
  readBase(stored, rounds) {
    const { began, ...base } = stored as StoredVersion & { began?: Patch };
    const { fight } = base.value;
    const first = began && { first: patched(presentOf(fight), began) };
    return { ...base, value: { ...base.value, fight: { ...fight, ...first }, rounds } };
  },
  readStep(text) {
    const { patch, closes, ...given } = JSON.parse(text) as {
      revision: number;
      from?: number;
      closes?: true;
      patch?: Patch;
    };
    const links = { from: given.revision - 1, ...given };
    const applyTo = (from: StoredVersion): AnyVersion => ({
      ...(!("depth" in links) && linksOfNext(from)),
      ...links,
      value: patched(startOf(from.value, closes, given.from === undefined), patch) as object,
    });
    return { ...links, applyTo };
  },
};

export function readBase(flags: Partial<StoredFlags>, layout: Layout): AnyVersion {
  const { rounds: length, ...base } = JSON.parse(verified(flags.base)) as AnyVersion & { rounds: number };
  const rounds = Array.from({ length }, (_, i): unknown => JSON.parse(verified(flags.rounds?.[i])));
  return layout.readBase(base, rounds);
}

/** Leaves out the rounds that the base which it replaces has stored already. */
export function writeBase(version: StoredVersion, replaced?: StoredVersion): Pick<StoredFlags, "base" | "rounds"> {
  const { rounds, ...value } = version.value;
  const changed = rounds.flatMap((round, i) => (round === replaced?.value.rounds[i] ? [] : [[i, withChecksum(round)]]));
  const { first, ...fight } = value.fight;
  const began = first && diff(presentOf(value.fight), first);
  const base = withChecksum({ ...version, from: undefined, value: { ...value, fight }, began, rounds: rounds.length });
  return { base, rounds: Object.fromEntries(changed) };
}

export function writeStep(before: StoredVersion, { revision, from, request, value, ...links }: StoredVersion): string {
  const isNext = deepEqual(links, linksOfNext(before));
  const closes = value.rounds.length > before.value.rounds.length || undefined;
  const { marker } = before.value.fight.round;
  const plays = from === revision - 1 && marker !== null && value.fight.round.played === marker;
  const patch = diff(startOf(before.value, closes, plays), value);
  return withChecksum({ revision, from: plays ? undefined : from, request, ...(!isNext && links), closes, patch });
}

export interface Head {
  base: number;
  revision: number;
  slot: number;
  /** The tab that wrote it, which tells two writes of one revision apart. */
  writer?: string;
  /** The writer of the revision before, as this one knew it. A write of the whole fight has none. */
  follows?: string;
}

export function readHead({ head }: Partial<StoredFlags>): Head {
  const [, base, revision, slot, writer, follows] = /^(\d+) (\d+) (-?\d+)(?: (\w+))?(?: (\w+))?$/.exec(`${head}`) ?? [];
  if (!base) throw new Error("The head is missing or altered.");
  return { base: Number(base), revision: Number(revision), slot: Number(slot), writer, follows };
}

export function writeHead({ base, revision, slot, writer, follows }: Head): string {
  return [base, revision, slot, writer, follows].filter((part) => part !== undefined).join(" ");
}
