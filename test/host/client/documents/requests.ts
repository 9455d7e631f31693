import { bareKey, diffAgainst, isOperatorKey } from "../../common/diff.ts";
import { type Data, duplicate, expandObject } from "../../common/objects.ts";
import type { Action } from "../../common/protocol.ts";
import { EMBEDDED, fieldsOf, validate } from "../../common/schema.ts";
import { cleanSystemChanges } from "../data/system-data.ts";
import { callingGuest, refuse } from "../guests.ts";
import { Hooks } from "../hooks.ts";
import { toWire } from "../operators.ts";
import { game, runtime } from "../runtime.ts";
import type { ClientDocument, DocumentClass, Options } from "./document.ts";
import { collectionFor } from "./lookup.ts";

// The asking client's half of a write: callbacks that may change or cancel it, then the request.

export async function createDocuments(type: DocumentClass, data: Data[], given: Options): Promise<ClientDocument[]> {
  const options = withDefaults("create", given, { renderSheet: false });
  const documents: ClientDocument[] = [];
  for (const entry of withoutGuestFields(type, data)) {
    const source = expandObject("toObject" in entry ? (entry as unknown as ClientDocument).toObject() : entry);
    if (!options.keepId) delete source._id;
    const document = new type(source, { parent: options.parent });
    if ((await document._preCreate(source, options, game.user)) === false) continue;
    if (allowed(`preCreate${type.documentName}`, options, document, source)) documents.push(document);
  }
  if (!documents.length || (await type._preCreateOperation(documents, options, game.user)) === false) return [];
  return send(
    "create",
    type,
    documents.map((document) => document.toObject()),
    options,
  );
}

export async function updateDocuments(type: DocumentClass, updates: Data[], given: Options): Promise<ClientDocument[]> {
  const options = withDefaults("update", given, { diff: true, recursive: true });
  const documents: ClientDocument[] = [];
  const diffs: Data[] = [];
  for (const update of withoutGuestFields(type, updates)) {
    const document = existing(type, update._id, options);
    const changes = expandObject(update);
    // The callbacks get a copy, which is merged back, so a key that they delete stays.
    const copy = { ...options };
    if ((await document._preUpdate(changes, copy, game.user)) === false) continue;
    if (!allowed(`preUpdate${type.documentName}`, copy, document, changes)) continue;
    Object.assign(options, copy);
    const wire = duplicate(toWire(expandObject(changes)));
    cleanSystemChanges(type.documentName, document._source, wire);
    const diff = diffOf(document, wire, options);
    if (!diff) continue;
    documents.push(document);
    diffs.push(diff);
  }
  if (!diffs.length || (await type._preUpdateOperation(documents, options, game.user)) === false) return [];
  return send("update", type, diffs, options);
}

export async function deleteDocuments(type: DocumentClass, ids: string[], given: Options): Promise<ClientDocument[]> {
  const options = withDefaults("delete", given);
  const wanted = options.deleteAll ? [...collectionFor(type.documentName, options.parent ?? null).keys()] : ids;
  const documents: ClientDocument[] = [];
  for (const id of wanted) {
    const document = existing(type, id, options);
    if ((await document._preDelete(options, game.user)) === false) continue;
    if (allowed(`preDelete${type.documentName}`, options, document)) documents.push(document);
  }
  if (!documents.length || (await type._preDeleteOperation(documents, options, game.user)) === false) return [];
  return send(
    "delete",
    type,
    documents.map(({ id }) => ({ _id: id })),
    options,
  );
}

/** Foundry drops a field that a document lacks. The host does so only for a guest, and refuses it from anyone else. */
function withoutGuestFields({ documentName }: DocumentClass, entries: Data[]): Data[] {
  if (!callingGuest()) return entries;
  const known = { ...fieldsOf(documentName, runtime.generation), ...EMBEDDED[documentName] };
  const isKnown = ([path]: [string, unknown]): boolean => {
    const key = bareKey(path.split(".")[0] as string);
    return key in known || Boolean(refuse(`${documentName} has no field "${key}", so it was dropped.`));
  };
  return entries.map((entry) =>
    "toObject" in entry ? entry : Object.fromEntries(Object.entries(entry).filter(isKnown)),
  );
}

function withDefaults(action: Action, given: Options, defaults: Data = {}): Options {
  if (!runtime.documentsReady) throw new Error("Documents cannot be written before the setup hook.");
  return { parent: null, render: true, ...defaults, ...given, action };
}

function allowed(hook: string, options: Options, ...args: unknown[]): boolean {
  return Boolean(options.noHook) || Hooks.call(hook, ...args, options, game.user.id);
}

function existing(type: DocumentClass, id: unknown, options: Options): ClientDocument {
  const document = collectionFor(type.documentName, options.parent ?? null).get(id as string);
  if (!document) throw new Error(`${type.documentName} "${String(id)}" does not exist!`);
  return document;
}

/** What to send for one document, or null when nothing would change. */
function diffOf(document: ClientDocument, { _id, ...changes }: Data, options: Options): Data | null {
  const own: Data = {};
  const embedded: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    if (EMBEDDED[document.documentName]?.[key]) {
      const diffs = (value as Data[]).flatMap((entry) => {
        const child = document.getEmbeddedDocument(key, entry._id as string, { strict: true }) as ClientDocument;
        return diffOf(child, entry, options) ?? [];
      });
      if (diffs.length) embedded[key] = diffs;
    } else {
      const replaces = options.recursive === false && typeof value === "object" && value && !isOperatorKey(key);
      own[replaces ? `==${key}` : key] = value;
    }
  }
  validate(document.documentName, own, runtime.generation);
  const diff = { ...(options.diff === false ? own : diffAgainst(document._source, own)), ...embedded };
  return Object.keys(diff).length ? { ...diff, _id } : null;
}

async function send(action: Action, type: DocumentClass, entries: Data[], given: Options): Promise<ClientDocument[]> {
  const { parent, action: _action, ...options } = given;
  const operation = { action, type: type.documentName, parentUuid: parent?.uuid ?? null, entries, options };
  try {
    return (await runtime.connection.request({ kind: "write", operation })) as ClientDocument[];
  } catch (error) {
    runtime.bridge.notifyError((error as Error).message);
    throw error;
  }
}
