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

/** Draws a layout on the paper, and gives the scale at which it fits. */
function lay(paper: HTMLElement, { html, width, upright }: PaperLayout): number {
  const [across, down] = upright ? [PAPER.short, PAPER.long] : [PAPER.long, PAPER.short];
  const face = paper.ownerDocument.createElement("div");
  face.className = "blow-paper-face";
  face.innerHTML = html;
  face.style.width = `${width}px`;
  paper.replaceChildren(face);
  paper.classList.toggle("is-upright", upright);
  Object.assign(paper.style, { width: `${across}px`, height: `${down}px` });
  const scale = Math.min(across / width, down / face.offsetHeight);
  // It stretches to fill the page, which leaves room to write in.
  Object.assign(face.style, {
    width: `${Math.floor(across / scale)}px`,
    height: `${Math.floor(down / scale)}px`,
    scale: String(scale),
  });
  return scale;
}

/** Prints whichever layout comes out largest on one page. */
export function printBest(page: Document, layouts: readonly PaperLayout[]): void {
  page.querySelector(".blow-paper")?.remove();
  const paper = page.createElement("div");
  paper.className = "blow blow-paper";
  paper.inert = true;
  page.body.append(paper);
  const widest = ({ width, upright }: PaperLayout): number => Math.min(1, (upright ? PAPER.short : PAPER.long) / width);
  let best = { layout: layouts[0]!, scale: 0 };
  for (const layout of layouts.toSorted((a, b) => widest(b) - widest(a))) {
    if (widest(layout) <= best.scale) break;
    const scale = lay(paper, layout);
    if (scale > best.scale) best = { layout, scale };
  }
  lay(paper, best.layout);
  page.defaultView!.addEventListener("afterprint", () => paper.remove(), { once: true });
  page.defaultView!.print();
}
