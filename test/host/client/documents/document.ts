import { OWNERSHIP } from "../../common/constants.ts";
import { applyDiff, diffAgainst } from "../../common/diff.ts";
import { type Data, deepClone, expandObject, getProperty, randomID } from "../../common/objects.ts";
import {
  completeSource,
  type DocumentName,
  EMBEDDED,
  embeddedField,
  embeddedIn,
  validate,
} from "../../common/schema.ts";
import { Collection } from "../collection.ts";
import { DataModel, TypeDataModel } from "../data/model.ts";
import { completeSystem, modelFor } from "../data/system-data.ts";
import { logErrors } from "../hooks.ts";
import { deletionAt, fromWire, toWire } from "../operators.ts";
import { CONFIG, game, type Renderable, runtime } from "../runtime.ts";
import { strictClass } from "../strict.ts";
import { fromUuid } from "./lookup.ts";
import { createDocuments, deleteDocuments, updateDocuments } from "./requests.ts";
import type { User } from "./user.ts";

export interface Options extends Data {
  parent?: ClientDocument | null;
}
export type DocumentClass = typeof ClientDocument;
/** Returning false cancels the write. */
export type Verdict = Promise<boolean | void>;
export type Descendants = [
  parent: ClientDocument,
  collection: string,
  documents: ClientDocument[],
  data: unknown[],
  options: Options,
  userId: string,
];

export const classFor = (type: DocumentName): DocumentClass => CONFIG[type].documentClass;

/** Data is prepared inside the constructor, as in Foundry, so subclasses `declare` fields and fill them in `_configure`. */
export class ClientDocument {
  declare static documentName: DocumentName;
  /** Fields that a getter presents, such as an id shown as its document. */
  static derivedFields: readonly string[] = [];

  declare _source: Data;
  declare _id: string;
  declare flags: Record<string, Data>;
  declare readonly parent: ClientDocument | null;
  declare readonly apps: Record<string, Renderable>;
  declare readonly collections: Record<string, Collection<ClientDocument>>;

  constructor(data: Data = {}, { parent = null }: Options = {}) {
    const hidden = { parent, apps: {}, collections: {} };
    for (const [key, value] of Object.entries(hidden)) Object.defineProperty(this, key, { value });
    this._source = sourceOf(this, data);
    this.flags = deepClone((this._source.flags ?? {}) as Record<string, Data>);
    this._configure();
    this.#copyFields();
    for (const [field, type] of embeddedIn(this.documentName)) {
      const collection = (this.collections[field] = new Collection());
      Object.defineProperty(this, field, { value: collection });
      for (const source of (data[field] ?? []) as Data[]) {
        const child = new (classFor(type))({ ...source, _id: source._id ?? randomID() }, { parent: this });
        collection.set(child.id, child);
      }
    }
    if (runtime.documentsReady) this._safePrepareData();
  }

  protected _configure(): void {}

