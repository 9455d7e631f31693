/** The width in pixels of a name (13 px, bold) or a detail (12 px), as `styles/chart.css` sets them. */
export type Measure = (text: string, style: "name" | "detail") => number;

const FONTS = { name: "600 13px", detail: "400 12px" };

/** Measures on a canvas, which costs the page no layout. */
export function measureIn(element: Element): Measure {
  const page = element.ownerDocument;
  const family = page.defaultView!.getComputedStyle(element).fontFamily;
  const canvas = page.createElement("canvas").getContext("2d")!;
  return (text, style) => {
    canvas.font = `${FONTS[style]} ${family}`;
    return Math.ceil(canvas.measureText(text).width) + 1;
  };
}
