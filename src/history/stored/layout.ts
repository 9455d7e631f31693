// How versions are laid out as text: the oldest whole, and each later one as a change to an earlier one.
import { deepEqual } from "../../util/index.ts";
import type { Links } from "../versions.ts";
import { withChecksum } from "./checksum.ts";
import type { StoredVersion } from "./form.ts";
import { diff, patched, type Patch } from "./patch.ts";

/** A version in any format, as far as the layout needs to know it. */
export interface AnyVersion {
  revision: number;
  from?: number;
  value: object;
}

/** What a write does besides storing a version. */
export interface Marks {
  /** The encounter runs without the timeline from here on. */
  off?: true;
  /** The world time that it adds. */
  seconds?: number;
  /** The keys of the stale writes whose world time and round it takes back. */
  settles?: string[];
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
    const {
      patch,
      closes,
      marks: _marks,
      ...given
    } = JSON.parse(text) as {
      marks?: Marks;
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

export const readMarks = (text: string): Marks => (JSON.parse(text) as { marks?: Marks }).marks ?? {};

/** What a base needs from the rest of the flags, by key. */
export interface BaseParts {
  /** The steps that lead from it to the write that stored it. */
  kept: string[];
  /** Its finished rounds. */
  past: string[];
}

export function writeBase(version: StoredVersion, parts: BaseParts): string {
  const { first, ...fight } = version.value.fight;
  const began = first && diff(presentOf(version.value.fight), first);
  const value = { ...version.value, fight, rounds: undefined };
  return withChecksum({ ...version, from: undefined, value, began, ...parts });
}

export function writeStep(
  before: StoredVersion,
  { revision, from, request, value, ...links }: StoredVersion,
  marks?: Marks,
): string {
  const isNext = deepEqual(links, linksOfNext(before));
  const closes = value.rounds.length > before.value.rounds.length || undefined;
  const { marker } = before.value.fight.round;
  const plays = from === revision - 1 && marker !== null && value.fight.round.played === marker;
  const patch = diff(startOf(before.value, closes, plays), value);
  return withChecksum({
    revision,
    from: plays ? undefined : from,
    request,
    ...(!isNext && links),
    closes,
    patch,
    marks,
  });
}