  #copyFields(): void {
    const { derivedFields } = this.constructor as DocumentClass;
    for (const key of Object.keys(this._source)) {
      if (key !== "flags" && !derivedFields.includes(key)) Reflect.set(this, key, deepClone(this._source[key]));
    }
    const Model = modelFor(this.documentName, this._source);
    if (Model) Reflect.set(this, "system", new Model(this._source.system as Data, { parent: this }));
  }

  static migrateData(source: Data): Data {
    return source;
  }

  static get implementation(): DocumentClass {
    return classFor(this.documentName);
  }

  get documentName(): DocumentName {
    return (this.constructor as DocumentClass).documentName;
  }

  get id(): string {
    return this._id;
  }

  get uuid(): string {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get isEmbedded(): boolean {
    return this.parent !== null;
  }

  get pack(): null {
    return null;
  }

  get sheet(): Renderable | null {
    return runtime.bridge.sheetFor(this);
  }

  getUserLevel(user: User = game.user): number {
    if (this.parent) return this.parent.getUserLevel(user);
    const ownership = (this._source.ownership ?? {}) as Record<string, number>;
    return ownership[user.id] ?? ownership.default ?? OWNERSHIP.NONE;
  }

  testUserPermission(user: User, permission: number | keyof typeof OWNERSHIP, { exact = false } = {}): boolean {
    const wanted = typeof permission === "string" ? OWNERSHIP[permission] : permission;
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  get permission(): number {
    return game.user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(game.user);
  }

  get isOwner(): boolean {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner(): boolean {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get limited(): boolean {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }

  get visible(): boolean {
    return this.parent ? this.parent.visible : this.testUserPermission(game.user, "LIMITED");
  }

  _safePrepareData(): void {
    logErrors(`${this.documentName}#prepareData`, () => this.prepareData());
  }

  prepareData(): void {
    const system: unknown = "system" in this && this.system;
    if (system instanceof TypeDataModel) system.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    if (system instanceof TypeDataModel) system.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData(): void {}
  prepareEmbeddedDocuments(): void {}
  prepareDerivedData(): void {}

  /** Drops derived values and prepares them again. Flags are patched apart, as they may be large. */
  _initialize(): void {
    this.#copyFields();
    if (runtime.documentsReady) this._safePrepareData();
  }

  reset(): void {
    this.flags = deepClone((this._source.flags ?? {}) as Record<string, Data>);
    this._initialize();
  }

  render(force = false, options: Data = {}): void {
    for (const app of Object.values(this.apps)) app.render(force, options);
  }

  /** With `source` false, `system` holds the prepared values. */
  toObject(source = true): Data {
    const data = deepClone(this._source);
    if (!source && "system" in this)
      data.system = this.system instanceof DataModel ? this.system.toObject(false) : deepClone(this.system);
    for (const [field, children] of Object.entries(this.collections))
      data[field] = children.map((c) => c.toObject(source));
    return data;
  }

  static async fromDropData({ uuid }: { uuid: string }): Promise<ClientDocument | null> {
    return fromUuid(uuid);
  }

  toDragData(): Data {
    return { type: this.documentName, uuid: this.uuid };
  }

  toJSON(): Data {
    return this.toObject();
  }

  /** Changes this client's copy only. */
  updateSource(changes: Data = {}): Data {
    const diff = diffAgainst(this._source, toWire(expandObject(changes)));
    validate(this.documentName, diff, runtime.generation);
    applyChange(this, diff);
    return fromWire(diff);
  }

  getFlag(scope: string, key: string): unknown {
    return getProperty(this.flags[checkScope(scope)], key);
  }

  async setFlag(scope: string, key: string, value: unknown): Promise<this | undefined> {
    return this.update({ flags: { [checkScope(scope)]: { [key]: value } } });
  }

  async unsetFlag(scope: string, key: string): Promise<this | undefined> {
    return this.update(deletionAt(`flags.${checkScope(scope)}.${key}`));
  }

  static async createDocuments(data: Data[] = [], options: Options = {}): Promise<ClientDocument[]> {
    return createDocuments(this.implementation, data, options);
  }

  static async updateDocuments(updates: Data[] = [], options: Options = {}): Promise<ClientDocument[]> {
    return updateDocuments(this.implementation, updates, options);
  }

  static async deleteDocuments(ids: string[] = [], options: Options = {}): Promise<ClientDocument[]> {
    return deleteDocuments(this.implementation, ids, options);
  }

  static async create(data: Data | Data[] = {}, options: Options = {}): Promise<unknown> {
    const created = await this.implementation.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  async update(changes: Data = {}, options: Options = {}): Promise<this | undefined> {
    const updates = [{ ...changes, _id: this.id }];
    const [updated] = await classFor(this.documentName).updateDocuments(updates, { ...options, parent: this.parent });
    return updated as this | undefined;
  }

  async delete(options: Options = {}): Promise<this | undefined> {
    const [deleted] = await classFor(this.documentName).deleteDocuments([this.id], { ...options, parent: this.parent });
    return deleted as this | undefined;
  }

  getEmbeddedCollection(name: string): Collection<ClientDocument> {
    return this.collections[embeddedField(this.documentName, name)] as Collection<ClientDocument>;
  }

  getEmbeddedDocument(name: string, id: string, options?: { strict?: boolean }): ClientDocument | undefined {
    return this.getEmbeddedCollection(name).get(id, options);
  }

  async createEmbeddedDocuments(name: DocumentName, data: Data[], options: Options = {}): Promise<ClientDocument[]> {
    return classFor(name).createDocuments(data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(name: DocumentName, updates: Data[], options: Options = {}): Promise<ClientDocument[]> {
    return classFor(name).updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(name: DocumentName, ids: string[], options: Options = {}): Promise<ClientDocument[]> {
    return classFor(name).deleteDocuments(ids, { ...options, parent: this });
  }

  async _preCreate(_data: Data, _options: Options, _user: User): Verdict {}
  async _preUpdate(_changes: Data, _options: Options, _user: User): Verdict {}
  async _preDelete(_options: Options, _user: User): Verdict {}
  _onCreate(_data: Data, _options: Options, _userId: string): void {}
  _onUpdate(_changed: Data, _options: Options, _userId: string): void {}
  _onDelete(_options: Options, _userId: string): void {}
  static async _preCreateOperation(_documents: ClientDocument[], _operation: Options, _user: User): Verdict {}
  static async _preUpdateOperation(_documents: ClientDocument[], _operation: Options, _user: User): Verdict {}
  static async _preDeleteOperation(_documents: ClientDocument[], _operation: Options, _user: User): Verdict {}
  static async _onCreateOperation(_documents: ClientDocument[], _operation: Options, _user: User): Promise<void> {}
  static async _onUpdateOperation(_documents: ClientDocument[], _operation: Options, _user: User): Promise<void> {}
  static async _onDeleteOperation(_documents: ClientDocument[], _operation: Options, _user: User): Promise<void> {}
  _preCreateDescendantDocuments(..._args: unknown[]): void {}
  _preUpdateDescendantDocuments(..._args: unknown[]): void {}
  _preDeleteDescendantDocuments(..._args: unknown[]): void {}
  _onCreateDescendantDocuments(..._args: Descendants): void {}
  _onUpdateDescendantDocuments(..._args: Descendants): void {}
  _onDeleteDescendantDocuments(..._args: Descendants): void {}
}
strictClass(ClientDocument);

function sourceOf({ constructor, documentName }: ClientDocument, data: Data): Data {
  const source = completeSystem(documentName, completeSource(documentName, data, runtime.generation));
  return (constructor as DocumentClass).migrateData(source);
}

function checkScope(scope: string): string {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active.`);
}

/** Applies a diff in wire form, with any that it holds for embedded documents. */
export function applyChange(document: ClientDocument, diff: Data): void {
  for (const [key, value] of Object.entries(diff)) {
    if (EMBEDDED[document.documentName]?.[key]) {
      for (const entry of value as Data[]) {
        applyChange(document.getEmbeddedDocument(key, entry._id as string, { strict: true }) as ClientDocument, entry);
      }
      continue;
    }
    applyDiff(document._source, { [key]: value });
    if (key === "flags") applyDiff(document.flags, value as Data);
    if (key === "==flags") document.flags = applyDiff({}, value as Data) as Record<string, Data>;
  }
  document._initialize();
}

/** Gives a document a whole new source. It and its surviving children stay the same objects. */
export function replaceSource(document: ClientDocument, data: Data): void {
  document._source = sourceOf(document, data);
  for (const [field, type] of embeddedIn(document.documentName)) {
    const collection = document.getEmbeddedCollection(field);
    const old = new Map(collection.entries());
    collection.clear();
    for (const source of (data[field] ?? []) as Data[]) {
      const kept = old.get(source._id as string);
      if (kept) replaceSource(kept, source);
      collection.set(source._id as string, kept ?? new (classFor(type))(source, { parent: document }));
    }
  }
  document.reset();
}
