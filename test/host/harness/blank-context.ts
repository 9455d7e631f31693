const nothing = (): void => {};

/** A 2D context that draws nothing. It measures each letter as 0.55 of the font's size, so PIXI's texts have a size. */
export function blankContext(this: HTMLCanvasElement, kind: string): object | null {
  if (kind !== "2d") return null;
  const context = {
    canvas: this,
    font: "10px sans-serif",
    measureText: (text: string) => ({ width: text.length * 0.55 * Number(/([\d.]+)px/.exec(context.font)?.[1]) }),
    // Blank pixels: PIXI finds a font's height by looking for the first and last rows that are not red.
    getImageData: (_x: number, _y: number, width: number, height: number) => ({
      data: new Uint8ClampedArray(width * height * 4),
    }),
  };
  const drawing = ["clearRect", "drawImage", "fillRect", "fillText", "strokeText", "save", "restore", "scale"];
  return Object.assign(context, Object.fromEntries(drawing.map((method) => [method, nothing])));
}
