// Our one PIXI container on the map. Sizes are shares of a grid space, so that they suit any scene.
import { COLOURS, INK, type Tone } from "./marks.ts";
import { Tags, type PlacedTag } from "./tags.ts";

/** Where a token is drawn, in scene pixels. */
export interface Spot {
  x: number;
  y: number;
  radius: number;
}

export interface Picture {
  /** Pixels in a grid space. */
  space: number;
  lines: { from: Spot; to: Spot; tone: Tone }[];
  rings: { at: Spot; done: number }[];
  lit: Spot[];
  tags: PlacedTag[];
}

const ABOVE_TOKENS = 300;
const TOP = -Math.PI / 2;

/** Strokes a path over a dark edge, so that it shows on any ground. */
function stroke(graphics: PIXI.Graphics, width: number, colour: number, path: () => void): void {
  graphics.lineStyle(width * 1.8, INK, 0.7);
  path();
  graphics.lineStyle(width, colour);
  path();
}

function drawArrow(graphics: PIXI.Graphics, { from, to, tone }: Picture["lines"][number], space: number): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) return;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  // It keeps to its own right, so that two who aim at each other have a line each.
  const point = (along: number, aside = 0): [number, number] => [
    from.x + dx * along - dy * (aside + 0.1 * space),
    from.y + dy * along + dx * (aside + 0.1 * space),
  ];
  // Between neighbours it has to reach into both.
  const [start, tip] = [Math.min(from.radius, length * 0.3), Math.max(length - to.radius, length * 0.7)];
  const head = 0.22 * space;
  stroke(graphics, (tone === "now" ? 0.06 : 0.04) * space, COLOURS[tone], () =>
    graphics.moveTo(...point(start)).lineTo(...point(tip - head)),
  );
  graphics.lineStyle(0.015 * space, INK, 0.7).beginFill(COLOURS[tone]);
  graphics.drawPolygon([...point(tip), ...point(tip - head, head / 2), ...point(tip - head, -head / 2)]).endFill();
}

function drawRing(
  graphics: PIXI.Graphics,
  { at: { x, y, radius }, done }: Picture["rings"][number],
  space: number,
): void {
  const [width, ringRadius] = [0.09 * space, radius - 0.04 * space];
  graphics.lineStyle(width * 1.5, INK, 0.7).drawCircle(x, y, ringRadius);
  graphics.lineStyle(width, COLOURS.magic, 0.3).drawCircle(x, y, ringRadius);
  graphics.lineStyle(width, COLOURS.magic).moveTo(x, y - ringRadius);
  if (done > 0) graphics.arc(x, y, ringRadius, TOP, TOP + 2 * Math.PI * done);
}

/** Foundry destroys it with the scene. */
export class Drawing {
  readonly #root = canvas!.interface!.addChild(new PIXI.Container());
  readonly #graphics = this.#root.addChild(new PIXI.Graphics());
  readonly #tags = new Tags(this.#root);
  #drawn = "";

  constructor() {
    Object.assign(this.#root, { name: "blow-by-blow", eventMode: "none", zIndex: ABOVE_TOKENS });
  }

  show({ tags, ...shapes }: Picture): void {
    this.#showShapes(shapes);
    this.#tags.show(tags, shapes.space);
  }

  #showShapes(shapes: Omit<Picture, "tags">): void {
    const text = JSON.stringify(shapes);
    if (text === this.#drawn) return;
    this.#drawn = text;
    const { space, lit, rings, lines } = shapes;
    const graphics = this.#graphics.clear();
    for (const { x, y, radius } of lit)
      stroke(graphics, 0.07 * space, COLOURS.plain, () => graphics.drawCircle(x, y, radius - 0.05 * space));
    for (const ring of rings) drawRing(graphics, ring, space);
    for (const line of lines) drawArrow(graphics, line, space);
  }
}
