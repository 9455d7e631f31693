import { applyActorDelta } from "../common/actor-delta.ts";
import type { Data } from "../common/objects.ts";
import { completeSource, type DocumentName, embeddedIn, WORLD_DOCUMENTS } from "../common/schema.ts";
import type { Generation } from "../common/switches.ts";

export type Shelf = Map<string, Stored>;

export interface Stored {
  type: DocumentName;
  source: Data;
  parent: Stored | null;
  children: Partial<Record<DocumentName, Shelf>>;
}

/** The document's source with its embedded documents in it. It shares values with the store. */
export function toData({ type, source, children }: Stored): Data {
  const embedded = embeddedIn(type).map(([field, child]) => [
    field,
    [...(children[child]?.values() ?? [])].map(toData),
  ]);
  return { ...source, ...(Object.fromEntries(embedded) as Data) };
}

/** The world's documents, in memory. */
export class Store {
  readonly generation: Generation;
  readonly #newId: () => string;
  readonly #world: Stored["children"] = Object.fromEntries(WORLD_DOCUMENTS.map((type) => [type, new Map()]));

  constructor(generation: Generation, newId: () => string) {
    this.generation = generation;
    this.#newId = newId;
  }

  /** Checks and completes a document, without storing it. */
  build(type: DocumentName, data: Data, parent: Stored | null = null): Stored {
    const source = completeSource(type, { ...data, _id: data._id ?? this.#newId() }, this.generation);
    const stored: Stored = { type, source, parent, children: {} };
    for (const [field, childType] of embeddedIn(type)) {
      const children = ((data[field] ?? []) as Data[]).map((child) => this.build(childType, child, stored));
      stored.children[childType] = new Map(children.map((child) => [child.source._id as string, child]));
    }
    return stored;
  }

  add(stored: Stored): Stored {
    this.shelf(stored.type, stored.parent).set(stored.source._id as string, stored);
    return stored;
  }

  /** An unlinked token's shelf holds a passing copy of its actor; what is written there must be put in the token's delta. */
  shelf(type: DocumentName, parent: Stored | null = null): Shelf {
    if (parent?.type === "Token" && type === "Actor") {
      const base = this.find("Actor", parent.source.actorId);
      const actor = base && this.build("Actor", applyActorDelta(toData(base), parent.source.delta as Data), parent);
      return new Map(actor ? [[actor.source._id as string, actor]] : []);
    }
    const shelf = (parent?.children ?? this.#world)[type];
    if (!shelf) throw new Error(`${parent?.type ?? "The world"} holds no ${type} documents.`);
    return shelf;
  }

  all(type: DocumentName): Stored[] {
    return [...this.shelf(type).values()];
  }

  find(type: DocumentName, id: unknown, parent: Stored | null = null): Stored | undefined {
    return this.shelf(type, parent).get(id as string);
  }

  get(type: DocumentName, id: unknown, parent: Stored | null = null): Stored {
    const stored = this.find(type, id, parent);
    if (!stored) throw new Error(`${type} "${String(id)}" does not exist!`);
    return stored;
  }

  resolve(uuid: string | null): Stored | null {
    const parts = uuid?.split(".") ?? [];
    let found: Stored | null = null;
    while (parts.length) found = this.get(parts.shift() as DocumentName, parts.shift(), found);
    return found;
  }
}
