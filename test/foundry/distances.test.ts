// The host has no hexagons, so here is as much of a grid of them as measuring needs.
import { expect, it } from "vitest";
import { feetBetween } from "../../src/foundry/common/distances.ts";
import { Chance } from "../engine/random-commands.ts";

const ROW = 50 * Math.sqrt(3);
const grid = {
  size: 100,
  distance: 5,
  units: "ft",
  isGridless: false,
  isHexagonal: true,
  getCenterPoint: ({ i, j }) => ({ x: 100 * j + 50 * (i % 2), y: ROW * i }),
  /** A step may go up as it goes across. */
  measurePath([a, b]) {
    const [rows, across] = [Math.round(Math.abs(a.y - b.y) / ROW), Math.abs(a.x - b.x) / 100];
    const flat = 5 * (rows + Math.max(0, across - rows / 2));
    return { distance: Math.max(flat, Math.abs(a.elevation - b.elevation) || 0) };
  },
};
const scene = { grid };
const covering = (spaces, source = {}) => ({
  token: {
    parent: scene,
    _source: { elevation: 0, width: 1, height: 1, ...source },
    getOccupiedGridSpaceOffsets: () => spaces.map(([i, j]) => ({ i, j })),
  },
});
const LARGE = [
  [2, 2],
  [2, 3],
  [3, 2],
];

it("on hexagons, a large token is as near as the nearest one that it covers", () => {
  const from = (space) => feetBetween(covering([space]), covering(LARGE));
  expect([from([3, 1]), from([3, 3]), from([4, 2]), from([4, 1]), from([2, 6])]).toEqual([5, 5, 5, 10, 15]);
});

it("a token is as tall as it is wide, unless it has a depth", () => {
  const from = (elevation, depth?) =>
    feetBetween(covering([[3, 1]], { elevation }), covering(LARGE, { width: 2, height: 2, ...depth }));
  expect([from(10), from(20), from(20, { depth: 4 }), from(20, { depth: 0.5 }), from(-10)]).toEqual([5, 15, 5, 20, 10]);
});

it("any two tokens are as far apart as the fewest steps between their hexagons, either way", () => {
  const chance = new Chance(1);
  const spaces = () => Array.from({ length: 7 }, () => [chance.whole(0, 3), chance.whole(0, 3)]);
  for (let i = 0; i < 300; i++) {
    const [down, across] = [chance.whole(0, 20), chance.whole(0, 20)];
    const [ones, others] = [spaces(), spaces().map(([i, j]) => [i + down, j + across])];
    const steps = (a, b) => grid.measurePath([a, b].map(([i, j]) => grid.getCenterPoint({ i, j }))).distance;
    const least = Math.min(...ones.flatMap((a) => others.map((b) => steps(a, b))));
    const [one, other] = [covering(ones), covering(others)];
    expect([feetBetween(one, other), feetBetween(other, one)]).toEqual([least, least]);
  }
});
