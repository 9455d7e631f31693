import { type DocumentName, embeddedIn } from "../../common/schema.ts";
import { Collection } from "../collection.ts";
import { game } from "../runtime.ts";
import type { ClientDocument } from "./document.ts";
import type { TokenDocument } from "./token.ts";

/** Where documents of a type are kept: in the world, in a parent, or alone in an unlinked token. */
export function collectionFor(type: DocumentName, parent: ClientDocument | null): Collection<ClientDocument> {
  if (parent?.documentName === "Token" && type === "Actor") {
    const { actor } = parent as TokenDocument;
    return new Collection<ClientDocument>(actor ? [[actor.id, actor]] : []);
  }
  const collection = parent ? parent.getEmbeddedCollection(type) : game.collections.get(type);
  if (!collection) throw new Error(`A ${type} needs a parent document.`);
  return collection;
}

function canHold(parent: ClientDocument | null, type: string): type is DocumentName {
  if (!parent) return game.collections.has(type);
  if (parent.documentName === "Token") return type === "Actor";
  return embeddedIn(parent.documentName).some(([, child]) => child === type);
}

export function fromUuidSync(uuid: string | null | undefined): ClientDocument | null {
  const parts = uuid?.split(".") ?? [];
  let found: ClientDocument | null = null;
  while (parts.length) {
    const [type = "", id] = parts.splice(0, 2);
    found = canHold(found, type) ? (collectionFor(type, found).get(id) ?? null) : null;
    if (!found) break;
  }
  return found;
}

export async function fromUuid(uuid: string | null | undefined): Promise<ClientDocument | null> {
  return fromUuidSync(uuid);
}
