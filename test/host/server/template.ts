import { applyDiff } from "../common/diff.ts";
import type { Data } from "../common/objects.ts";
import type { Manifest, SystemModel } from "../common/protocol.ts";

/** One kind of document in `template.json`: its types, the parts that they share, and each type's own data. */
type Kind = { types?: string[]; templates?: Record<string, Data> } & Record<string, unknown>;

export type Template = Record<string, Kind>;

function startingData(kind: Kind, type: string): Data {
  const { templates = [], ...own } = (kind[type] ?? {}) as { templates?: string[] };
  return [...templates.map((name) => kind.templates?.[name] ?? {}), own].reduce(applyDiff, {});
}

/** Each document type that a system declares, in either place, with the `system` data that a new one starts from. */
export function systemModel({ documentTypes = {} }: Manifest, template: Template): SystemModel {
  const model: SystemModel = {};
  for (const name of Object.keys({ ...documentTypes, ...template })) {
    const kind = template[name] ?? {};
    const types = [...(kind.types ?? []), ...Object.keys(documentTypes[name] ?? {})];
    model[name] = Object.fromEntries(types.map((type) => [type, startingData(kind, type)]));
  }
  return model;
}
