// The weapon table as a spreadsheet holds it. Nothing here needs Foundry.
import Papa from "papaparse";
import {
  findWeapon,
  fold,
  LIMITS,
  quoted,
  refuse,
  refuseSize,
  tidy,
  type Refusal,
  type Weapon,
} from "../../engine/index.ts";
import { COLUMNS, keyOf, merged, readRows, type Cells, type Column } from "./weapon-rows.ts";

const HEADINGS: Record<Column, RegExp> = {
  name: /^(names?|weapons?|weapon(name|type))$/,
  factor: /^((weapon)?(speed)?factor|(weapon)?speed|sf)$/,
  feet: /^((weapon)?(length|reach)(in)?(feet|ft)?|feet|ft)$/,
  shots: /^(shots((per)?round)?|rateoffire|firerate|rof)$/,
};

const columnOf = (heading: string): Column | undefined =>
  COLUMNS.find((column) => HEADINGS[column].test(fold(heading).replace(/[^\p{L}]/gu, "")));

const isHeader = (cells: string[]): boolean =>
  (["name", "factor"] as const).every((column) => cells.map(columnOf).includes(column));

/** What a spreadsheet would take for a formula, a number, a date or a truth value. An apostrophe keeps it text. */
const NOT_TEXT =
  /^(['=+\-@＝＋－＠#(.$\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*[ -]\d+$)/i;
const escaped = (name: string): string => (NOT_TEXT.test(name) ? `'${name}` : name);
const unescaped = (cell: string): string => (cell[0] === "'" && NOT_TEXT.test(cell.slice(1)) ? cell.slice(1) : cell);

/** A cell in scientific format is saved as "1.25E+00". */
const plain = (cell: string): string =>
  /^\d([.,]\d+)?e[+-]\d+$/i.test(cell) ? String(Number(cell.replace(",", "."))) : cell;

const TOTAL = /^((sub|grand )?totals?|sum|average):?$/i;

/** A spreadsheet reads "1/2" as a date, but "0 1/2" as a half. */
function mixed(fraction: string): string {
  const [above = 0, below] = fraction.split("/").map(Number);
  return below ? `${Math.floor(above / below)} ${above % below}/${below}` : fraction;
}

export function writeSheet(table: readonly Weapon[]): string {
  const rows = table.map(({ name, factor, feet, shots = "" }) => [escaped(name), factor, feet, mixed(shots)]);
  // Quoted, so that a spreadsheet that splits at semicolons starts no new cell inside a name.
  const quotes = (value: unknown): boolean => String(value).includes(";");
  return `\ufeff${Papa.unparse([["Name", "Factor", "Feet", "Shots"], ...rows], { quotes })}\r\n`;
}

export interface Problem {
  /** As a spreadsheet numbers it. */
  row: number;
  name: string;
  column?: Column;
  refusal: Refusal;
}

export interface Sheet {
  weapons: Weapon[];
  problems: Problem[];
  /** The columns that it has, and the headings that mean nothing here. */
  columns: Column[];
  ignored: string[];
}

/** The delimiter is whichever one makes a header. Counting them would be misled by a title, or by decimal commas. */
function split(text: string): { rows: string[][]; top: number; unclosed: Set<number | undefined>; delimiter: string } {
  for (const delimiter of ["\t", ";", ",", "|"]) {
    // Typed tables have a space before a quoted cell.
    const snug = text.replace(new RegExp(`(^|[${delimiter}]) {0,9}((?:"[^"]*")+)`, "gm"), "$1$2");
    const { data, errors } = Papa.parse<string[]>(snug, { delimiter, newline: "\n" });
    const rows = data.map((cells) => cells.map(tidy));
    const top = rows.findIndex(isHeader);
    if (top >= 0) return { rows, top, delimiter, unclosed: new Set(errors.map(({ row }) => row)) };
  }
  refuse("noHeader");
}

/** Reads pasted or imported text. Throws a refusal if it is no table at all. */
export function readSheet(text: string): Sheet {
  refuseSize(text.length, LIMITS.listBytes);
  if (!tidy(text)) refuse("emptyFile");
  if (text.startsWith("PK\x03\x04") || text.startsWith("ÐÏ\x11à")) refuse("workbook");
  const { rows, top, unclosed, delimiter } = split(text.replace(/\r\n?/g, "\n"));
  const header = rows[top]!;
  const columns = header.map(columnOf);
  const twice = columns.findIndex((column, i) => column && columns.indexOf(column) < i);
  if (twice >= 0) refuse("twoColumns", { first: header[columns.indexOf(columns[twice])]!, second: header[twice]! });

  const body = rows
    .map((cells, index) => ({ cells, index }))
    .filter(({ cells, index }) => index > top && cells.some(Boolean) && !isHeader(cells));
  if (body.length === 0) refuse("noRows");
  if (body.length > LIMITS.weapons) refuse("tooMany", { count: body.length, most: LIMITS.weapons });
  const width = Math.max(header.length, Math.min(...body.map(({ cells }) => cells.length)));

  const problems: Problem[] = [];
  const whole = body.flatMap(({ cells, index }) => {
    const cell = (column: Column): string => cells[columns.indexOf(column)] ?? "";
    const entry = Object.fromEntries(
      COLUMNS.map((column) => [column, (column === "name" ? unescaped : plain)(cell(column))]),
    ) as Cells;
    // An unquoted decimal comma pushes the cells along, and the one that falls off the end may be empty.
    const spills = cells.slice(header.length).some(Boolean) || (delimiter === "," && cells.length > width);
    const code =
      (unclosed.has(index) && "unclosedQuote") || (spills && "extraCells") || (TOTAL.test(entry.name) && "totalRow");
    if (code) problems.push({ row: index + 1, name: quoted(entry.name), refusal: { code } });
    return code ? [] : { entry, row: index + 1 };
  });
  const { weapons, faults } = readRows(whole.map(({ entry }) => entry));
  for (const [i, fault] of faults) problems.push({ row: whole[i]!.row, name: quoted(whole[i]!.entry.name), ...fault });
  return {
    weapons,
    problems: problems.sort((a, b) => a.row - b.row),
    columns: COLUMNS.filter((column) => columns.includes(column)),
    ignored: header.filter((heading, i) => heading && !columns[i]),
  };
}

/** The table after an import. One that `replaces` it removes the weapons that it does not name, in a good row or a bad one. */
export function imported(table: readonly Cells[], { weapons, columns, problems }: Sheet, replaces: boolean): Cells[] {
  const rows = merged(table, weapons, columns);
  const before = readRows(table).weapons;
  const given = new Set([...weapons, ...problems.map((each) => findWeapon(each.name, before) ?? each)].map(keyOf));
  return replaces ? rows.filter((row) => given.has(keyOf(row))) : rows;
}
