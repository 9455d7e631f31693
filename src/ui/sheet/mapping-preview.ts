// What a mapping finds on one actor.
import { durationText, isBlank, isStrike } from "../../engine/index.ts";
import { adapterWith, say, words } from "../../foundry/index.ts";
import {
  creatureFigures,
  MAPPED,
  passes,
  readValue,
  Sheet,
  typeOf,
  valueAt,
  type MappedKey,
  type Mapping,
} from "../../systems/index.ts";
import { statText } from "../shared/index.ts";

type Group = keyof typeof MAPPED;
type Finding = { text: string; wrong?: true };
type Field = { key: MappedKey; label: string; list: string; finding?: Finding };

const MOST = { paths: 400, depth: 5, items: 20 };

/** Paths to the simple values under `system`, for the fields to suggest. */
function pathsIn(documents: readonly { system: unknown }[]): string[] {
  const paths = new Set<string>();
  let level = documents.map(({ system }): [string[], unknown] => [[], system]);
  for (let depth = 0; depth <= MOST.depth; depth++) {
    for (const [keys, value] of level) {
      if (["string", "number", "boolean"].includes(typeof value)) paths.add(keys.join("."));
    }
    level = level
      .flatMap(([keys, value]) =>
        typeof value === "object" && value && !Array.isArray(value) && !("documentName" in value)
          ? Object.entries(value).map(([key, each]): [string[], unknown] => [[...keys, key], each])
          : [],
      )
      .slice(0, MOST.paths * 10);
  }
  return [...paths].slice(0, MOST.paths).sort();
}

function findingOf(key: MappedKey, path: string, documents: readonly object[]): Finding {
  const nothing: Finding = { text: say("BLOW.sheet.mapping.nothing"), wrong: true };
  const count = (found: number): Finding => ({ text: say("BLOW.sheet.mapping.found", { count: found }) });
  if (key === "weaponTypes" || key === "spellTypes") return documents.length ? count(documents.length) : nothing;
  if (key === "equipped" || key === "missile") {
    const answers = documents.flatMap((each) => passes(each, path) ?? []);
    return answers.length ? count(answers.filter(Boolean).length) : nothing;
  }
  const values = documents.map((each) => valueAt(each, path)).filter((value) => !isBlank(value));
  const outcomes = values.map((value) => readValue(key === "weaponBlows" ? "blows" : key, value));
  const outcome = outcomes.find(({ ok }) => ok) ?? outcomes[0];
  if (!outcome) return nothing;
  return outcome.ok ? { text: statText(outcome.value) } : { text: words.refusal(outcome.refusal), wrong: true };
}

const detailsOf = (values: object): string =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) =>
      say("BLOW.sheet.mapping.detail", { stat: say(`BLOW.sheet.stat.${key}`), value: statText(value) }),
    )
    .join(" · ");

export interface MappingPreview {
  groups: { group: Group; title: string; paths: string[]; fields: Field[] }[];
  types?: string[];
  summary?: string;
  items?: Record<"name" | "action" | "details", string>[];
  more?: string | false;
}

export function previewOf(mapping: Mapping, actor: Actor.Implementation | undefined): MappingPreview {
  const adapter = adapterWith(mapping);
  const sheet = actor && new Sheet(actor, adapter);
  const itemsOf = (weapons: boolean): Item.Implementation[] =>
    sheet?.gear.flatMap(({ item, action }) => (isStrike(action) === weapons ? (item ?? []) : [])) ?? [];
  const documents = { actor: actor ? [actor] : [], weapon: itemsOf(true), spell: itemsOf(false) };
  const groups = (Object.keys(MAPPED) as Group[]).map((group) => ({
    group,
    title: say(`BLOW.sheet.mapping.group.${group}`),
    paths: pathsIn(documents[group]),
    fields: MAPPED[group].map((key) => ({
      key,
      label: say(`BLOW.sheet.stat.${key}`),
      list: key.endsWith("Types") ? "types" : group,
      finding: actor && mapping[key] ? findingOf(key, mapping[key], documents[group]) : undefined,
    })),
  }));
  if (!sheet) return { groups };
  const arsenal = sheet.arsenal();
  return {
    groups,
    types: [...new Set(actor.items.map(typeOf))],
    summary:
      detailsOf({ ...sheet.stats(), weaponKind: undefined, ...creatureFigures(actor, adapter) }) ||
      say("BLOW.sheet.mapping.noStats"),
    items: arsenal.slice(0, MOST.items).map(({ name, action, time, duration, stats }) => ({
      name,
      action: say(`BLOW.sheet.action.${action}`),
      details: detailsOf({
        ...stats,
        weapon: undefined,
        weaponKind: undefined,
        time: time && durationText(time),
        duration: duration && durationText(duration),
      }),
    })),
    more: arsenal.length > MOST.items && say("BLOW.sheet.mapping.more", { count: arsenal.length - MOST.items }),
  };
}
