// The weapon table as rows of text, whether typed in the window or read from a spreadsheet.
import { attempt, fold, read, weapon, weaponKey, type Refusal, type Weapon } from "../../engine/index.ts";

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

/** The rows that can be read, and by its position the fault of each that cannot. A blank row is neither. */
export function readRows(rows: readonly Cells[]): { weapons: Weapon[]; faults: Map<number, Fault> } {
  const weapons = new Map<string, Weapon>();
  const faults = new Map<number, Fault>();
  rows.forEach((cells, index) => {
    if (COLUMNS.every((column) => !cells[column].trim())) return;
    const given = { ...cells, feet: unlessDash(cells.feet), shots: unlessDash(cells.shots).replace(/^0$/, "") };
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

/** `table` with `incoming` added or updated. A column that the import lacks keeps what the table had. */
export function merged(table: readonly Cells[], incoming: readonly Weapon[], columns: readonly Column[]): Cells[] {
  const waiting = new Map(incoming.map((each) => [keyOf(each), cellsOf(each)]));
  const updated = table.map((row) => {
    const cells = waiting.get(keyOf(row));
    waiting.delete(keyOf(row));
    return cells ? { ...row, ...Object.fromEntries(columns.map((column) => [column, cells[column]])) } : row;
  });
  return [...updated, ...waiting.values()];
}
