// A table of weapons or spells as rows of text, whether typed in the window or read from a spreadsheet.
import { attempt, type Refusal } from "../../engine/index.ts";

/** By column. */
export type Cells = { name: string } & Record<string, string>;

/** What is particular to one table. Its words are under `BLOW.house.table`, by its `key`. */
export interface Table<Entry> {
  key: "weapons" | "spells";
  builtIn: readonly Entry[];
  /** Each column, in order, and the headings that it may have. */
  headings: Record<string, RegExp>;
  /** The column that an import must have, besides the name. */
  needed: string;
  /** Two rows for one entry have the same key. */
  keyOf(this: void, cells: Cells): string;
  cellsOf(this: void, entry: Entry): Cells;
  /** The same for a spreadsheet, where that differs. */
  exported?(this: void, entry: Entry): Cells;
  /** Throws a refusal whose place is the column. */
  read(cells: Cells): Entry;
  /** The entry that a row stands for, though it has no row of the same key. */
  find(cells: Cells, entries: readonly Entry[]): Entry | undefined;
}

export interface Fault {
  column: string;
  refusal: Refusal;
}

/** Printed tables put a dash where there is nothing. */
export const unlessDash = (cell = ""): string => (/^\s*([-‐-―]+|n\/a)\s*$/i.test(cell) ? "" : cell);

/** Footnote marks. */
export const unmarked = (cell = ""): string => cell.replace(/(?<=\S)[*†‡]+\s*$/, "");

/** The rows that can be read, and by its position the fault of each that cannot. A blank row is neither. */
export function readRows<Entry>(
  table: Table<Entry>,
  rows: readonly Cells[],
): { entries: Entry[]; faults: Map<number, Fault> } {
  const entries = new Map<string, Entry>();
  const faults = new Map<number, Fault>();
  rows.forEach((cells, index) => {
    if (Object.values(cells).every((cell) => !cell.trim())) return;
    const outcome = attempt(() => ({ entry: table.read(cells) }));
    if (!outcome.ok) {
      const { place, ...refusal } = outcome.refusal;
      return void faults.set(index, { column: place!, refusal });
    }
    const key = table.keyOf(table.cellsOf(outcome.entry));
    const first = entries.get(key);
    const name = first && table.cellsOf(first).name;
    if (name) faults.set(index, { column: "name", refusal: { code: "sameEntry", data: { name } } });
    else entries.set(key, outcome.entry);
  });
  return { entries: [...entries.values()], faults };
}

/** A row's key as far as an import with these columns can tell it: one with no classes speaks for every class. */
export const keyIn =
  ({ keyOf }: Pick<Table<unknown>, "keyOf">, columns: readonly string[]) =>
  (cells: Cells): string =>
    keyOf({ ...Object.fromEntries(columns.map((column) => [column, cells[column]!])), name: cells.name });

/** `rows` with `incoming` added or updated. A column that the import lacks keeps what the table had for that name, so a new "Long bow" shoots as "bow" did. */
export function merged<Entry>(
  table: Table<Entry>,
  rows: readonly Cells[],
  incoming: readonly Entry[],
  columns: readonly string[],
): Cells[] {
  const [keyOf, { cellsOf }] = [keyIn(table, columns), table];
  const waiting = new Map(incoming.map(cellsOf).map((cells) => [keyOf(cells), cells]));
  const over = (row: Cells, cells: Cells): Cells => ({
    ...row,
    ...Object.fromEntries(columns.map((column) => [column, cells[column]!])),
  });
  const updated = rows.map((row) => {
    const cells = waiting.get(keyOf(row));
    return cells ? over(row, cells) : row;
  });
  for (const row of rows) waiting.delete(keyOf(row));
  const { entries } = readRows(table, rows);
  const added = [...waiting.values()].map((cells) => {
    const before = table.find(cells, entries);
    return before ? over(cellsOf(before), cells) : cells;
  });
  return [...updated, ...added];
}
