// Formats 1 and 2: how their text is read, and how a version of theirs becomes one of format 3.
import { defined } from "../../util/index.ts";
import type { Condition3, Fight3, Round3, Snapshot3, Version3 } from "./format-3.ts";
import { LAYOUT, type AnyVersion, type Layout } from "./layout.ts";

interface Fight2 extends Omit<Fight3, "conditions" | "preferences" | "prepared"> {
  habits: Fight3["preferences"];
  ahead: Fight3["prepared"];
  history: readonly Round3[];
}

interface Version2 extends Omit<Version3, "command" | "backTip" | "value"> {
  deed: Version3["command"];
  parted?: number;
  value: { fight: Fight2; told: Snapshot3["notified"]; origin: string };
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

export function format2To3({ deed, parted, value: { told, ...value }, ...links }: Version2): Version3 {
  const { habits: preferences, ahead: prepared, history: rounds, ...rest } = value.fight;
  // There were no conditions, so each creature that is out is given one with no end.
  const conditions = rest.roster.flatMap(({ id: who, out: label, left }): Condition3 | [] => {
    const from = { round: rest.round.number, time: "1" };
    return label === undefined || left
      ? []
      : { id: `${who}.1.${label}`, who, ...(label && { label }), out: true, from };
  });
  const fight = { ...rest, preferences, prepared, conditions };
  return defined({ ...links, command: deed, backTip: parted, value: { ...value, fight, rounds, notified: told } });
}
