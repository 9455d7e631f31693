// The whole board, in parts: for the window, and for paper.
import { own, range } from "../../util/index.ts";
import { timeFigure, writtenTime } from "../../engine/index.ts";
import { say } from "../../foundry/index.ts";
import { markupOf, PAPER, part, type Drawing, type PaperLayout } from "../round/index.ts";
import { template, type ListItem } from "../shared/index.ts";
import { blankColumns, columnsOf, headingHtml, sidesPart, type Column } from "./columns.ts";
import { columnHtml } from "./marks.ts";
import { rowsOf, type Rows } from "./rows.ts";

export interface Board {
  /** The sizes of its grid, as CSS variables. */
  style: string;
  head: ListItem[];
  body: ListItem[];
}

type RowContext = { time: string; figure: string; pass?: string; isNow: boolean; past: boolean } | { carry: true };

const ROW = template<RowContext & { row: number }>("board/row");
const ON_PAPER = template<{ boards: Record<keyof Board, string>[] }>("board/paper");

function rowParts({ page, now, timeline }: Drawing, rows: Rows): ListItem[] {
  const nowRow = now && rows.of(now);
  const over = page.number !== timeline.view.page.number;
  const parts = rows.times.map((said, i): ListItem => {
    const row = i + 1;
    const [isNow, past] = [row === nowRow, over || row < (nowRow ?? 0)];
    const time = writtenTime(said);
    const opensPass = said.pass !== undefined && said.pass !== rows.times[i - 1]?.pass;
    const pass = opensPass ? say("BLOW.board.pass", { pass: said.pass! }) : undefined;
    const context = { row, time, figure: timeFigure(said.time, page.rules), pass, isNow, past };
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
  const shared = [page.number, page.rules, current.number, creatures, sides];
  const placed = (column: Column, i: number) => ({
    column: i + 2,
    opens: i > 0 && columns[i - 1]!.side?.id !== column.side?.id,
  });
  return {
    style: `--columns: ${Math.max(1, columns.length)}; --rows: ${rows.times.length + Number(rows.carries)}`,
    head: [
      sidesPart(drawing, columns, blank),
      ...columns.map((column, i) =>
        part(
          column.key,
          [...shared, i, portraitVersion, page.dice, own(page.declared, column.creature?.id ?? ""), ...column.events],
          () => headingHtml(drawing, column, placed(column, i)),
        ),
      ),
    ],
    body: [
      ...rowParts(drawing, rows),
      ...columns.map((column, i) =>
        part(column.key, [...shared, i, ruling, rows.key, JSON.stringify(column.conditions), ...column.events], () =>
          columnHtml(drawing, rows, column, placed(column, i)),
        ),
      ),
    ],
  };
}

const [TIMES_WIDTH, COLUMN_WIDTH, FEWEST_IN_BAND] = [56, 97, 12];

/** Ways to lay the board on paper. A wide one is cut into bands, one above another, so that it stays large enough to read. */
export function boardLayouts(drawing: Drawing, blank: boolean): PaperLayout[] {
  const columns = blank ? blankColumns() : columnsOf(drawing);
  const { clock } = drawing.page.rules;
  // An open clock's counts run past its length, and a blank page is for any round.
  const length = drawing.page.number === 0 || !clock.open || clock.down ? clock.length : 2 * clock.length;
  const page = blank ? { ...drawing.page, length, offset: 0 } : drawing.page;
  const most = Math.max(1, Math.ceil(columns.length / FEWEST_IN_BAND));
  return [...new Set([1, 2, 3, 4, Math.round(Math.sqrt(most) * 2)].map((bands) => Math.min(bands, most)))].flatMap(
    (bands) => {
      const size = Math.ceil(columns.length / bands);
      const boards = range(bands).map((i) => {
        const band = columns.slice(i * size, (i + 1) * size);
        const events = band.flatMap((column) => column.events);
        const { style, head, body } = boardOf({ ...drawing, page: { ...page, events } }, band, blank);
        return { style, head: markupOf(head), body: markupOf(body) };
      });
      const html = ON_PAPER({ boards });
      const width = TIMES_WIDTH + size * COLUMN_WIDTH;
      return [false, true].map((upright) => ({
        html,
        upright,
        width: Math.max(width, upright ? PAPER.short : PAPER.long),
      }));
    },
  );
}
