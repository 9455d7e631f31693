// A table of weapons or spells as a spreadsheet holds it. Nothing here needs Foundry.
import Papa from "papaparse";
import { capital, fold, LIMITS, quoted, refuse, refuseSize, tidy, type Refusal } from "../../engine/index.ts";
import { keyIn, merged, readRows, type Cells, type Table } from "./table-rows.ts";

type Headed = Pick<Table<unknown>, "headings" | "needed">;

const columnsOf = ({ headings }: Headed, header: string[]): (string | undefined)[] =>
  header.map((heading) =>
    Object.keys(headings).find((column) => headings[column]!.test(fold(heading).replace(/[^\p{L}]/gu, ""))),
  );

const isHeader = (table: Headed, cells: string[]): boolean =>
  ["name", table.needed].every((column) => columnsOf(table, cells).includes(column));

/** What a spreadsheet would take for a formula, a number, a date or a truth value. An apostrophe keeps it text. */
const NOT_TEXT =
  /^(['=+\-@＝＋－＠#(.$\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*[ -]\d+$)/i;
const escaped = (name: string): string => (NOT_TEXT.test(name) ? `'${name}` : name);
const unescaped = (cell: string): string => (cell[0] === "'" && NOT_TEXT.test(cell.slice(1)) ? cell.slice(1) : cell);

/** A cell in scientific format is saved as "1.25E+00". */
const plain = (cell: string): string =>
  /^\d([.,]\d+)?e[+-]\d+$/i.test(cell) ? String(Number(cell.replace(",", "."))) : cell;

/** Round a table that was copied from a chat or a web page. */
const FENCE = /^```\w*$/gm;

const TOTAL = /^((sub|grand )?totals?|sum|average):?$/i;

/** The columns that hold any text that people like. */
const TEXTS = ["name", "caster"];

export function writeSheet<Entry>(table: Table<Entry>, entries: readonly Entry[]): string {
  const columns = Object.keys(table.headings);
  const rows = entries
    .map(table.exported ?? table.cellsOf)
    .map((cells) => columns.map((column) => (TEXTS.includes(column) ? escaped(cells[column]!) : cells[column])));
  // Quoted, so that a spreadsheet that splits at semicolons starts no new cell inside a name.
  const quotes = (value: unknown): boolean => String(value).includes(";");
  return `\ufeff${Papa.unparse([columns.map(capital), ...rows], { quotes })}\r\n`;
}

export interface Problem {
  /** As a spreadsheet numbers it. */
  row: number;
  name: string;
  column?: string;
  refusal: Refusal;
}

export interface Sheet<Entry> {
  entries: Entry[];
  problems: Problem[];
  /** The columns that it has, and the headings that mean nothing here. */
  columns: string[];
  ignored: string[];
}

/** The delimiter is whichever one makes a header. Counting them would be misled by a title, or by decimal commas. */
function split(
  table: Headed,
  text: string,
): { rows: string[][]; top: number; unclosed: Set<number | undefined>; delimiter: string } {
  for (const delimiter of ["\t", ";", ",", "|"]) {
    // Typed tables have a space before a quoted cell.
    const snug = text.replace(new RegExp(`(^|[${delimiter}]) {0,9}((?:"[^"]*")+)`, "gm"), "$1$2");
    const { data, errors } = Papa.parse<string[]>(snug, { delimiter, newline: "\n" });
    const rows = data.map((cells) => cells.map(tidy));
    const top = rows.findIndex((cells) => isHeader(table, cells));
    if (top >= 0) return { rows, top, delimiter, unclosed: new Set(errors.map(({ row }) => row)) };
  }
  refuse("noHeader", { heading: capital(table.needed) });
}

/** Reads pasted or imported text. Throws a refusal if it is no table at all. */
export function readSheet<Entry>(table: Table<Entry>, text: string): Sheet<Entry> {
  refuseSize(text.length, LIMITS.listBytes);
  if (!tidy(text)) refuse("emptyFile");
  if (text.startsWith("PK\x03\x04") || text.startsWith("ÐÏ\x11à")) refuse("workbook");
  const { rows, top, unclosed, delimiter } = split(table, text.replace(/\r\n?/g, "\n").replace(FENCE, ""));
  const header = rows[top]!;
  const columns = columnsOf(table, header);
  const twice = columns.findIndex((column, i) => column && columns.indexOf(column) < i);
  if (twice >= 0) refuse("twoColumns", { first: header[columns.indexOf(columns[twice])]!, second: header[twice]! });

  const body = rows
    .map((cells, index) => ({ cells, index }))
    .filter(({ cells, index }) => index > top && cells.some(Boolean) && !isHeader(table, cells));
  if (body.length === 0) refuse("noRows");
  if (body.length > LIMITS.weapons) refuse("tooMany", { count: body.length, most: LIMITS.weapons });
  const width = Math.max(header.length, Math.min(...body.map(({ cells }) => cells.length)));

  const problems: Problem[] = [];
  const whole = body.flatMap(({ cells, index }) => {
    const cell = (column: string): string => cells[columns.indexOf(column)] ?? "";
    const entry = Object.fromEntries(
      Object.keys(table.headings).map((column) => [column, (TEXTS.includes(column) ? unescaped : plain)(cell(column))]),
    ) as Cells;
    // An unquoted decimal comma pushes the cells along, and the one that falls off the end may be empty.
    const spills = cells.slice(header.length).some(Boolean) || (delimiter === "," && cells.length > width);
    const code =
      (unclosed.has(index) && "unclosedQuote") || (spills && "extraCells") || (TOTAL.test(entry.name) && "totalRow");
    if (code) problems.push({ row: index + 1, name: quoted(entry.name), refusal: { code } });
    return code ? [] : { entry, row: index + 1 };
  });
  const { entries, faults } = readRows(
    table,
    whole.map(({ entry }) => entry),
  );
  for (const [i, fault] of faults) problems.push({ row: whole[i]!.row, name: quoted(whole[i]!.entry.name), ...fault });
  return {
    entries,
    problems: problems.sort((a, b) => a.row - b.row),
    columns: Object.keys(table.headings).filter((column) => columns.includes(column)),
    ignored: header.filter((heading, i) => heading && !columns[i]),
  };
}

/** The rows after an import. One that `replaces` them removes those that it does not name, in a good row or a bad one. */
export function imported<Entry>(
  table: Table<Entry>,
  before: readonly Cells[],
  { entries, columns, problems }: Sheet<Entry>,
  replaces: boolean,
): Cells[] {
  const rows = merged(table, before, entries, columns);
  const known = readRows(table, before).entries;
  const keyOf = keyIn(table, columns);
  const given = new Set(entries.map(table.cellsOf).map(keyOf));
  // A bad row's other cells cannot be trusted, so it keeps every row of its name.
  const nameKey = keyIn(table, []);
  const kept = new Set(
    problems.map(({ name }) => {
      const entry = table.find({ name }, known);
      return nameKey(entry ? table.cellsOf(entry) : { name });
    }),
  );
  return replaces ? rows.filter((row) => given.has(keyOf(row)) || kept.has(nameKey(row))) : rows;
}
