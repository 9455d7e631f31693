import { expect, it } from "vitest";
import { withMove } from "../../src/ui/map/movement.ts";

/** The feet used after going from square to square, five feet each. A third item is the method. */
function used(...squares) {
  const place = ([x, y]) => ({ x: 100 * x, y: 100 * y, elevation: 0 });
  const way = squares.slice(1).reduce((way, to, i) => {
    const from = squares[i];
    const feet = to[2] ? 0 : 5 * Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    return withMove(way, feet, { method: to[2] ?? "dragging", origin: place(from), destination: place(to) });
  }, []);
  return way.at(-1)?.after ?? 0;
}

// prettier-ignore
it.each([
  ["adds moves up", [[0, 0], [4, 0], [4, 1]], 25],
  ["drops one that is dragged back", [[0, 0], [4, 0], [0, 0], [0, 5]], 25],
  ["drops part of one", [[0, 0], [4, 4], [3, 3]], 15],
  ["drops several", [[0, 0], [2, 0], [2, 2], [4, 2], [2, 0]], 10],
  ["counts a way back that is another way", [[0, 0], [4, 0], [1, 1]], 35],
  ["drops one that is undone", [[0, 0], [2, 0], [2, 2], [2, 0, "undo"]], 10],
  ["starts again from an undo of an earlier stop's move", [[0, 0], [2, 0], [9, 9, "undo"], [9, 8]], 5],
])("the feet used: %s", (_what, squares, feet) => expect(used(...squares)).toBe(feet));
