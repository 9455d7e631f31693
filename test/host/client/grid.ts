import { CONSTANTS, GRID_DIAGONALS } from "../common/constants.ts";
import { game } from "./runtime.ts";
import { strictClass, unmodelled } from "./strict.ts";

export interface Point {
  x: number;
  y: number;
  elevation?: number;
}

/** A grid space, by row, column and height. */
export interface Offset {
  i: number;
  j: number;
  k?: number;
}

export interface GridData {
  type: number;
  size: number;
  distance: number;
  units: string;
}

export interface Totals {
  distance: number;
  cost: number;
  spaces: number;
  diagonals: number;
  euclidean: number;
}

export interface Measurement extends Totals {
  segments: Totals[];
  /** The totals up to each point. */
  waypoints: Totals[];
}

type Place = Point | Offset;
/** The cost of one step between neighbouring spaces, or of a whole segment where there is no grid. */
type Cost = (from: Offset, to: Offset, distance: number) => number;

const { GRIDLESS, SQUARE } = CONSTANTS.GRID_TYPES;
const { EXACT, APPROXIMATE, RECTILINEAR, ALTERNATING_1, ALTERNATING_2, ILLEGAL } = GRID_DIAGONALS;
const NOTHING: Totals = { distance: 0, cost: 0, spaces: 0, diagonals: 0, euclidean: 0 };

/** How many spaces a step counts as, given how many axes it crosses and how many diagonals came before it. */
function stepLength(rule: number, axes: number, diagonalsBefore: number): number {
  if (axes === 1) return 1;
  const lengths: Record<number, number> = {
    [EXACT]: Math.sqrt(axes),
    [APPROXIMATE]: axes === 2 ? 1.5 : 1.75,
    [RECTILINEAR]: axes,
    [ALTERNATING_1]: diagonalsBefore % 2 ? 2 : 1,
    [ALTERNATING_2]: diagonalsBefore % 2 ? 1 : 2,
    [ILLEGAL]: Infinity,
  };
  return lengths[rule] ?? 1;
}

/** A square grid, or none. Hexagons are not modelled. */
export class Grid {
  readonly type: number;
  readonly size: number;
  readonly distance: number;
  readonly units: string;

  constructor({ type, size, distance, units }: GridData) {
    if (type !== SQUARE && type !== GRIDLESS) unmodelled("A hexagonal grid");
    [this.type, this.size, this.distance, this.units] = [type, size, distance, units];
  }

  get sizeX(): number {
    return this.size;
  }
  get sizeY(): number {
    return this.size;
  }
  get isGridless(): boolean {
    return this.type === GRIDLESS;
  }
  get isSquare(): boolean {
    return this.type === SQUARE;
  }
  get isHexagonal(): boolean {
    return false;
  }
  get diagonals(): number {
    return game.settings.get("core", "gridDiagonals") as number;
  }

  /** Without a grid, each pixel is a space. */
  get #space(): number {
    return this.isGridless ? 1 : this.size;
  }
  get #unitsPerSpace(): number {
    return (this.#space / this.size) * this.distance;
  }

  getOffset(place: Place): Offset {
    if ("i" in place) return { ...place };
    const flat = { i: Math.floor(place.y / this.#space), j: Math.floor(place.x / this.#space) };
    return place.elevation === undefined ? flat : { ...flat, k: Math.floor(place.elevation / this.#unitsPerSpace) };
  }

  getTopLeftPoint(place: Place): Point {
    return this.#pointIn(place, 0);
  }

  getCenterPoint(place: Place): Point {
    return this.#pointIn(place, this.isGridless ? 0 : 0.5);
  }

  #pointIn(place: Place, part: number): Point {
    const { i, j, k } = this.getOffset(place);
    const flat = { x: (j + part) * this.#space, y: (i + part) * this.#space };
    return k === undefined ? flat : { ...flat, elevation: (k + part) * this.#unitsPerSpace };
  }

  measurePath(places: Place[], { cost = (_from, _to, distance) => distance }: { cost?: Cost } = {}): Measurement {
    const totals = { ...NOTHING };
    const waypoints = places.slice(0, 1).map(() => ({ ...totals }));
    const segments = places.slice(1).map((to, index) => {
      const segment = this.#measure(places[index] as Place, to, cost, totals.diagonals);
      for (const key of Object.keys(totals) as (keyof Totals)[]) totals[key] += segment[key];
      waypoints.push({ ...totals });
      return segment;
    });
    return { ...totals, segments, waypoints };
  }

  #measure(from: Place, to: Place, cost: Cost, diagonalsBefore: number): Totals {
    const [a, b] = [from, to].map((place) => ("i" in place ? this.getCenterPoint(place) : place)) as [Point, Point];
    const across = (Math.hypot(b.x - a.x, b.y - a.y) / this.size) * this.distance;
    const euclidean = Math.hypot(across, (b.elevation ?? 0) - (a.elevation ?? 0));
    let at = { k: 0, ...this.getOffset(from) };
    const end = { k: 0, ...this.getOffset(to) };
    if (this.isGridless) return { ...NOTHING, euclidean, distance: euclidean, cost: cost(at, end, euclidean) };

    const totals = { ...NOTHING, euclidean };
    const rule = this.diagonals;
    for (;;) {
      const [i, j, k] = [Math.sign(end.i - at.i), Math.sign(end.j - at.j), Math.sign(end.k - at.k)];
      const axes = [i, j, k].filter(Boolean).length;
      if (!axes) return totals;
      const next = { i: at.i + i, j: at.j + j, k: at.k + k };
      const distance = stepLength(rule, axes, diagonalsBefore + totals.diagonals) * this.distance;
      totals.distance += distance;
      totals.cost += cost(at, next, distance);
      totals.spaces++;
      if (axes > 1) totals.diagonals++;
      at = next;
    }
  }
}
strictClass(Grid);
