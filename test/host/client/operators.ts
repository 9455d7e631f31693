import { bareKey, isOperatorKey } from "../common/diff.ts";
import { type Data, isPlain } from "../common/objects.ts";
import { runtime } from "./runtime.ts";

export class ForcedDeletion {}

export class ForcedReplacement {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }

  static create(value: unknown): ForcedReplacement {
    return new ForcedReplacement(value);
  }
}

/** Turns a caller's changes into wire form, refusing the spelling that this generation has deprecated. */
export function toWire(changes: Data, replacing = false): Data {
  const wire: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    if (runtime.generation >= 14 && isOperatorKey(key)) {
      throw new Error(`The key "${key}" is deprecated in Foundry 14. Use foundry.data.operators.`);
    }
    if (replacing && (value instanceof ForcedDeletion || value instanceof ForcedReplacement)) {
      throw new Error(`The operator at "${key}" is inside a replacement, which some builds store as junk.`);
    }
    if (value instanceof ForcedDeletion) wire[`-=${key}`] = null;
    else if (value instanceof ForcedReplacement) {
      wire[`==${key}`] = isPlain(value.value) ? toWire(value.value, true) : value.value;
    } else wire[key] = isPlain(value) ? toWire(value, replacing) : value;
  }
  return wire;
}

/** A diff as this generation's callbacks see it. */
export function fromWire(diff: Data): Data {
  if (runtime.generation < 14) return diff;
  const shown: Data = {};
  for (const [key, value] of Object.entries(diff)) {
    if (key.startsWith("-=")) shown[bareKey(key)] = new ForcedDeletion();
    else if (key.startsWith("==")) shown[bareKey(key)] = new ForcedReplacement(value);
    else shown[key] = isPlain(value) ? fromWire(value) : value;
  }
  return shown;
}

/** The changes that delete the key at a dotted path. */
export function deletionAt(path: string): Data {
  return runtime.generation >= 14 ? { [path]: new ForcedDeletion() } : { [path.replace(/[^.]+$/, "-=$&")]: null };
}
