// Printing. The paper joins the page of the window that asked for it, and while it is there nothing else is printed.

const PIXELS_PER_MM = 96 / 25.4;

/** What both A4 and Letter leave inside margins of 10 mm, in pixels. */
export const PAPER = { long: Math.floor(258 * PIXELS_PER_MM), short: Math.floor(189 * PIXELS_PER_MM) };

export interface PaperLayout {
  html: string;
  /** The width that it is drawn for. It is then scaled to the paper. */
  width: number;
  upright: boolean;
}

/** The ways in which one part of a round can be laid out. Whichever comes out largest is printed. */
export type Sheet = readonly PaperLayout[];

/** Words of 12 px then print at over 6 pt. */
const LEAST_SCALE = 0.7;

/** The first and last of the grid's rows that a page shows. */
type Rows = [first: number, last: number];

/** All that stands in the rows of the board or the chart says in its own style which. */
function inRows(face: HTMLElement): { element: HTMLElement; rows: Rows }[] {
  return [...face.querySelectorAll<HTMLElement>('[style*="grid-row"]')].map((element) => {
    const first = Number(element.style.gridRowStart);
    return { element, rows: [first, Number(element.style.gridRowEnd) - 1 || first] };
  });
}

/** Draws a layout, or some of its rows, on a page of its own, and gives the scale at which it fits. */
function lay(
  page: Document,
  { html, width, upright }: PaperLayout,
  only?: Rows,
): { paper: HTMLElement; scale: number } {
  const [across, down] = upright ? [PAPER.short, PAPER.long] : [PAPER.long, PAPER.short];
  const paper = Object.assign(page.createElement("div"), { className: "blow blow-paper", inert: true });
  const face = Object.assign(page.createElement("div"), { className: "blow-paper-face", innerHTML: html });
  if (only) for (const { element, rows } of inRows(face)) if (rows[1] < only[0] || rows[0] > only[1]) element.remove();
  face.style.width = `${width}px`;
  paper.classList.toggle("is-upright", upright);
  Object.assign(paper.style, { width: `${across}px`, height: `${down}px` });
  page.body.appendChild(paper).append(face);
  const scale = Math.min(across / width, down / face.offsetHeight);
  paper.remove();
  Object.assign(face.style, { width: `${Math.floor(across / scale)}px`, scale: String(scale) });
  // A whole round stretches to fill the page, which leaves room to write in.
  if (!only) face.style.height = `${Math.floor(down / scale)}px`;
  return { paper, scale };
}

/** Halves the rows until each part is large enough to read. */
function split(page: Document, layout: PaperLayout, [first, last]: Rows): HTMLElement[] {
  const { paper, scale } = lay(page, layout, [first, last]);
  if (scale >= LEAST_SCALE || first === last) return [paper];
  const middle = Math.floor((first + last) / 2);
  return [...split(page, layout, [first, middle]), ...split(page, layout, [middle + 1, last])];
}

const widest = ({ width, upright }: PaperLayout): number => Math.min(1, (upright ? PAPER.short : PAPER.long) / width);

function pagesOf(page: Document, sheet: Sheet): HTMLElement[] {
  const layouts = sheet.filter((layout) => widest(layout) >= LEAST_SCALE).sort((a, b) => widest(b) - widest(a));
  let best = lay(page, layouts[0]!);
  for (const layout of layouts.slice(1)) {
    const laid = widest(layout) > best.scale ? lay(page, layout) : best;
    if (laid.scale > best.scale) best = laid;
  }
  if (best.scale >= LEAST_SCALE) return [best.paper];
  const rows = inRows(best.paper).flatMap(({ rows }) => rows);
  return split(page, layouts.at(-1)!, [Math.min(...rows), Math.max(...rows)]);
}

export function print(page: Document, sheets: readonly Sheet[]): void {
  const clear = (): void => page.querySelectorAll(".blow-paper").forEach((paper) => paper.remove());
  clear();
  page.body.append(...sheets.flatMap((sheet) => pagesOf(page, sheet)));
  page.defaultView!.addEventListener("afterprint", clear, { once: true });
  page.defaultView!.print();
}
