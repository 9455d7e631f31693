// Formats 1 and 2: how their text is read, and how a version of theirs becomes one of format 3.
import { withConditionList, type Fight } from "../../engine/index.ts";
import { defined } from "../../util/index.ts";
import { LAYOUT, type AnyVersion, type Layout } from "./layout.ts";

type Fight2 = Omit<Fight, "conditions" | "preferences" | "prepared"> & {
  habits: Fight["preferences"];
  ahead: Fight["prepared"];
};

interface Version2 extends AnyVersion {
  depth: number;
  rewound: number;
  deed: object;
  parted?: number;
  value: { fight: Fight2; told: object };
}

/** A plain Next has no links, since they follow from the version before, and "~" stands for that version's round. */
function expandStep(json: string, { revision: from, depth, rewound, value }: Version2): string {
  const [revision, deed] = [from + 1, { type: "next", step: true }];
  const links = { revision, from, undo: from, depth: depth + 1, deed, moved: revision, rewound };
  return JSON.stringify({ ...links, ...JSON.parse(json.replaceAll("~", String(value.fight.round.number))) });
}

export const LAYOUT_2: Layout = {
  readBase(base: Version2, history) {
    return { ...base, value: { ...base.value, fight: { ...base.value.fight, history } } };
  },
  readStep(text) {
    const [, digits, json = ""] = /^(\d+) (.*)$/s.exec(text) ?? [];
    if (!digits) return LAYOUT.readStep(text);
    const applyTo = (from: Version2): AnyVersion => LAYOUT.readStep(expandStep(json, from)).applyTo(from);
    return { revision: Number(digits), from: Number(digits) - 1, applyTo };
  },
};

export function format2To3({ deed, parted, value: { told, ...value }, ...links }: Version2): AnyVersion {
  const { habits: preferences, ahead: prepared, ...rest } = value.fight;
  const { history: rounds, ...fight } = withConditionList({ ...rest, preferences, prepared });
  return defined({ ...links, command: deed, backTip: parted, value: { ...value, fight, rounds, notified: told } });
}
