// The GM's own table of data paths, laid over whatever adapter the system has.
import { fold } from "../engine/index.ts";
import { defined } from "../util/index.ts";
import type { Adapter, HitPointPaths, ItemFacts } from "./adapter.ts";
import { CREATURE_KEYS } from "./creature.ts";
import { dig, field, typeOf } from "./paths.ts";

const STAT_PATHS = ["dexterity", "blows", "reaction", "modifier", "size", "dice", "pace"] as const;

export const MAPPED = {
  actor: [...STAT_PATHS, "hitPoints", ...CREATURE_KEYS],
  weapon: ["weaponTypes", "equipped", "missile", "speed", "weaponLength", "weaponBlows"],
  spell: ["spellTypes", "time", "duration"],
} as const;

export type MappedKey = (typeof MAPPED)[keyof typeof MAPPED][number];
export type Mapping = Partial<Record<MappedKey, string>>;

export function readMapping(text: string): Mapping {
  try {
    const stored: unknown = JSON.parse(text);
    const entries = Object.values(MAPPED).flatMap((keys) => keys.map((key) => [key, dig(stored, key)] as const));
    return Object.fromEntries(entries.filter(([, path]) => typeof path === "string" && path));
  } catch {
    return {};
  }
}

/** A path may start at the document or at its `system`, and may leave off a last `.value`. */
export function valueAt(document: unknown, path: string | undefined): unknown {
  if (!path) return undefined;
  const bare = path.trim().replace(/^@/, "");
  const found = /^(system|flags)\./.test(bare) ? dig(document, bare) : field(document, bare);
  return dig(found, "value") ?? found;
}

const listed = (list: string): string[] => list.split(",").map(fold);

/** A test is a path to a yes or no, or a path and the values that count: "state = 2, 3". */
export function passes(document: unknown, test: string | undefined): boolean | undefined {
  const [path, wanted = "true, yes, 1, equipped"] = test?.split(/=+/) ?? [];
  const value = valueAt(document, path);
  return value == null || typeof value === "object" ? undefined : listed(wanted).includes(fold(String(value)));
}

function pathsOf(actor: unknown, { hitPoints, temporaryHitPoints }: Mapping): HitPointPaths | undefined {
  const [value, temporary] = [hitPoints, temporaryHitPoints].map((path = "") => {
    const bare = path.trim().replace(/^@?(system\.)?/, "");
    return [`${bare}.value`, bare].find((each) => typeof field(actor, each) === "number");
  });
  return value ? { value, temporary } : undefined;
}

export function withMapping(base: Adapter, mapping: Mapping): Adapter {
  const { weaponTypes, spellTypes } = mapping;
  const types = { weapon: weaponTypes && listed(weaponTypes), spell: spellTypes && listed(spellTypes) };
  const kindOf = (item: unknown, facts: ItemFacts | undefined): ItemFacts["kind"] | undefined =>
    (["weapon", "spell"] as const).find((kind) => types[kind] && types[kind].includes(typeOf(item).toLowerCase())) ??
    facts?.kind;
  const valuesAt = (actor: unknown, keys: readonly MappedKey[]): object =>
    defined(Object.fromEntries(keys.map((key) => [key, valueAt(actor, mapping[key])])));
  return {
    ...base,
    stats: (actor) => ({ ...base.stats?.(actor), ...valuesAt(actor, STAT_PATHS) }),
    creature: (actor) => ({ ...base.creature?.(actor), ...valuesAt(actor, CREATURE_KEYS) }),
    // A path to the blows mends an adapter that reads them wrongly, so its routines must not overrule the path.
    routines: mapping.blows || mapping.weaponBlows ? undefined : base.routines,
    hitPoints: (actor) => valueAt(actor, mapping.hitPoints) ?? base.hitPoints?.(actor),
    ...(mapping.hitPoints && { hitPointsAt: (actor) => pathsOf(actor, mapping), changeHitPoints: undefined }),
    item(item, actor) {
      const facts = base.item?.(item, actor);
      const kind = kindOf(item, facts);
      if (!kind) return undefined;
      const mapped = {
        equipped: passes(item, mapping.equipped),
        missile: passes(item, mapping.missile),
        speed: valueAt(item, mapping.speed),
        weaponLength: valueAt(item, mapping.weaponLength),
        blows: valueAt(item, mapping.weaponBlows),
        time: valueAt(item, mapping.time),
        duration: valueAt(item, mapping.duration),
      };
      return { ...facts, ...defined(mapped), kind };
    },
  };
}
