import { LIMITS, refuse, WEAPONS, type Weapon } from "../../engine/index.ts";
import { deepEqual } from "../../util/index.ts";
import { isUnreadable, say, words } from "../../foundry/index.ts";
import { FormWindow, showWindow, template, type Field, type Optional, type Status } from "../shared/index.ts";
import { setAside, storeWeapons, weaponsInUse } from "./stored-lists.ts";
import { cellsOf, COLUMNS, keyOf, readRows, type Cells, type Column } from "./weapon-rows.ts";
import { imported, readSheet, writeSheet, type Problem, type Sheet } from "./weapon-sheet.ts";

const BUILT_IN = new Map(WEAPONS.map((weapon) => [keyOf(weapon), cellsOf(weapon)]));

const heading = (column: Column): string => say(`BLOW.house.column.${column}`);

function tableOf(rows: Cells[]): Weapon[] {
  const { weapons, faults } = readRows(rows);
  if (faults.size) refuse("mendFields");
  if (weapons.length > LIMITS.weapons) refuse("tooMany", { count: weapons.length, most: LIMITS.weapons });
  return weapons;
}

const faultWords = ({ column, refusal }: Pick<Problem, "column" | "refusal">): string =>
  words.refusal({ ...refusal, place: column && heading(column) });

type Cell = { column: Column; value: string; label: string; invalid: boolean };
type Preview = {
  any: boolean;
  count: string;
  ignored: Optional<string>;
  problems: string[];
  rows: { cells: string[]; change: string }[];
};

interface WeaponsContext {
  headings: string[];
  status?: Status;
  unreadable: boolean;
  importing?: { replaces: boolean };
  preview?: Preview;
  changed?: boolean;
  rows?: { index: number; error?: string; remove: string; reset: Optional<string>; cells: Cell[] }[];
}

class WeaponsWindow extends FormWindow<WeaponsContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-house"],
    window: { title: "BLOW.house.menuName.weaponTable", icon: "fa-solid fa-table-list", resizable: true },
    position: { width: 640, height: 680 },
  };

  /** Edits that are not saved. They outlast the window, so a stray Escape loses nothing. */
  static #draft?: Cells[];

  protected readonly template = template<WeaponsContext>("house/weapons");
  /** While the GM is importing. `sheet` is there once something has been read. */
  #importing?: { sheet?: Sheet; replaces: boolean };

  protected override readonly actions = this.reporting({
    add: () => this.#add(),
    remove: ({ button }) => (WeaponsWindow.#draft = this.#rows.toSpliced(Number(button.value), 1)),
    reset: ({ button }) =>
      (WeaponsWindow.#draft = this.#rows.map((row, i) => (i === +button.value && BUILT_IN.get(keyOf(row))) || row)),
    resetAll: () => (WeaponsWindow.#draft = WEAPONS.map(cellsOf)),
    revert: () => (WeaponsWindow.#draft = undefined),
    save: () => this.#save(this.#rows),
    export: () => foundry.utils.saveDataToFile(writeSheet(tableOf(this.#rows)), "text/csv", "weapons.csv"),
    import: () => this.#beginImport(),
    cancel: () => (this.#importing = undefined),
    accept: () => this.#save(this.#imported()),
    setAside: () => setAside("weapons"),
  });

  get #rows(): Cells[] {
    return WeaponsWindow.#draft ?? weaponsInUse().map(cellsOf);
  }

  protected context(): WeaponsContext {
    const common = { headings: COLUMNS.map(heading), status: this.status, unreadable: isUnreadable("weapons") };
    if (this.#importing) return { ...common, importing: this.#importing, preview: this.#preview() };
    const rows = this.#rows;
    const { faults } = readRows(rows);
    return {
      ...common,
      changed: !deepEqual(rows, weaponsInUse().map(cellsOf)),
      rows: rows.map((row, index) => {
        const [fault, usual] = [faults.get(index), BUILT_IN.get(keyOf(row))];
        const name = row.name || say("BLOW.house.newWeapon");
        return {
          index,
          error: fault && faultWords(fault),
          remove: say("BLOW.house.removeWeapon", { name }),
          reset: usual && !deepEqual(usual, row) && say("BLOW.house.resetWeapon", { name }),
          cells: COLUMNS.map((column) => ({
            column,
            value: row[column],
            label: say("BLOW.words.placed", { place: name, cause: heading(column) }),
            invalid: fault?.column === column,
          })),
        };
      }),
    };
  }

  #imported(): Cells[] {
    const { sheet = refuse("noRows"), replaces } = this.#importing ?? {};
    return imported(this.#rows, sheet, !!replaces);
  }

  #preview() {
    const sheet = this.#importing?.sheet;
    if (!sheet) return undefined;
    const before = new Map(this.#rows.map((row) => [keyOf(row), row]));
    const after = new Map(this.#imported().map((row) => [keyOf(row), row]));
    const line = (row: Cells, change: string) => ({
      cells: COLUMNS.map((column) => row[column]),
      change: say(`BLOW.house.change.${change}`),
    });
    const changeTo = (key: string): string =>
      !before.has(key) ? "added" : deepEqual(before.get(key), after.get(key)) ? "same" : "changed";
    return {
      any: sheet.weapons.length > 0,
      count: say("BLOW.house.rowsRead", { read: sheet.weapons.length, bad: sheet.problems.length }),
      ignored: sheet.ignored.length > 0 && say("BLOW.house.ignored", { headings: sheet.ignored.join(", ") }),
      problems: sheet.problems.map(({ row, name, ...fault }) =>
        say(name ? "BLOW.house.badRow" : "BLOW.house.badNamelessRow", { row, name, cause: faultWords(fault) }),
      ),
      rows: [
        ...sheet.weapons.map(keyOf).map((key) => line(after.get(key)!, changeTo(key))),
        ...[...before].flatMap(([key, row]) => (after.has(key) ? [] : line(row, "removed"))),
      ],
    };
  }

  protected edited(field: Field): void {
    if (!this.#importing) {
      const { row, column } = field.dataset;
      WeaponsWindow.#draft = this.#rows.map((cells, i) =>
        i === Number(row) ? { ...cells, [column!]: field.value } : cells,
      );
    } else if (field.name === "replaces") this.#importing.replaces = (field as HTMLInputElement).checked;
    else if (field.value.trim()) this.opened(field.value);
    else this.#importing.sheet = undefined;
  }

  protected override opened(text: string): void {
    if (!this.#importing) return;
    // No earlier preview is left to accept if this text is refused.
    this.#importing.sheet = undefined;
    this.#importing.sheet = readSheet(text);
  }

  async #beginImport(): Promise<void> {
    this.#importing = { replaces: false };
    await this.render();
    this.find("textarea")?.focus();
  }

  async #add(): Promise<void> {
    WeaponsWindow.#draft = [...this.#rows, { name: "", factor: "", feet: "", shots: "" }];
    await this.render();
    this.find(`[data-row="${WeaponsWindow.#draft.length - 1}"]`)?.focus();
  }

  async #save(rows: Cells[]): Promise<void> {
    [WeaponsWindow.#draft, this.#importing] = [rows, undefined];
    await this.render();
    this.find("[aria-invalid=true]")?.focus();
    await storeWeapons(tableOf(rows));
    if (WeaponsWindow.#draft === rows) WeaponsWindow.#draft = undefined;
    this.status = { text: say("BLOW.house.weaponsSaved") };
  }
}

export const show = (): Promise<unknown> => showWindow("blow-weapons", (options) => new WeaponsWindow(options));
