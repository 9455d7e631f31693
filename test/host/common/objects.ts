export type Data = Record<string, unknown>;

/** True for object literals of any realm: tests and clients live in different ones. */
export function isPlain(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Copies arrays and plain objects; class instances are kept by reference. */
export function deepClone<T>(value: T): T {
  if (Array.isArray(value)) return Array.from(value, deepClone) as T;
  if (!isPlain(value)) return value;
  const copy: Data = {};
  for (const key of Object.keys(value)) if (key !== "__proto__") copy[key] = deepClone(value[key]);
  return copy as T;
}

export function duplicate<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}

export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((v, i) => sameValue(v, b[i]));
  if (!isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && sameValue(a[key], b[key]));
}

const isObject = (value: unknown): value is Data => typeof value === "object" && value !== null;
const UNSAFE_KEYS = new Set(["__proto__", "constructor", "prototype"]);

export function getProperty(object: unknown, path: string): unknown {
  if (!path || !isObject(object)) return undefined;
  if (path in object) return object[path];
  let target: unknown = object;
  for (const key of path.split(".")) {
    if (!isObject(target) || !(key in target)) return undefined;
    target = target[key];
  }
  return target;
}

/** Returns whether the value changed. */
export function setProperty(object: Data, path: string, value: unknown): boolean {
  const keys = path.split(".");
  if (!path || keys.some((key) => UNSAFE_KEYS.has(key))) return false;
  const last = keys.pop() as string;
  let target = object;
  for (const key of keys) {
    if (!(key in target) || !isObject(target[key])) target[key] = {};
    target = target[key] as Data;
  }
  if (last in target && target[last] === value) return false;
  target[last] = value;
  return true;
}

/** A copy in which dotted keys, at any depth, have become nested objects. */
export function expandObject<T>(value: T): T {
  if (Array.isArray(value)) return Array.from(value, expandObject) as T;
  if (!isPlain(value)) return value;
  const expanded: Data = {};
  for (const [key, inner] of Object.entries(value)) {
    if (key) setProperty(expanded, key, expandObject(inner));
    else expanded[key] = expandObject(inner);
  }
  return expanded as T;
}

export function flattenObject(object: Data, prefix = ""): Data {
  const flat: Data = {};
  for (const [key, value] of Object.entries(object)) {
    if (isPlain(value) && Object.keys(value).length) Object.assign(flat, flattenObject(value, `${prefix}${key}.`));
    else flat[prefix + key] = value;
  }
  return flat;
}

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export function randomID(length = 16, random: () => number = Math.random): string {
  return Array.from({ length }, () => ID_LETTERS[Math.floor(random() * ID_LETTERS.length)]).join("");
}
