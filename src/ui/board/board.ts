// The whole board, in parts: for the window, and for paper.
import { capital, storedTime, timeFigure, writtenTime } from "../../engine/index.ts";
import { own, range } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import { markupOf, PAPER, part, type Drawing, type Sheet } from "../round/index.ts";
import { template, type ListItem } from "../shared/index.ts";
import { blankColumns, columnsOf, MOST_WIDE_COLUMNS, type Column } from "./columns.ts";
import { headingHtml, sidesPart } from "./headings.ts";
import { columnHtml } from "./marks.ts";
import { rowsOf, type Rows } from "./rows.ts";

export interface Board {
  /** The sizes of its grid, as CSS variables. */
  style: string;
  narrow: boolean;
  head: ListItem[];
  body: ListItem[];
}

type RowContext =
  | { time: string; figure: string; pass?: string; named: boolean; sides?: string; isNow: boolean; past: boolean }
  | { carry: true };

const ROW = template<RowContext & { row: number }>("board/row");
const ON_PAPER = template<Record<"style" | "head" | "body", string>>("board/paper");

function rowParts({ page, now, timeline }: Drawing, rows: Rows): ListItem[] {
  const nowRow = now && rows.of(now);
  const over = page.number !== timeline.view.page.number;
  const parts = rows.times.map((said, i): ListItem => {
    const row = i + 1;
    const [isNow, past] = [row === nowRow, over || row < (nowRow ?? 0)];
    const time = writtenTime(said);
    const opensPass = said.pass !== undefined && said.pass !== rows.times[i - 1]?.pass;
    const pass = opensPass ? say("BLOW.board.pass", { pass: said.pass! }) : undefined;
    const { named } = said;
    const figure = named ? capital(say(named.name)) : timeFigure(said.time, page.rules);
    const sides = named?.sides.map((side) => words.side(side)).join(", ");
    const context = { row, time, figure, pass, named: !!named, sides, isNow, past };
    return part(`row ${time}`, Object.values(context), () => ROW(context));
  });
  const row = parts.length + 1;
  const carry = part("carry", [row], () => ROW({ row, carry: true }));
  return rows.carries ? [...parts, carry] : parts;
}

export function boardOf(drawing: Drawing, columns = columnsOf(drawing), blank = false): Board {
  const { page, timeline, portraitVersion, ruling } = drawing;
  const { creatures, sides, page: current } = timeline.view;
  const rows = rowsOf(page);
  const narrow = columns.length > MOST_WIDE_COLUMNS;
  const commonInputs = [narrow, timeline.view.phase, page.number, page.rules, current.number, creatures, sides];
  const placed = (column: Column, i: number) => ({
    column: i + 2,
    opens: i > 0 && columns[i - 1]!.side?.id !== column.side?.id,
  });
  return {
    style: `--columns: ${Math.max(1, columns.length)}; --rows: ${rows.times.length + Number(rows.carries)}`,
    narrow,
    head: [
      sidesPart(drawing, columns, blank),
      ...columns.map((column, i) =>
        part(
          column.key,
          [
            ...commonInputs,
            i,
            portraitVersion,
            page.dice,
            own(page.declared, column.creature?.id ?? ""),
            ...column.events,
          ],
          () => headingHtml(drawing, column, placed(column, i), narrow),
        ),
      ),
    ],
    body: [
      ...rowParts(drawing, rows),
      ...columns.map((column, i) =>
        part(
          column.key,
          [...commonInputs, i, ruling, rows.key, JSON.stringify(column.conditions), ...column.events],
          () => columnHtml(drawing, rows, column, placed(column, i)),
        ),
      ),
    ],
  };
}

const [TIMES_WIDTH, COLUMN_WIDTH, BORDERS] = [56, 97, 4];

/** The width at which so many columns are not squeezed. */
export const widthFor = (columns: number): number => TIMES_WIDTH + columns * COLUMN_WIDTH + BORDERS;

/** A blank round in passes has a page for each of this many. */
const BLANK_PASSES = 3;

/** The board on paper. A wide one is cut into sheets of a few columns, so that it stays large enough to read. */
export function boardSheets(drawing: Drawing, blank: boolean): Sheet[] {
  const columns = blank ? blankColumns() : columnsOf(drawing);
  const { clock } = drawing.page.rules;
  // An open clock's counts run past its length, and a blank page is for any round.
  const length = drawing.page.number === 0 || !clock.open || clock.down ? clock.length : 2 * clock.length;
  const offsetOf = (pass: number): number =>
    clock.passes ? Number(storedTime(clock, { time: String(length + 1), pass })) : 0;
  const blanks = range(clock.passes ? BLANK_PASSES : 1, 1).map((pass) => ({
    ...drawing.page,
    length,
    offset: offsetOf(pass),
  }));
  const sheets = Math.max(1, Math.ceil(columns.length / MOST_WIDE_COLUMNS));
  const size = Math.ceil(columns.length / sheets);
  const parts = (blank ? blanks : [drawing.page]).flatMap((page) => range(sheets).map((i) => ({ page, i })));
  return parts.map(({ page, i }) => {
    const own = columns.slice(i * size, (i + 1) * size);
    const events = own.flatMap((column) => column.events);
    const { style, head, body } = boardOf({ ...drawing, page: { ...page, events } }, own, blank);
    const html = ON_PAPER({ style, head: markupOf(head), body: markupOf(body) });
    return [false, true].map((upright) => ({
      html,
      upright,
      width: Math.max(widthFor(size), upright ? PAPER.short : PAPER.long),
    }));
  });
}
