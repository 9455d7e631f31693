import { type Data, deepClone, isPlain, sameValue } from "./objects.ts";

// A diff on the wire spells its operators as generation 13 does: "-=key" deletes and "==key" replaces.
export const isOperatorKey = (key: string): boolean => key.startsWith("-=") || key.startsWith("==");
export const bareKey = (key: string): string => (isOperatorKey(key) ? key.slice(2) : key);

/** The part of `changes` that would alter `source`. Its cost follows the size of `changes`. */
export function diffAgainst(source: Data, changes: Data): Data {
  const diff: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    const name = bareKey(key);
    const old = Object.hasOwn(source, name) ? source[name] : undefined;
    if (key.startsWith("-=")) {
      if (value !== null) throw new Error(`The deletion key "${key}" must have the value null.`);
      if (old !== undefined) diff[key] = null;
    } else if (key === name && isPlain(value) && isPlain(old)) {
      const inner = diffAgainst(old, value);
      if (Object.keys(inner).length) diff[key] = inner;
    } else if (!sameValue(old, value)) diff[key] = value;
  }
  return diff;
}

/** Merges in place: objects deeply, everything else (arrays too) whole. */
export function applyDiff(target: Data, diff: Data): Data {
  for (const [key, value] of Object.entries(diff)) {
    const name = bareKey(key);
    if (name === "__proto__") continue;
    if (key.startsWith("-=")) delete target[name];
    else if (!isPlain(value)) target[name] = deepClone(value);
    else {
      const old = target[name];
      target[name] = applyDiff(key === name && isPlain(old) ? old : {}, value);
    }
  }
  return target;
}
