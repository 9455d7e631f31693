import { type Data, deepClone } from "../../common/objects.ts";
import { type CleanOptions, type DataField, SchemaField } from "./fields.ts";

const schemas = new WeakMap<object, SchemaField>();

/** Like any `system` data, a model may be asked for a member that it lacks. */
export class DataModel {
  declare readonly _source: Data;
  declare readonly parent: object | null;

  constructor(data: Data = {}, { parent = null }: { parent?: object | null } = {}) {
    const type = this.constructor as typeof DataModel;
    const source = type.cleanData(type.migrateData(deepClone(data)));
    Object.defineProperties(this, { _source: { value: source }, parent: { value: parent } });
    Object.assign(this, type.schema.initialize(source, this));
  }

  static defineSchema(): Record<string, DataField> {
    throw new Error(`The data model ${this.name} must define its schema.`);
  }

  static get schema(): SchemaField {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this) as SchemaField;
  }

  static migrateData(source: Data): Data {
    return source;
  }

  static cleanData(source: Data = {}, options: CleanOptions = {}): Data {
    return this.schema.clean(source, options) as Data;
  }

  get schema(): SchemaField {
    return (this.constructor as typeof DataModel).schema;
  }

  /** The stored values, or else the prepared ones. */
  toObject(source = true): Data {
    return source ? deepClone(this._source) : (this.schema.toObject(this) as Data);
  }

  toJSON(): Data {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData(): void {}
  prepareDerivedData(): void {}
}
