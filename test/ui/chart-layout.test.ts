import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { layRow, numbersByTime } from "../../src/ui/chart/layout.ts";
import { laySpans } from "../../src/ui/shared/lay-spans.ts";

const SEEDED = { seed: 20, numRuns: 200 };

describe("the chart's numbers", () => {
  test("share a spot exactly, lowest first", () => {
    const spots = numbersByTime(20);
    expect(spots.get("10/3")).toEqual([6, 12, 18]);
    expect(spots.get("4")).toEqual([5, 10, 15, 20]);
    expect(spots.get("20/3")).toEqual([3, 6, 9, 12, 15, 18]);
    expect(spots.get("10")).toEqual([2, 4, 6, 8, 10, 12, 14, 16, 18, 20]);
    expect([...spots.keys()].slice(0, 3)).toEqual(["1", "20/19", "10/9"]);
  });

  test.each([12, 20, 30])("each stand once for every blow after the first, in a round of %i s", (seconds) => {
    const all = [...numbersByTime(seconds, [1, 6, 24]).values()].flat();
    for (let number = 1; number <= 25; number++) {
      const blows = number <= 20 || number === 24 ? number - 1 : 0;
      expect(all.filter((each) => each === number)).toHaveLength(blows);
    }
  });
});

describe("a row of the chart", () => {
  const spot = (x, ...widths) => ({ x, items: widths.map((width) => ({ width })) });

  test("starts each spot at its tick, and takes a lower lane sooner than push it aside", () => {
    const { lanes, boxes, ticks } = layRow([spot(0, 80, 40), spot(50, 20), spot(200, 20), spot(390, 60)], 400);
    expect(lanes).toBe(2);
    expect(boxes.map(({ left, lane }) => [left, lane])).toEqual([
      [0, 0],
      [84, 0],
      [50, 1],
      [200, 0],
      [340, 0],
    ]);
    expect(ticks.map(({ x, lane }) => [x, lane])).toEqual([
      [0, 0],
      [50, 1],
      [200, 0],
      [390, 0],
    ]);
  });

  test("wraps a crowded spot under its tick", () => {
    const { boxes } = layRow([spot(700, 120, 120, 120)], 1000);
    expect(boxes.map(({ left, lane }) => [left, lane])).toEqual([
      [700, 0],
      [824, 0],
      [700, 1],
    ]);
  });

  test("never overlaps, leaves its room, moves a tick or reorders a spot", () => {
    const widths = fc.array(fc.integer({ min: 8, max: 400 }), { minLength: 1, maxLength: 12 });
    const given = fc.array(fc.tuple(fc.integer({ min: 0, max: 999 }), widths), { maxLength: 10 });
    const holds = (raw, room) => {
      const spots = raw
        .toSorted(([a], [b]) => a - b)
        .map(([at, own], spot) => ({ x: (at * room) / 1000, items: own.map((width) => ({ width, spot })) }));
      const { boxes, ticks, lanes } = layRow(spots, room);
      const clashes = (a, b) =>
        a.lane === b.lane
          ? a.left < b.left + b.width && (a.spot === b.spot || b.left < a.left + a.width)
          : a.spot === b.spot && a.lane < b.lane;
      expect(boxes).toHaveLength(spots.flatMap(({ items }) => items).length);
      expect(ticks.map(({ x }) => x)).toEqual(spots.map(({ x }) => x));
      expect(boxes.filter((a, i) => boxes.slice(0, i).some((b) => clashes(a, b)))).toEqual([]);
      expect(boxes.filter((box) => box.left < 0 || box.left + box.width > room + 1e-6 || box.lane >= lanes)).toEqual(
        [],
      );
    };
    fc.assert(fc.property(given, fc.integer({ min: 200, max: 2000 }), holds), SEEDED);
  });
});

test("spans share a track only when they share no row", () => {
  const spans = [
    { first: 6, last: 8 },
    { first: 0, last: 5 },
    { first: 5, last: 5 },
  ];
  expect(laySpans(spans).map(({ first, track }) => [first, track])).toEqual([
    [0, 0],
    [5, 1],
    [6, 0],
  ]);
});
