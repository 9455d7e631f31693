import { findWeapon, fold, read, weapon, weaponKey, WEAPONS, type Weapon } from "../../engine/index.ts";
import { unlessDash, unmarked, type Cells, type Table } from "./table-rows.ts";

const cellsOf = ({ name, factor, feet, shots = "" }: Weapon): Cells => ({
  name,
  factor: String(factor),
  feet: String(feet),
  shots,
});

/** A missile has no factor. Of a range, such as a spear's 6-8, the lowest counts. */
const factorIn = (cell: string): string =>
  cell.trim() && !unlessDash(cell) ? "0" : cell.replace(/^(\s*\d+) ?[-‐-―] ?\d+\s*$/, "$1");

/** A spreadsheet reads "1/2" as a date, but "0 1/2" as a half. */
function mixed(fraction = ""): string {
  const [above = 0, below] = fraction.split("/").map(Number);
  return below ? `${Math.floor(above / below)} ${above % below}/${below}` : fraction;
}

export const weaponTable: Table<Weapon> = {
  key: "weapons",
  builtIn: WEAPONS,
  headings: {
    name: /^(names?|weapons?|weapon(name|type))$/,
    factor: /^((weapon)?(speed)?factor|(weapon)?speed|sf)$/,
    feet: /^((weapon)?(length|reach)(in)?(feet|ft)?|feet|ft)$/,
    shots: /^(shots((per)?round)?|rateoffire|firerate|rof)$/,
  },
  needed: "factor",
  keyOf: ({ name }) => weaponKey(name) || fold(name),
  cellsOf,
  exported: (entry) => ({ ...cellsOf(entry), shots: mixed(entry.shots) }),
  read: ({ name, factor, feet, shots }) =>
    read(weapon, {
      name,
      factor: factorIn(unmarked(factor)),
      feet: unlessDash(feet),
      shots: unlessDash(unmarked(shots)).replace(/^0$/, ""),
    }),
  find: ({ name }, entries) => findWeapon(name, entries),
};
