// Puts a sheet's values through the engine's readers. What they refuse is left out.
import type * as v from "valibot";
import {
  attempt,
  clipped,
  isBlank,
  read,
  readCastingTime,
  readNumber,
  readText,
  STAT_FIELDS,
  STAT_KEYS,
  type Outcome,
  type Stats,
} from "../engine/index.ts";
import { own } from "../util/index.ts";
import type { CreatureFacts } from "./adapter.ts";
import { dig } from "./paths.ts";

/** What can be read: a stat, a spell's time or duration, or one of a creature's other figures. */
export type ValueKey = keyof Stats | "time" | "duration" | "hitPoints" | keyof CreatureFacts;

export function readValue(key: ValueKey, raw: unknown): Outcome<{ value: unknown }> {
  return attempt(() => {
    if (key === "time") return { value: readCastingTime(raw) };
    if (key === "duration") return { value: readText(raw) };
    const field = own<v.GenericSchema>(STAT_FIELDS, key);
    return { value: field ? read<unknown>(field, raw) : readNumber(raw) };
  });
}

/** A world has few different values, and each is read again whenever any actor changes. */
const known = new Map<string, unknown>();
const MOST_KNOWN = 5000;

function valueOf(key: ValueKey, raw: unknown): unknown {
  if (raw == null) return undefined;
  const isPlain = typeof raw === "string" || typeof raw === "number" || (typeof raw === "boolean" && key === "slow");
  const name = isPlain ? `${key} ${raw}` : undefined;
  if (name && known.has(name)) return known.get(name);
  const outcome = (name || Array.isArray(raw)) && !isBlank(raw) ? readValue(key, raw) : undefined;
  const value = outcome && outcome.ok ? outcome.value : undefined;
  if (known.size >= MOST_KNOWN) known.clear();
  if (name) known.set(name, value);
  return value;
}

export function statsFrom(raw: unknown, keys: readonly (keyof Stats)[] = STAT_KEYS): Stats {
  const stats: Record<string, unknown> = {};
  for (const key of raw ? keys : []) {
    const value = valueOf(key, dig(raw, key));
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) stats[key] = value;
  }
  return stats;
}

export const timeFrom = (raw: unknown): string | undefined => valueOf("time", raw) as string | undefined;
export const numberFrom = (raw: unknown, key: "hitPoints" | keyof CreatureFacts = "hitPoints"): number | undefined =>
  valueOf(key, raw) as number | undefined;

export const textFrom = (raw: unknown): string | undefined =>
  ((typeof raw === "string" || typeof raw === "number") && clipped(String(raw))) || undefined;

/** In AD&D, a casting time with no unit is in segments. */
export function inSegments(raw: unknown): unknown {
  const time = timeFrom(raw);
  return time && /\d$/.test(time) ? `${time} segments` : raw;
}
