// Where everything on the chart stands. Nothing here knows of the page, or of words.
import { approx, exact, type Time } from "../../engine/index.ts";

/** The numbers of blows that every chart shows. */
const PRINTED_NUMBERS = { least: 2, most: 20 };

/** For each time after the Initiative, the numbers of blows that fall on it, lowest first. */
export function numbersByTime(seconds: number, inPlay: Iterable<number> = []): Map<Time, number[]> {
  const numbers = new Set(inPlay);
  for (let number = PRINTED_NUMBERS.least; number <= PRINTED_NUMBERS.most; number++) numbers.add(number);
  const clusters = new Map<Time, number[]>();
  for (const number of [...numbers].sort((a, b) => a - b)) {
    for (let k = 1; k < number; k++) {
      const time = exact(`${seconds * k}/${number}`);
      clusters.set(time, [...(clusters.get(time) ?? []), number]);
    }
  }
  return new Map([...clusters].sort(([a], [b]) => approx(a) - approx(b)));
}

/** All that stands at one time, in the order in which it is read. `x` is that time's exact place in its row. */
export interface Cluster<T> {
  x: number;
  items: readonly (T & { width: number })[];
}

export interface RowLayout<T> {
  lanes: number;
  boxes: (T & { left: number; width: number; lane: number })[];
  /** One for each cluster, under the last of its lanes. */
  ticks: { x: number; lane: number }[];
}

/** Between the items of a cluster, and between one cluster and the next. */
const GAPS = { item: 4, cluster: 12 };

/** A crowded cluster wraps at the right edge so as to stay at its tick, but into lines no narrower than this. */
const NARROWEST = 240;

function linesOf<T>(
  { items }: Cluster<T>,
  wrap: number,
  freeWidth: number,
): { items: (T & { width: number })[]; width: number }[] {
  const lines: ReturnType<typeof linesOf<T>> = [];
  for (const item of items) {
    const width = Math.min(item.width, freeWidth);
    const line = lines.at(-1);
    if (line && line.width + GAPS.item + width <= wrap) {
      line.items.push({ ...item, width });
      line.width += GAPS.item + width;
    } else lines.push({ items: [{ ...item, width }], width });
  }
  return lines;
}

/**
 * Lays out a row's clusters, given from left to right. A cluster starts at its tick, unless that would take it past the right
 * edge. It is never pushed aside by another: it takes a lower lane instead, and the row grows.
 */
export function layRow<T>(clusters: readonly Cluster<T>[], freeWidth: number): RowLayout<T> {
  const layout: RowLayout<T> = { lanes: 1, boxes: [], ticks: [] };
  /** How far each lane is taken. */
  const ends: number[] = [];
  for (const cluster of clusters) {
    const lines = linesOf(cluster, Math.min(freeWidth, Math.max(NARROWEST, freeWidth - cluster.x)), freeWidth);
    if (!lines.length) continue;
    const width = Math.max(...lines.map((line) => line.width));
    const start = Math.min(cluster.x, freeWidth - width);
    let first = 0;
    while (lines.some((_, i) => (ends[first + i] ?? 0) > start)) first++;
    lines.forEach((line, i) => {
      let left = start;
      for (const item of line.items) {
        layout.boxes.push({ ...item, left, lane: first + i });
        left += item.width + GAPS.item;
      }
      ends[first + i] = start + width + GAPS.cluster;
    });
    layout.ticks.push({ x: cluster.x, lane: first + lines.length - 1 });
  }
  return { ...layout, lanes: Math.max(1, ends.length) };
}
