// How a sheet, the stats set for a fight and a declaration add up.
import { defined } from "../../util/index.ts";
import { STAT_KEYS } from "../input/index.ts";
import {
  DEFAULT_ACTION,
  findByWeaponName,
  findWeapon,
  onlyShoots,
  SHOOTING_ACTION,
  traitsOf,
  weaponKey,
  type Action,
  type Creature,
  type Declaration,
  type SheetWeapon,
  type Stats,
  type Weapon,
} from "../model/index.ts";
import type { Rules } from "../rules/index.ts";

type Armed = Pick<Creature, "sheet" | "stats">;
/** The weapon table, and the rules' own limits on blows if they have any. */
type Table = Pick<Rules, "blows" | "noFactors"> & { weapons?: readonly Weapon[] };

/** Later layers win. A layer with another weapon leaves the earlier weapon's kind, speed, length and slowness behind. */
export function layered(...layers: (Stats | undefined)[]): Stats {
  const stats: Stats = {};
  for (const layer of layers) {
    if (!layer) continue;
    if (layer.weapon && stats.weapon && weaponKey(layer.weapon) !== weaponKey(stats.weapon)) {
      delete stats.weaponKind;
      delete stats.speed;
      delete stats.factor;
      delete stats.weaponLength;
      delete stats.slow;
    }
    if (layer.factor !== undefined) delete stats.speed;
    if (layer.routine && layer.blows === undefined) delete stats.blows;
    for (const key of STAT_KEYS) if (layer[key] !== undefined) Object.assign(stats, { [key]: layer[key] });
  }
  return stats;
}

function sheetWeapon({ sheet }: Armed, name: string | undefined, item?: string): SheetWeapon | undefined {
  const weapons = sheet?.weapons ?? [];
  const byItem = weapons.find((each) => each.item === item);
  return byItem || !name ? byItem : findByWeaponName(weapons, name, ({ weapon = "" }) => weapon);
}

/** Its stats with nothing declared. */
export const usualStats = (creature: Armed): Stats =>
  layered(creature.sheet, sheetWeapon(creature, creature.stats.weapon), creature.stats);

const isMissile = ({ weapon, weaponKind }: Stats, { weapons }: Table): boolean =>
  weaponKind === "missile" || onlyShoots(findWeapon(weapon, weapons));

/** What is done with this weapon when nobody says. */
export const actionWith = (stats: Stats, table: Table): Action =>
  isMissile(stats, table) ? SHOOTING_ACTION : DEFAULT_ACTION;

/** Shots come from the weapon table, and a bow's shots are not its owner's blows in close work. */
function rateWith(creature: Armed, { action, weapon }: Declaration, table: Table): Stats | undefined {
  const usual = usualStats(creature);
  const isUsual = !weapon || weaponKey(weapon) === weaponKey(usual.weapon ?? "");
  if (!traitsOf(action).shoots) return !isUsual && isMissile(usual, table) ? { blows: "1" } : undefined;
  const hasOwnRate = creature.stats.blows ?? (creature.stats.weapon ? undefined : usual.blows);
  if ((isUsual && hasOwnRate) || sheetWeapon(creature, weapon ?? usual.weapon)?.weaponKind === "missile")
    return undefined;
  const blows = !table.noFactors && findWeapon(weapon ?? usual.weapon, table.weapons)?.shots;
  return blows ? { blows, routine: [] } : undefined;
}

/** Its stats under a declaration. The chosen weapon's figures are looked up now, and any in the declaration win. */
export function statsFor(creature: Armed, declaration: Declaration, table: Table): Stats {
  const usual = usualStats(creature);
  if (!declaration.lookUp) return layered(usual, declaration);
  const chosen = sheetWeapon(creature, declaration.weapon, declaration.item);
  // What was set for this fight is for the usual weapon, and wins over the sheet.
  const other = chosen === sheetWeapon(creature, usual.weapon) ? undefined : chosen;
  const rate = table.blows ? undefined : rateWith(creature, declaration, table);
  // Another of the same name, such as a magic one, has figures of its own.
  const rest = other
    ? defined({ ...usual, speed: undefined, factor: undefined, weaponLength: undefined, slow: undefined })
    : usual;
  return layered(rest, rate, other, declaration);
}
