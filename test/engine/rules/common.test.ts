import { describe, expect, it } from "vitest";
import { blowsInRound } from "../../../src/engine/index.ts";
import { brief, cast, Table, trigger } from "../table.ts";

const ruled = (declare: object, ...rulings: object[]) => ({ declare, rulings });

describe("blows per round", () => {
  it.each([
    ["3/2", [2, 1, 2, 1]],
    ["1/2", [1, 0, 1, 0]],
    ["5/2", [3, 2, 3, 2]],
    ["4/3", [2, 1, 1, 2]],
    ["3", [3, 3, 3, 3]],
  ])("%s gives %j", (rate, blows) => {
    expect([1, 2, 3, 4].map((round) => blowsInRound(rate, round))).toEqual(blows);
  });
});

describe("going out", () => {
  const pair = { a: { blows: 2 }, b: { blows: 2 } };

  it("keeps the present moment, so two can kill each other", () => {
    const table = new Table("multiplexor", pair)
      .begin()
      .next()
      .do("out", { who: ["b"] });
    expect(table.coming).toBe("0 b:blow | 10 a:blow");
  });

  it("loses a blow at which the marker merely waits", () => {
    const table = new Table("multiplexor", pair)
      .begin()
      .next(2)
      .do("out", { who: ["a"] });
    expect(table.coming).toBe("10 b:blow");
  });

  it("lasts into later rounds, where declarations, hits and going out again change nothing", () => {
    const later = ruled({ b: cast(1) }, { after: "0 a:blow", hit: ["b"], out: ["b"], declare: { b: "move" } });
    expect(brief("multiplexor", pair, [ruled({}, { after: "0 a:blow", out: ["b"] }), later])).toBe(
      "1: 0 a:blow b:blow | 10 a:blow | 2: 0 a:blow | 10 a:blow",
    );
  });
});

describe("a spell", () => {
  const duel = { mage: { dexterity: 11 }, orc: { blows: 4 } };
  const orc = "10 orc:blow | 15 orc:blow";

  it.each(["hit", "out"])("is lost to %s between its begin and its effect", (ruling) => {
    expect(brief("multiplexor", duel, [ruled({ mage: cast(7) }, { after: "5 orc:blow", [ruling]: ["mage"] })])).toBe(
      `1: 0 mage:begin | 0 orc:blow | 5 orc:blow | ${orc}`,
    );
  });

  it("is untouched by a hit before its begin", () => {
    const round = ruled({ mage: cast(7) }, { after: "0 orc:blow", hit: ["mage"] });
    expect(brief("multiplexor", { ...duel, mage: { dexterity: 9 } }, [round])).toBe(
      `1: 0 orc:blow | 0 mage:begin | 5 orc:blow | 7 mage:effect | ${orc}`,
    );
  });

  it("is spoiled by a hit recorded while the marker waits at its effect", () => {
    const table = new Table("multiplexor", duel).begin({ mage: cast(7) }).next(3);
    expect(table.coming).toBe(`7 mage:effect | ${orc}`);
    expect(table.do("hit", { who: ["mage"] }).coming).toBe(orc);
  });

  it.each(["hit", "out"])("still lands after %s once its moment is present", (ruling) => {
    const table = new Table("multiplexor", { a: {}, b: {} }).begin({ a: cast(7), b: cast(7) }).next(3);
    expect(table.do(ruling, { who: ["b"] }).coming).toBe("7 b:effect");
  });

  it("of no time lands in the next moment", () => {
    expect(brief("multiplexor", { mage: { dexterity: 11 }, orc: {} }, [{ declare: { mage: cast(0) } }])).toBe(
      "1: 0 mage:begin | 0 mage:effect | 0 orc:blow",
    );
  });

  it("lands in the round where it falls", () => {
    expect(brief("multiplexor", { mage: {} }, [{ declare: { mage: cast("2 rounds") } }, {}, {}])).toBe(
      "1: 0 mage:begin | 3: 0 mage:effect | 0 mage:blow",
    );
  });
});

describe("a triggered item", () => {
  const owner = { a: { blows: 4 } };

  it("is not stopped by a hit, and does not occupy its owner", () => {
    expect(brief("multiplexor", owner, [ruled({ a: trigger(12) }, { after: "5 a:blow", hit: ["a"] })])).toBe(
      "1: 0 a:begin | 5 a:blow | 10 a:blow | 12 a:effect | 15 a:blow",
    );
  });

  it("lands though its owner is out", () => {
    expect(brief("multiplexor", owner, [ruled({ a: trigger(22) }, { after: "5 a:blow", out: ["a"] }), {}])).toBe(
      "1: 0 a:begin | 5 a:blow | 2: 2 a:effect",
    );
  });

  it("does not land if its owner is out before triggering it", () => {
    const round = ruled({ b: trigger(2) }, { after: "0 a:blow", out: ["b"] });
    expect(brief("multiplexor", { a: { dexterity: 11 }, b: {} }, [round])).toBe("1: 0 a:blow");
  });
});

describe("a ruling in a file", () => {
  it("follows the first of two moments with the same name", () => {
    // Changed to three attacks after segment 5, the two that would have come in 3 and 5 come next.
    const rulings = [
      { after: "5 a:blow", declare: { b: { blows: 3, speed: 0 } } },
      { after: "5 b:blow", out: ["b"] },
    ];
    expect(brief("segments", { a: {}, b: { speed: 4 } }, [{ dice: { party: 5, foes: 5 }, rulings }])).toBe(
      "1: 5 a:blow | 5 b:blow",
    );
  });

  it("may name a time as people see it", () => {
    expect(brief("multiplexor", { a: { blows: 6 } }, [ruled({}, { after: "3.33 a:blow", out: "a" })])).toBe(
      "1: 0 a:blow | 10/3 a:blow",
    );
  });
});
