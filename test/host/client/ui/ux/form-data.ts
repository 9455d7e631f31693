type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface FormDataOptions {
  dtypes?: Record<string, string>;
  disabled?: boolean;
  readonly?: boolean;
}

function cast(value: string, dtype: string | undefined): unknown {
  if (dtype === "Number") return value.trim() === "" ? null : Number(value);
  if (dtype === "Boolean") return value === "true";
  if (dtype === "JSON") return JSON.parse(value);
  return value;
}

function valueOf(field: Field, dtype = field.dataset.dtype): unknown {
  if (field.type === "checkbox") {
    const { checked } = field as HTMLInputElement;
    if (!field.hasAttribute("value") || dtype === "Boolean") return checked;
    return checked ? cast(field.value, dtype) : null;
  }
  if (field.type === "select-multiple") {
    return [...(field as HTMLSelectElement).selectedOptions].map((option) => cast(option.value, dtype));
  }
  return cast(field.value, dtype ?? (["number", "range"].includes(field.type) ? "Number" : undefined));
}

function valueOfGroup(fields: Field[], dtype: string | undefined): unknown {
  if (fields.every((field) => field.type === "radio")) {
    const chosen = fields.find((field) => (field as HTMLInputElement).checked);
    return chosen ? valueOf(chosen, dtype) : null;
  }
  const values = fields.map((field) => valueOf(field, dtype));
  return values.length === 1 ? values[0] : values;
}

/** A form's values with their types. `object` is flat: a dotted name stays one key. */
export class FormDataExtended extends FormData {
  #object: Record<string, unknown> = {};

  constructor(form: HTMLFormElement, { dtypes = {}, disabled = false, readonly = true }: FormDataOptions = {}) {
    super();
    const groups = new Map<string, Field[]>();
    for (const field of form.querySelectorAll<Field>("input[name], select[name], textarea[name]")) {
      if ((!disabled && field.matches(":disabled")) || (!readonly && field.hasAttribute("readonly"))) continue;
      if (field.name) groups.set(field.name, [...(groups.get(field.name) ?? []), field]);
    }
    for (const [name, fields] of groups) this.set(name, valueOfGroup(fields, dtypes[name]));
  }

  get object(): Record<string, unknown> {
    return this.#object;
  }

  override set(name: string, value: unknown): void {
    this.#object[name] = value;
    super.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
}
