// The weapon table as rows of text, whether typed in the window or read from a spreadsheet.
import { attempt, findWeapon, fold, read, weapon, weaponKey, type Refusal, type Weapon } from "../../engine/index.ts";

export const COLUMNS = ["name", "factor", "feet", "shots"] as const;
export type Column = (typeof COLUMNS)[number];
export type Cells = Record<Column, string>;

export interface Fault {
  column: Column;
  refusal: Refusal;
}

/** Two names for one entry have the same key. */
export const keyOf = ({ name }: { name: string }): string => weaponKey(name) || fold(name);

export const cellsOf = ({ name, factor, feet, shots = "" }: Weapon): Cells => ({
  name,
  factor: String(factor),
  feet: String(feet),
  shots,
});

/** Printed tables put a dash where there is nothing. */
const unlessDash = (cell: string): string => (/^\s*([-‐-―]+|n\/a)\s*$/i.test(cell) ? "" : cell);

/** A missile has no factor. Of a range, such as a spear's 6-8, the lowest counts. */
const factorIn = (cell: string): string =>
  cell.trim() && !unlessDash(cell) ? "0" : cell.replace(/^(\s*\d+) ?[-‐-―] ?\d+\s*$/, "$1");

/** Footnote marks. */
const unmarked = (cell: string): string => cell.replace(/(?<=\S)[*†‡]+\s*$/, "");

/** The rows that can be read, and by its position the fault of each that cannot. A blank row is neither. */
export function readRows(rows: readonly Cells[]): { weapons: Weapon[]; faults: Map<number, Fault> } {
  const weapons = new Map<string, Weapon>();
  const faults = new Map<number, Fault>();
  rows.forEach((cells, index) => {
    if (COLUMNS.every((column) => !cells[column].trim())) return;
    const given = {
      name: cells.name,
      factor: factorIn(unmarked(cells.factor)),
      feet: unlessDash(cells.feet),
      shots: unlessDash(unmarked(cells.shots)).replace(/^0$/, ""),
    };
    const outcome = attempt(() => ({ entry: read(weapon, given) }));
    if (!outcome.ok) {
      const { place, ...refusal } = outcome.refusal;
      return void faults.set(index, { column: place as Column, refusal });
    }
    const first = weapons.get(keyOf(outcome.entry));
    if (first) faults.set(index, { column: "name", refusal: { code: "sameWeapon", data: { name: first.name } } });
    else weapons.set(keyOf(outcome.entry), outcome.entry);
  });
  return { weapons: [...weapons.values()], faults };
}

/** `table` with `incoming` added or updated. A column that the import lacks keeps what the table had for that name, so a new "Long bow" shoots as "bow" did. */
export function merged(table: readonly Cells[], incoming: readonly Weapon[], columns: readonly Column[]): Cells[] {
  const waiting = new Map(incoming.map((each) => [keyOf(each), cellsOf(each)]));
  const over = (row: Cells, cells: Cells): Cells => ({
    ...row,
    ...Object.fromEntries(columns.map((column) => [column, cells[column]])),
  });
  const updated = table.map((row) => {
    const cells = waiting.get(keyOf(row));
    waiting.delete(keyOf(row));
    return cells ? over(row, cells) : row;
  });
  const { weapons } = readRows(table);
  const added = [...waiting.values()].map((cells) => {
    const before = findWeapon(cells.name, weapons);
    return before ? over(cellsOf(before), cells) : cells;
  });
  return [...updated, ...added];
}
