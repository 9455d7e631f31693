// One version, as a change to an earlier one. A step onward leaves out its links, which follow from the version before.
import { deepEqual } from "../../util/index.ts";
import { diff, patched, type Patch } from "./patch.ts";
import { jsonOf, seal, unseal } from "./seal.ts";
import { fromShorthand, inShorthand } from "./shorthand.ts";
import type { Links, Value, Version } from "./versions.ts";

export interface Step {
  revision: number;
  from: number;
  after(from: Version): Version;
}

/** Of one width, so that a step is the same size however long the fight has run. */
export const counter = (revision: number): string => String(revision).padStart(6, "0");

function onwardFrom({ revision, depth, rewound }: Version): Links {
  const [next, deed] = [revision + 1, { type: "next", step: true } as const];
  return { revision: next, from: revision, undo: revision, depth: depth + 1, deed, moved: next, rewound };
}

const roundOf = ({ value }: Version): number => value.fight.round.number;

export function writeStep(from: Version, { value, ...links }: Version): string {
  const patch = diff(from.value, value);
  const { request } = links;
  if (!deepEqual(links, { ...onwardFrom(from), request })) return seal(jsonOf({ ...links, patch }));
  return seal(`${counter(links.revision)} ${inShorthand({ request, patch }, roundOf(from))}`);
}

function versionOf(from: Version, { patch, ...links }: Links & { patch?: Patch }): Version {
  return { ...links, value: patched(from.value, patch) as Value };
}

/** Throws if it is damaged. */
export function readStep(sealed: unknown): Step {
  const text = unseal(sealed);
  const [, digits, rest = ""] = /^(\d+) (.*)$/s.exec(text) ?? [];
  if (!digits) {
    const whole = JSON.parse(text) as Links;
    return { revision: whole.revision, from: whole.from ?? -1, after: (from) => versionOf(from, whole) };
  }
  const revision = Number(digits);
  const after = (from: Version): Version =>
    versionOf(from, { ...onwardFrom(from), ...fromShorthand<object>(rest, roundOf(from)) });
  return { revision, from: revision - 1, after };
}
