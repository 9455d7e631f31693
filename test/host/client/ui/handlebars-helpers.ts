import type { HelperDelegate, SafeString } from "handlebars";
import { refuse } from "../guests.ts";
import { game, runtime } from "../runtime.ts";
import { element } from "./dom.ts";
import { Handlebars } from "./handlebars.ts";

type Hash = Record<string, unknown>;
type Call = { hash: Hash };

const safe = (...nodes: Element[]): SafeString =>
  new Handlebars.SafeString(nodes.map((node) => node.outerHTML).join(""));
const wording = (label: unknown, hash: Hash): string =>
  hash.localize ? game.i18n.localize(String(label)) : String(label);

interface Choice {
  value: string;
  label: string;
  group?: string;
  disabled?: boolean;
  selected?: boolean;
}

/** A plain array is keyed by its indexes, as an object is by its keys. */
function readChoices(choices: object, hash: Hash): Choice[] {
  if ("nameAttr" in hash) throw new Error("The selectOptions argument nameAttr is deprecated: use valueAttr.");
  return Object.entries(choices).map(([key, entry]: [string, unknown]) => {
    if (typeof entry !== "object" || entry === null) {
      const [value, label] = hash.inverted ? [entry, key] : [key, entry];
      return { value: String(value), label: wording(label, hash) };
    }
    const fields = entry as Hash;
    const value = hash.valueAttr
      ? fields[String(hash.valueAttr)]
      : Array.isArray(choices)
        ? (fields.value ?? key)
        : key;
    return { ...fields, value: String(value), label: wording(fields[String(hash.labelAttr ?? "label")], hash) };
  });
}

function selectOptions(choices: object, { hash }: Call): SafeString {
  const chosen = (hash.selected instanceof Set ? [...hash.selected] : [hash.selected ?? []].flat()).map(String);
  const list = readChoices(choices, hash);
  if (hash.sort) list.sort((one, other) => one.label.localeCompare(other.label));
  if (typeof hash.blank === "string") list.unshift({ value: "", label: wording(hash.blank, hash) });
  const nodes: Element[] = [];
  const groups = new Map<string, Element>();
  for (const { value, label, group, disabled, selected } of list) {
    const option = element("option", { value }, label);
    option.toggleAttribute("selected", Boolean(selected) || chosen.includes(value));
    option.toggleAttribute("disabled", Boolean(disabled));
    if (group && !groups.has(group)) {
      const holder = element("optgroup", { label: wording(group, hash) });
      groups.set(group, holder);
      nodes.push(holder);
    }
    if (group) groups.get(group)?.append(option);
    else nodes.push(option);
  }
  return safe(...nodes);
}

function radioBoxes(name: string, choices: object, { hash }: Call): SafeString {
  const boxes = readChoices(choices, hash).map(({ value, label }) => {
    const input = element("input", { type: "radio", name, value });
    input.toggleAttribute("checked", String(hash.checked) === value);
    return element("label", { class: "checkbox" }, input, ` ${label}`);
  });
  return safe(...boxes);
}

function input(type: string, hash: Hash): SafeString {
  const made = element("input", { type });
  for (const name of ["name", "value", "id", "class", "min", "max", "step", "placeholder"]) {
    if (hash[name] !== undefined && hash[name] !== null) made.setAttribute(name, String(hash[name]));
  }
  for (const name of ["disabled", "readonly", "required"]) made.toggleAttribute(name, Boolean(hash[name]));
  return safe(made);
}

function numberFormat(value: unknown, { hash }: Call): string {
  const number = Number(value);
  return (hash.sign && number >= 0 ? "+" : "") + number.toFixed(Number(hash.decimals ?? 0));
}

export const helpers = {
  localize: (key: unknown, { hash }: Call): string =>
    Object.keys(hash).length > 0 ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key ?? "")),
  checked: (value: unknown): string => (value ? "checked" : ""),
  disabled: (value: unknown): string => (value ? "disabled" : ""),
  // Unescaped, as in Foundry.
  concat: (...values: unknown[]): SafeString => new Handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test: unknown, yes: unknown, no: unknown): unknown => (test ? yes : no),
  object: ({ hash }: Call): Hash => hash,
  numberInput: (value: unknown, { hash }: Call): SafeString => input("number", { ...hash, value }),
  numberFormat,
  radioBoxes,
  selectOptions,
};

const comparisons: Record<string, HelperDelegate> = {
  eq: (one: unknown, other: unknown) => one === other,
  ne: (one: unknown, other: unknown) => one !== other,
  lt: (one: number, other: number) => one < other,
  gt: (one: number, other: number) => one > other,
  lte: (one: number, other: number) => one <= other,
  gte: (one: number, other: number) => one >= other,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
};

function refuseHelpers(names: string[], why: string): void {
  for (const name of names) Handlebars.registerHelper(name, () => refuse(`The Handlebars helper "${name}" ${why}.`));
}

/** A guest's sheet shows the text, with no way to edit it. */
function editor(content: unknown): SafeString {
  refuse('The Handlebars helper "editor" is not modelled by the stand-in.');
  return new Handlebars.SafeString(
    `<div class="editor"><div class="editor-content">${String(content ?? "")}</div></div>`,
  );
}

export function registerHelpers(): void {
  Handlebars.registerHelper({ ...helpers, ...comparisons, editor });
  Handlebars.registerHelper("rangePicker", ({ hash }: Call) => input("range", hash));
  refuseHelpers(["formInput", "formGroup", "formField", "filePicker"], "is not modelled by the stand-in");
  if (runtime.generation < 14) refuseHelpers(["select", "colorPicker"], "is deprecated");
}
