// The rows of the stats window: what is set here, what counts without it, and where that comes from.
import { DEFAULT_STATS, findWeapon, isStrike, traitsOf, type Stats } from "../../engine/index.ts";
import { own } from "../../util/index.ts";
import { activeAdapter, houseWeapons } from "../../foundry/index.ts";
import {
  actionOf,
  dig,
  ownAction,
  ownValues,
  Sheet,
  statsFrom,
  timeFrom,
  WEAPON_KEYS,
  type ItemAction,
  type Source,
} from "../../systems/index.ts";
import { statText } from "../shared/index.ts";

export interface StatRow {
  key: keyof Stats | "time";
  /** As set on this actor or item. */
  value: string;
  /** What counts. */
  counts: string;
  source: Source | "table" | "default" | "none";
}

const ACTOR_KEYS = [
  ...["dexterity", "blows", "routine", "weapon", "speed", "weaponLength"],
  ...["reaction", "modifier", "size", "dice", "movement", "pace", "slow", "onHit", "always"],
] as (keyof Stats)[];

function tableStats(name: string | undefined, shoots = false): Stats {
  const weapon = findWeapon(name, houseWeapons());
  return { speed: weapon?.factor, weaponLength: weapon?.feet, blows: shoots ? weapon?.shots : undefined };
}

/** The first of `found` that has a value counts. */
function rowOf(key: StatRow["key"], value: unknown, found: [unknown, StatRow["source"]][]): StatRow {
  const [counts, source] = found.find(([each]) => each !== undefined) ?? ["", "none"];
  return { key, value: statText(value), counts: statText(counts), source };
}

export function actorRows(actor: Actor.Implementation): { rows: StatRow[]; weapons: string[] } {
  const sheet = new Sheet(actor, activeAdapter());
  const [stats, sources, set] = [sheet.stats(), sheet.sources(), statsFrom(ownValues(actor))];
  const table = tableStats(stats.weapon);
  // Only a GM gives a player's creature a condition.
  const keys = ACTOR_KEYS.filter((key) => key !== "always" || !actor.hasPlayerOwner);
  const rows = keys.map((key) =>
    rowOf(key, set[key], [
      [stats[key], sources[key] ?? "table"],
      [table[key], "table"],
      [key === "blows" ? stats.routine?.length : undefined, sources.routine ?? "default"],
      [own<unknown>(DEFAULT_STATS, key), "default"],
    ]),
  );
  return { rows, weapons: sheet.gear.flatMap(({ action, name }) => (isStrike(action) ? name : [])) };
}

export function itemRows(item: Item.Implementation): { rows: StatRow[]; chosen?: ItemAction; usual?: ItemAction } {
  const facts = activeAdapter().item?.(item, item.actor);
  const [chosen, usual] = [ownAction(item), actionOf(item.name, facts)];
  const action = chosen ?? usual;
  if (!action) return { rows: [] };
  if (!isStrike(action)) {
    const time = timeFrom(dig(ownValues(item), "time"));
    const row = rowOf("time", time, [
      [time, "item"],
      [timeFrom(facts?.time), "system"],
    ]);
    return { rows: [row], chosen, usual };
  }
  const [set, system] = [statsFrom(ownValues(item)), statsFrom(facts)];
  const table = tableStats(item.name, traitsOf(action).shoots);
  const rows = [...WEAPON_KEYS, "onHit" as const].map((key) =>
    rowOf(key, set[key], [
      [set[key], "item"],
      [system[key], "system"],
      [table[key], "table"],
    ]),
  );
  return { rows, chosen, usual };
}
