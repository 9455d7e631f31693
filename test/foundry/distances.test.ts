// The host has no hexagons, so here is as much of a grid of them as measuring needs.
import { expect, it } from "vitest";
import { feetBetween } from "../../src/foundry/common/distances.ts";

const ROW = 50 * Math.sqrt(3);
const grid = {
  size: 100,
  distance: 5,
  units: "ft",
  isGridless: false,
  getCenterPoint: ({ i, j }) => ({ x: 100 * j + 50 * (i % 2), y: ROW * i }),
  measurePath([a, b]) {
    const [rows, across] = [Math.round(Math.abs(a.y - b.y) / ROW), Math.abs(a.x - b.x) / 100];
    return { distance: 5 * (rows + Math.max(0, across - rows / 2)) };
  },
};
const scene = { grid };
const covering = (spaces, elevation = 0) => ({
  token: { parent: scene, elevation, getOccupiedGridSpaceOffsets: () => spaces.map(([i, j]) => ({ i, j })) },
});

it("on hexagons, a large token is as near as the nearest one that it covers", () => {
  const ogre = covering([
    [2, 2],
    [2, 3],
    [3, 2],
  ]);
  const from = (space, elevation?) => feetBetween(covering([space], elevation), ogre);
  expect([from([3, 1]), from([3, 3]), from([4, 2]), from([4, 1]), from([2, 6]), from([2, 6], 20)]).toEqual([
    5, 5, 5, 10, 15, 25,
  ]);
});
