import type { Data } from "../../common/objects.ts";
import type { Change } from "../../common/protocol.ts";
import { embeddedField } from "../../common/schema.ts";
import { Hooks, logErrors } from "../hooks.ts";
import { fromWire } from "../operators.ts";
import { game, runtime } from "../runtime.ts";
import { applyChange, classFor, type ClientDocument, type Options } from "./document.ts";
import { collectionFor, fromUuidSync } from "./lookup.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

const VERBS = { create: "Create", update: "Update", delete: "Delete" } as const;

/** Every client's half of a write: change the copy, then run callbacks and hooks, then redraw. */
export function receiveChange(change: Change): ClientDocument[] {
  const { action, type, userId } = change;
  const verb = VERBS[action];
  const parent = fromUuidSync(change.parentUuid);
  const options: Options = { ...change.options, action, parent };
  const shown = change.entries.map((entry) => (action === "update" ? fromWire(entry) : entry));
  const data = action === "delete" ? shown.map((entry) => entry._id) : shown;
  const ancestors = lineage(parent);
  const tellAncestors = (tell: (ancestor: ClientDocument, parent: ClientDocument, field: string) => void): void => {
    if (!parent || parent.documentName === "Token") return;
    const field = embeddedField(parent.documentName, type);
    for (const ancestor of ancestors)
      logErrors(`${ancestor.documentName}'s descendants`, () => tell(ancestor, parent, field));
  };

  tellAncestors((ancestor, ...where) => ancestor[`_pre${verb}DescendantDocuments`](...where, data, options, userId));
  const documents = store(change, parent);
  if (parent?.documentName === "Actor") parent._initialize();
  shareWithTokens(change, [...documents, ...ancestors]);

  documents.forEach((document, index) => {
    const entry = shown[index] as Data;
    logErrors(`${type}#_on${verb}`, () => {
      if (action === "delete") document._onDelete(options, userId);
      else document[action === "create" ? "_onCreate" : "_onUpdate"](entry, options, userId);
    });
    Hooks.callAll(action + type, document, ...(action === "update" ? [entry] : []), options, userId);
  });
  void classFor(type)[`_on${verb}Operation`](documents, options, game.users.get(userId) as User);
  tellAncestors((ancestor, ...where) =>
    ancestor[`_on${verb}DescendantDocuments`](...where, documents, data, options, userId),
  );

  logErrors("rendering", () => redraw(change, documents, ancestors));
  return documents;
}

function lineage(document: ClientDocument | null): ClientDocument[] {
  return document ? [document, ...lineage(document.parent)] : [];
}

function store({ action, type, entries }: Change, parent: ClientDocument | null): ClientDocument[] {
  const collection = collectionFor(type, parent);
  return entries.map((entry) => {
    const id = entry._id as string;
    if (action === "create") collection.set(id, new (classFor(type))(entry, { parent }));
    const document = collection.get(id, { strict: true }) as ClientDocument;
    if (action === "update") applyChange(document, entry);
    if (action === "delete") collection.delete(id);
    return document;
  });
}

/** Keeps unlinked tokens in step with their own actor and with the world actor beneath it. */
function shareWithTokens({ actorDelta }: Change, touched: ClientDocument[]): void {
  if (actorDelta) {
    const token = touched.find((document) => document.documentName === "Token") as TokenDocument;
    token._source.delta = actorDelta;
    return;
  }
  const ids = new Set(touched.filter(({ documentName }) => documentName === "Actor").map(({ id }) => id));
  if (!ids.size) return;
  for (const scene of game.scenes) {
    for (const token of scene.tokens) if (token.actorId && ids.has(token.actorId)) token._onUpdateBaseActor();
  }
}

function redraw(change: Change, documents: ClientDocument[], ancestors: ClientDocument[]): void {
  const { action, type, options } = change;
  const asked = options.render !== false;
  const reachesTracker = (ancestors.at(-1)?.documentName ?? type) === "Combat";
  const context = { renderContext: action + type };
  if (action === "delete") for (const { apps } of documents) for (const app of Object.values(apps)) app.close();
  if (asked)
    for (const document of [...(action === "update" ? documents : []), ...ancestors]) document.render(false, context);
  runtime.bridge.documentsChanged(
    change,
    documents,
    asked || (reachesTracker && !runtime.switches.renderFalseSparesTracker),
  );
}
