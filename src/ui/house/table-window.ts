// The window for the weapon table, and for the spell table.
import { fold, LIMITS, refuse } from "../../engine/index.ts";
import { deepEqual, groupBy } from "../../util/index.ts";
import { isUnreadable, say, storedList, words } from "../../foundry/index.ts";
import { FormWindow, showWindow, template, type Field, type Optional, type Status } from "../shared/index.ts";
import { spellTable } from "./spell-rows.ts";
import { setAside, storeTable } from "./stored-lists.ts";
import { keyIn, readRows, type Cells, type Table } from "./table-rows.ts";
import { imported, readSheet, writeSheet, type Problem, type Sheet } from "./table-sheet.ts";
import { weaponTable } from "./weapon-rows.ts";

/** More rows than this would make typing slow. The rest are found by name. */
const MOST_SHOWN = 100;

/** Edits that are not saved. They outlast the window, so a stray Escape loses nothing. */
const drafts = new Map<string, Cells[] | undefined>();

const heading = (column: string): string => say(`BLOW.house.column.${column}`);

const faultWords = ({ column, refusal }: Pick<Problem, "column" | "refusal">): string =>
  words.refusal({ ...refusal, place: column && heading(column) });

type Cell = { column: string; value: string; label: string; invalid: boolean };
type Preview = {
  any: boolean;
  count: string;
  ignored: Optional<string>;
  problems: string[];
  rows: { cells: string[]; change: string }[];
};

interface TableContext {
  key: string;
  texts: Record<"hint" | "previewHint" | "replaces", string>;
  sought?: string;
  more?: Optional<string>;
  headings: string[];
  status?: Status;
  unreadable: boolean;
  importing?: { replaces: boolean };
  preview?: Preview;
  changed?: boolean;
  rows?: { index: number; error?: string; remove: string; reset: Optional<string>; cells: Cell[] }[];
}

class TableWindow<Entry> extends FormWindow<TableContext> {
  static override DEFAULT_OPTIONS = { classes: ["blow-house"], window: { resizable: true }, position: { height: 680 } };

  protected readonly table: Table<Entry>;
  protected readonly template = template<TableContext>("house/table");
  /** While the GM is importing. `sheet` is there once something has been read. */
  #importing?: { sheet?: Sheet<Entry>; replaces: boolean };
  #sought = "";
  /** The rows that were found, which stay in view while they are edited. */
  #found?: Set<number>;

  protected override readonly actions = this.reporting({
    add: () => this.#add(),
    remove: ({ button }) => this.#rearrange(this.#rows.toSpliced(Number(button.value), 1)),
    reset: ({ button }) => {
      const usual = this.#builtIn();
      this.#draft = this.#rows.map((row, i) => (i === +button.value && usual.get(this.table.keyOf(row))) || row);
    },
    resetAll: () => this.#rearrange([...this.#builtIn().values()]),
    revert: () => this.#rearrange(undefined),
    save: () => this.#save(this.#rows),
    export: () =>
      foundry.utils.saveDataToFile(
        writeSheet(this.table, this.#entries(this.#rows)),
        "text/csv",
        `${this.table.key}.csv`,
      ),
    import: () => this.#beginImport(),
    cancel: () => (this.#importing = undefined),
    accept: () => {
      this.#found = undefined;
      return this.#save(this.#imported());
    },
    setAside: () => setAside(this.table.key),
  });

  constructor(table: Table<Entry>, options: foundry.applications.api.ApplicationV2.DefaultOptions) {
    super(options);
    this.table = table;
  }

  get #draft(): Cells[] | undefined {
    return drafts.get(this.table.key);
  }

  set #draft(rows: Cells[] | undefined) {
    drafts.set(this.table.key, rows);
  }

