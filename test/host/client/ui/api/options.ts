import type { GivenOptions, Options } from "./types.ts";

const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {}) === null;

function mergeInto(target: Record<string, unknown>, source: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(source)) {
    const held = target[key];
    if (Array.isArray(value)) target[key] = [...(Array.isArray(held) ? held : []), ...value];
    else if (isPlain(value)) mergeInto((target[key] = isPlain(held) ? held : {}), value);
    else target[key] = value;
  }
}

/** Merges options from the base class outwards: arrays concatenate and objects merge. */
export function mergeOptions(layers: GivenOptions[]): Options {
  const merged = {};
  for (const layer of layers) mergeInto(merged, layer);
  return merged as Options;
}
