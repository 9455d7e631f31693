// A document's `system` data, as a game system that was loaded from a folder shapes it.
import { applyDiff } from "../../common/diff.ts";
import { type Data, deepClone, isPlain } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import { CONFIG, game } from "../runtime.ts";
import type { TypeDataModel } from "./model.ts";

export function modelFor(name: DocumentName, { type }: Data): typeof TypeDataModel | undefined {
  const models = Reflect.get(CONFIG[name], "dataModels") as Record<string, typeof TypeDataModel>;
  return typeof type === "string" && Object.hasOwn(models, type) ? models[type] : undefined;
}

/** Fills a source in from `template.json`, and then passes it through its type's model. */
export function completeSystem(name: DocumentName, source: Data): Data {
  const template = Object.hasOwn(game.model, name) && game.model[name]?.[source.type as string];
  if (template) source.system = applyDiff(deepClone(template), source.system as Data);
  const model = modelFor(name, source);
  if (model) source.system = model.cleanData(model.migrateData(source.system as Data));
  return source;
}

export function cleanSystemChanges(name: DocumentName, source: Data, changes: Data): void {
  const model = modelFor(name, source);
  if (model && isPlain(changes.system)) changes.system = model.cleanData(changes.system, { partial: true });
}
