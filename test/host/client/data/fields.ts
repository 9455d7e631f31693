import { bareKey } from "../../common/diff.ts";
import { type Data, deepClone, isPlain } from "../../common/objects.ts";
import { strictClass } from "../strict.ts";

export interface CleanOptions {
  /** The data is a change, so what it leaves out gets no starting value. */
  partial?: boolean;
}

/** Gives starting values and casts to its type. It refuses no value. */
export class DataField {
  static _defaults: Data = { required: false, nullable: false, initial: undefined };

  readonly options: Data;
  declare required: boolean;
  declare nullable: boolean;
  declare initial: unknown;

  constructor(options: Data = {}) {
    this.options = options;
    Object.assign(this, (this.constructor as typeof DataField)._defaults, options);
  }

  getInitialValue(): unknown {
    if (this.initial !== undefined)
      return typeof this.initial === "function" ? this.initial() : deepClone(this.initial);
    if (!this.required) return undefined;
    return this.nullable ? null : this._empty();
  }

  clean(given: unknown, options: CleanOptions = {}): unknown {
    const value = given === undefined || (given === null && !this.nullable) ? this.getInitialValue() : given;
    return value === undefined || value === null ? value : this._cast(value, options);
  }

  /** The stored value as a model shows it. */
  initialize(value: unknown, _model: object): unknown {
    return deepClone(value);
  }

  toObject(value: unknown): unknown {
    return deepClone(value);
  }

  _empty(): unknown {
    return undefined;
  }

  _cast(value: unknown, _options: CleanOptions): unknown {
    return value;
  }
}
strictClass(DataField);

const REQUIRED = { ...DataField._defaults, required: true };

class BooleanField extends DataField {
  static override _defaults = { ...REQUIRED, initial: false };

  override _cast(value: unknown): boolean {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
}

class NumberField extends DataField {
  static override _defaults = { ...DataField._defaults, nullable: true };

  override _cast(value: unknown): unknown {
    const { integer, min = -Infinity, max = Infinity } = this.options;
    if (value === "" && this.nullable) return null;
    const number = Math.max(Number(min), Math.min(Number(value), Number(max)));
    if (Number.isNaN(number)) return this.getInitialValue();
    return integer ? Math.round(number) : number;
  }
}

class StringField extends DataField {
  override _empty(): string {
    return "";
  }

  override _cast(value: unknown): string {
    return this.options.trim === false ? String(value) : String(value).trim();
  }
}

class ObjectField extends DataField {
  static override _defaults = REQUIRED;

  override _empty(): Data {
    return {};
  }

  override _cast(value: unknown, _options: CleanOptions): Data {
    return isPlain(value) ? value : {};
  }
}

export class SchemaField extends ObjectField {
  readonly fields: Record<string, DataField>;

  constructor(fields: Record<string, DataField>, options?: Data) {
    super(options);
    this.fields = fields;
  }

  /** Keys that are not in the schema are dropped. */
  override _cast(value: unknown, options: CleanOptions): Data {
    const data = super._cast(value, options);
    const cleaned: Data = {};
    for (const key of Object.keys(options.partial ? data : this.fields)) {
      const field = this.fields[bareKey(key)];
      const inner = field && (key === bareKey(key) ? field.clean(data[key], options) : data[key]);
      if (inner !== undefined) cleaned[key] = inner;
    }
    return cleaned;
  }

  override initialize(value: unknown, model: object): unknown {
    return value && this.#each(value as Data, (field, inner) => field.initialize(inner, model));
  }

  override toObject(value: unknown): unknown {
    return value && this.#each(value as Data, (field, inner) => field.toObject(inner));
  }

  #each(data: Data, change: (field: DataField, value: unknown) => unknown): Data {
    return Object.fromEntries(Object.entries(this.fields).map(([key, field]) => [key, change(field, data[key])]));
  }
}

class ArrayField extends DataField {
  static override _defaults = REQUIRED;

  readonly element: DataField;

  constructor(element: DataField, options?: Data) {
    super(options);
    this.element = element;
  }

  override _empty(): unknown[] {
    return [];
  }

  /** A form sends a list as an object with numbers for keys. A list is always replaced whole. */
  override _cast(value: unknown): unknown[] {
    const list = isPlain(value) ? Object.values(value) : value instanceof Set ? [...value] : [value].flat();
    return list.map((entry) => this.element.clean(entry));
  }

  override initialize(value: unknown, model: object): unknown {
    return (value as unknown[] | null)?.map((entry) => this.element.initialize(entry, model));
  }

  override toObject(value: unknown): unknown {
    return value && Array.from(value as unknown[], (entry) => this.element.toObject(entry));
  }
}

class SetField extends ArrayField {
  override initialize(value: unknown, model: object): unknown {
    return value && new Set(super.initialize(value, model) as unknown[]);
  }
}

/** The members of `foundry.data.fields`. */
export const fields = {
  ArrayField,
  BooleanField,
  DataField,
  NumberField,
  ObjectField,
  SchemaField,
  SetField,
  StringField,
  ColorField: class ColorField extends StringField {},
  FilePathField: class FilePathField extends StringField {},
  HTMLField: class HTMLField extends StringField {
    static override _defaults = REQUIRED;
  },
};