  get #stored(): Cells[] {
    return (storedList<Entry>(this.table.key) ?? this.table.builtIn).map(this.table.cellsOf);
  }

  get #rows(): Cells[] {
    return this.#draft ?? this.#stored;
  }

  get #columns(): string[] {
    return Object.keys(this.table.headings);
  }

  #say(key: string): string {
    return say(`BLOW.house.table.${this.table.key}.${key}`);
  }

  #builtIn(): Map<string, Cells> {
    const { builtIn, cellsOf, keyOf } = this.table;
    return new Map(builtIn.map(cellsOf).map((cells) => [keyOf(cells), cells]));
  }

  #rearrange(rows: Cells[] | undefined): void {
    [this.#draft, this.#found] = [rows, undefined];
  }

  #entries(rows: Cells[]): Entry[] {
    const { entries, faults } = readRows(this.table, rows);
    if (faults.size) refuse("mendFields");
    if (entries.length > LIMITS.weapons) refuse("tooMany", { count: entries.length, most: LIMITS.weapons });
    return entries;
  }

  protected context(): TableContext {
    const { key, keyOf } = this.table;
    const common = {
      key,
      texts: { hint: this.#say("hint"), previewHint: this.#say("previewHint"), replaces: this.#say("replaces") },
      headings: this.#columns.map(heading),
      status: this.status,
      unreadable: isUnreadable(key),
    };
    if (this.#importing) return { ...common, importing: this.#importing, preview: this.#preview() };
    const [rows, builtIn] = [this.#rows, this.#builtIn()];
    const { faults } = readRows(this.table, rows);
    const matching = [...rows.keys()].filter((i) => fold(rows[i]!.name).includes(fold(this.#sought)));
    const found = (this.#found ??= new Set(matching.slice(0, MOST_SHOWN)));
    const unseen = matching.filter((i) => !found.has(i) && !faults.has(i)).length;
    return {
      ...common,
      sought: this.#sought,
      more: unseen > 0 && say("BLOW.house.moreRows", { count: unseen }),
      changed: !deepEqual(rows, this.#stored),
      rows: rows.flatMap((row, index) => {
        if (faults.has(index)) found.add(index);
        if (!found.has(index)) return [];
        const [fault, usual] = [faults.get(index), builtIn.get(keyOf(row))];
        const name = [row.name || this.#say("new"), row.caster].filter(Boolean).join(", ");
        return {
          index,
          error: fault && faultWords(fault),
          remove: say("BLOW.house.removeRow", { name }),
          reset: usual && !deepEqual(usual, row) && say("BLOW.house.resetRow", { name }),
          cells: this.#columns.map((column) => ({
            column,
            value: row[column]!,
            label: say("BLOW.words.placed", { place: name, cause: heading(column) }),
            invalid: fault?.column === column,
          })),
        };
      }),
    };
  }

  #imported(): Cells[] {
    const { sheet = refuse("noRows"), replaces } = this.#importing ?? {};
    return imported(this.table, this.#rows, sheet, !!replaces);
  }

  #preview() {
    const sheet = this.#importing?.sheet;
    if (!sheet) return undefined;
    const { keyOf, cellsOf } = this.table;
    const before = new Map(this.#rows.map((row) => [keyOf(row), row]));
    const after = new Map(this.#imported().map((row) => [keyOf(row), row]));
    const given = keyIn(this.table, sheet.columns);
    const touched = groupBy([...after.values()], given);
    const line = (row: Cells, change: string) => ({
      cells: this.#columns.map((column) => row[column]!),
      change: say(`BLOW.house.change.${change}`),
    });
    const changeTo = (key: string): string =>
      !before.has(key) ? "added" : deepEqual(before.get(key), after.get(key)) ? "same" : "changed";
    return {
      any: sheet.entries.length > 0,
      count: say("BLOW.house.rowsRead", { read: sheet.entries.length, bad: sheet.problems.length }),
      ignored: sheet.ignored.length > 0 && say("BLOW.house.ignored", { headings: sheet.ignored.join(", ") }),
      problems: sheet.problems.map(({ row, name, ...fault }) =>
        say(name ? "BLOW.house.badRow" : "BLOW.house.badNamelessRow", { row, name, cause: faultWords(fault) }),
      ),
      rows: [
        ...sheet.entries.flatMap((entry) =>
          touched.get(given(cellsOf(entry)))!.map((row) => line(row, changeTo(keyOf(row)))),
        ),
        ...[...before].flatMap(([key, row]) => (after.has(key) ? [] : line(row, "removed"))),
      ],
    };
  }

  protected edited(field: Field): void {
    if (field.name === "sought") [this.#sought, this.#found] = [field.value, undefined];
    else if (!this.#importing) {
      const { row, column } = field.dataset;
      this.#draft = this.#rows.map((cells, i) => (i === Number(row) ? { ...cells, [column!]: field.value } : cells));
    } else if (field.name === "replaces") this.#importing.replaces = (field as HTMLInputElement).checked;
    else if (field.value.trim()) this.opened(field.value);
    else this.#importing.sheet = undefined;
  }

  protected override opened(text: string): void {
    if (!this.#importing) return;
    // No earlier preview is left to accept if this text is refused.
    this.#importing.sheet = undefined;
    this.#importing.sheet = readSheet(this.table, text);
  }

  async #beginImport(): Promise<void> {
    this.#importing = { replaces: false };
    await this.render();
    this.find("textarea")?.focus();
  }

  async #add(): Promise<void> {
    const rows = this.#rows;
    this.#draft = [...rows, { ...Object.fromEntries(this.#columns.map((column) => [column, ""])), name: "" }];
    this.#found?.add(rows.length);
    await this.render();
    this.find(`[data-row="${rows.length}"]`)?.focus();
  }

  async #save(rows: Cells[]): Promise<void> {
    [this.#draft, this.#importing] = [rows, undefined];
    await this.render();
    this.find("[aria-invalid=true]")?.focus();
    await storeTable(this.table, this.#entries(rows));
    if (this.#draft === rows) this.#rearrange(undefined);
    this.status = { text: this.#say("saved") };
  }
}

function show<Entry>(table: Table<Entry>, menu: string, icon: string, width: number): Promise<unknown> {
  const window = { title: `BLOW.house.menuName.${menu}`, icon: `fa-solid ${icon}` };
  return showWindow(`blow-${table.key}`, ({ id }) => new TableWindow(table, { id, window, position: { width } }));
}

export const showWeapons = (): Promise<unknown> => show(weaponTable, "weaponTable", "fa-table-list", 640);
export const showSpells = (): Promise<unknown> => show(spellTable, "spellTable", "fa-book", 860);
