import { describe, expect, it } from "vitest";
import { brief, cast, Table, trigger } from "../table.ts";

const play = brief.bind(null, "segments");
const on = (party: number, foes?: number, declare = {}, ...rulings: object[]) => ({
  dice: foes ? { party, foes } : { party },
  declare,
  rulings,
});
const alone = (die: number, a: object | string) => play({ a: {} }, [on(die, 0, { a })]);

describe("segment of action", () => {
  it("puts one blow at base + speed + move, with speed for an attack only", () => {
    expect(alone(3, { weapon: "mace", move: 1 })).toBe("1: 6 a:blow");
    expect(alone(3, { action: "missile", weapon: "spear", move: 1 })).toBe("1: 4 a:blow");
    expect(alone(3, { weapon: "mace", speed: 0 })).toBe("1: 3 a:blow");
  });

  it("begins a spell or an item at base + move, and moves at base", () => {
    expect(alone(3, cast(2, { move: 1, weapon: "pike" }))).toBe("1: 4 a:begin | 6 a:effect");
    expect(alone(3, trigger("7 s"))).toBe("1: 3 a:begin | 5 a:effect");
    expect(alone(3, { action: "move", move: 2, blows: 3 })).toBe("1: 3 a:move");
    expect(alone(3, "none")).toBe("");
  });

  it.each([
    [4, { blows: 2 }, [2, 4]],
    [3, { blows: 3 }, [1, 3, 5]],
    [1, { blows: 2, move: 2 }, [3, 5]],
    [6, { blows: 4 }, [4, 6, 8, 10]],
    [6, { blows: 4, speed: 1 }, [5, 6, 7, 8]],
  ])("on a %i spaces %j as %j", (die, a, times) => {
    expect(alone(die, a)).toBe(`1: ${times.map((time) => `${time} a:blow`).join(" | ")}`);
  });

  it("makes no further blow later than 10, and none at all after a first that is", () => {
    expect(alone(6, { blows: 3, move: 5 })).toBe("1: 9 a:blow | 10 a:blow a:blow");
    expect(play({ a: {} }, [on(6, 0, { a: { blows: 3, move: 7 } }), on(4)])).toBe("2: 1 a:blow | 4 a:blow");
  });

  describe("most attacks go first and last", () => {
    const duel = { a: { blows: 2 }, b: {} };

    it("brings the first blow forward and puts the last back, if need be", () => {
      expect(play(duel, [on(6, 3)])).toBe("1: 2 a:blow | 3 b:blow | 6 a:blow");
      expect(play(duel, [on(1, 5)])).toBe("1: 1 a:blow | 5 b:blow | 6 a:blow");
    });

    it("leads in segment 1, after the begins there", () => {
      expect(play({ ...duel, c: {} }, [on(6, 1, { c: cast(9) })])).toBe(
        "1: 1 c:begin | 1 a:blow | 1 b:blow | 6 a:blow | 10 c:effect",
      );
    });

    it("lets a slow weapon land after the last blow", () => {
      expect(play(duel, [on(1, 5, { b: { weapon: "mace" } })])).toBe("1: 1 a:blow | 6 a:blow | 7 b:blow");
    });

    it("does not apply to equal sides, to one who moves first, or with no enemy blow", () => {
      expect(play(duel, [on(6, 3, { b: { action: "missile", blows: 2 } })])).toBe(
        "1: 1 b:blow | 3 b:blow | 4 a:blow | 6 a:blow",
      );
      expect(play(duel, [on(6, 3, { a: { move: 1 } })])).toBe("1: 3 b:blow | 5 a:blow | 7 a:blow");
      expect(play(duel, [on(1, 5, { b: "move" })])).toBe("1: 1 a:blow | 3 a:blow | 5 b:move");
    });

    it("favours only those with the highest number", () => {
      expect(play({ a: { blows: 3 }, b: {}, c: { side: "party", blows: 2 } }, [on(6, 3)])).toBe(
        "1: 2 a:blow | 3 b:blow | 4 c:blow | 6 a:blow c:blow | 8 a:blow",
      );
    });

    it("takes no account of a blow carried over", () => {
      expect(play(duel, [on(1, 6, { a: "none", b: { move: 5 } }), on(6, 6)])).toBe(
        "2: 1 b:blow | 4 a:blow | 6 b:blow | 7 a:blow",
      );
    });

    it("moves nobody when the enemy dies", () => {
      expect(play(duel, [on(1, 5, {}, { after: "1 a:blow", out: ["b"] })])).toBe("1: 1 a:blow | 6 a:blow");
    });
  });

  it("plays effects, then begins, then blows and moves, so a hit spoils a one-segment spell", () => {
    const roster = { a: {}, b: {}, c: {}, d: {} };
    const declare = { a: cast(1), b: cast(1), c: "move" };
    expect(play(roster, [on(4, 5, declare, { after: "5 d:blow", hit: ["b"] })])).toBe(
      "1: 4 a:begin | 5 a:effect | 5 b:begin | 5 c:move d:blow",
    );
  });

  describe("a spell from an earlier round", () => {
    it("takes the whole of a round that it outlasts", () => {
      expect(play({ a: {} }, [on(6, 0, { a: cast(15) }), on(1), on(3)])).toBe(
        "1: 6 a:begin | 3: 1 a:effect | 3 a:blow",
      );
    });

    it("makes its caster count as having declared nothing", () => {
      const roster = { a: { blows: 3 }, b: { blows: 2 }, c: { side: "party" } };
      expect(play(roster, [on(6, 1, { a: cast(15), b: "none", c: "none" }), on(3, 6)])).toBe(
        "1: 6 a:begin | 2: 2 b:blow | 3 c:blow | 6 b:blow",
      );
    });

    it("puts earlier events in its landing's segment, and a begin takes its effect along", () => {
      const first = on(6, 0, { a: cast(8) });
      expect(play({ a: { blows: 3 } }, [first, on(3)])).toBe(
        "1: 6 a:begin | 2: 4 a:effect | 4 a:blow a:blow | 5 a:blow",
      );
      expect(play({ a: {} }, [first, on(1, 0, { a: cast(2) })])).toBe(
        "1: 6 a:begin | 2: 4 a:effect | 4 a:begin | 6 a:effect",
      );
    });

    it("counts though it has yet to begin, where an item does not count at all", () => {
      expect(play({ a: {} }, [on(6, 0, { a: cast(2, { move: 6 }) }), on(1)])).toBe(
        "2: 2 a:begin | 4 a:effect | 4 a:blow",
      );
      expect(play({ a: {} }, [on(6, 0, { a: trigger(8) }), on(1)])).toBe("1: 6 a:begin | 2: 1 a:blow | 4 a:effect");
    });
  });

  describe("after the dice", () => {
    it("counts the blows that a changed combatant has made", () => {
      const haste = { after: "4 a:blow", declare: { a: { blows: 3 } } };
      expect(play({ a: {} }, [on(4, 0, {}, haste)])).toBe("1: 4 a:blow | 4 a:blow | 6 a:blow");
    });

    it("brings next what would fall before the marker", () => {
      const table = new Table("segments", { a: {}, b: {}, c: { speed: 2 } }).begin({}, { party: 1, foes: 4 }).next();
      table.do("join", { creatures: [{ id: "wolf", side: "party" }] });
      expect(table.coming).toBe("4 b:blow | 4 wolf:blow | 6 c:blow");
      expect(table.why("4 wolf:blow")).toBe("die 1; that had gone by, so it comes next");
    });
  });

  describe("surprise", () => {
    const surprised = (roster, party, foes, more = {}) => play(roster, [], { surprise: { party, foes }, ...more });

    it("gives a free blow in each segment after one's own surprise ends", () => {
      expect(surprised({ a: {}, b: {} }, 2, 3)).toBe("S: 1 b:blow | 2 b:blow");
      expect(surprised({ a: {}, b: {} }, 2, 1)).toBe("S: 2 b:blow");
      expect(surprised({ a: {}, b: {} }, 2, 2)).toBe("");
      expect(surprised({ a: {}, b: {} }, 3, 6)).toBe("");
    });

    it("is shortened or lengthened by reaction, on a surprised side only", () => {
      expect(surprised({ a: { reaction: 3 }, b: { reaction: -2 } }, 2, 3)).toBe("");
      expect(surprised({ a: { reaction: -1 }, b: {}, c: { side: "party", reaction: 1 } }, 1, 3)).toBe(
        "S: 1 b:blow c:blow | 2 b:blow c:blow",
      );
    });

    it("takes a number for each side", () => {
      expect(surprised({ a: {}, b: {} }, 3, 3, { options: { surprisedOn: { Party: 3 } } })).toBe(
        "S: 1 b:blow | 2 b:blow | 3 b:blow",
      );
    });

    it("takes no stat from a declaration for round 1", () => {
      const table = new Table("segments", { a: {}, b: {} }).do("surprise", { dice: { party: 1, foes: 5 } });
      expect(table.begin({ a: { reaction: -2 } }).coming).toBe("1 b:blow");
    });

    it("lets a casting run on into round 1", () => {
      const table = new Table("segments", { a: {}, b: {} }).do("surprise", { dice: { party: 2, foes: 5 } }).begin();
      table.declare({ b: cast(4) }).nextRound({ party: 6, foes: 1 });
      expect(table.played).toBe("S: 1 b:begin");
      expect(table.coming).toBe("3 b:effect | 3 b:blow | 6 a:blow");
    });
  });
});
