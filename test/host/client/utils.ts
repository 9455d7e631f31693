import { diffAgainst } from "../common/diff.ts";
import {
  type Data,
  deepClone,
  duplicate,
  expandObject,
  flattenObject,
  getProperty,
  isPlain,
  randomID,
  sameValue,
  setProperty,
} from "../common/objects.ts";
import { Collection } from "./collection.ts";

interface MergeOptions {
  insertKeys?: boolean;
  insertValues?: boolean;
  overwrite?: boolean;
  recursive?: boolean;
  inplace?: boolean;
}

export function mergeObject(original: Data, other: Data = {}, options: MergeOptions = {}): Data {
  const {
    insertKeys = true,
    insertValues = true,
    overwrite = true,
    recursive = true,
    inplace = true,
    ...rest
  } = options;
  const [unknown] = Object.keys(rest);
  if (unknown) throw new Error(`The stand-in does not model mergeObject's option "${unknown}".`);
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    const old = target[key];
    if (recursive && isPlain(old) && isPlain(value)) {
      mergeObject(old, value, { insertKeys: insertValues, insertValues, overwrite });
    } else if (key in target ? overwrite || old === undefined : insertKeys) target[key] = value;
  }
  return target;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function escapeHTML(value: unknown): string {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

export function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  if (isPlain(value)) return Object.keys(value).length === 0;
  return typeof value === "object" && "size" in value && value.size === 0;
}

export function isNewerVersion(version: string | number, than: string | number): boolean {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

export function debounce<A extends unknown[]>(callback: (...args: A) => unknown, delay: number): (...args: A) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}

export function getParentClasses(type: object): object[] {
  const parent: unknown = Object.getPrototypeOf(type);
  return typeof parent === "function" && parent !== Function.prototype ? [parent, ...getParentClasses(parent)] : [];
}

/** The members of `foundry.utils`. */
export const utils = {
  Collection,
  debounce,
  deepClone,
  duplicate,
  escapeHTML,
  expandObject,
  flattenObject,
  getParentClasses,
  getProperty,
  isEmpty,
  isNewerVersion,
  mergeObject,
  setProperty,
  diffObject: diffAgainst,
  objectsEqual: sameValue,
  getRoute: (path: string): string => `/${path.replace(/^\/+/, "")}`,
  hasProperty: (object: unknown, path: string): boolean => getProperty(object, path) !== undefined,
  isSubclass: (type: object, parent: object): boolean => type === parent || getParentClasses(type).includes(parent),
  randomID: (length?: number): string => randomID(length),
};
