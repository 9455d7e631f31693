import { describe, expect, it } from "vitest";
import { previewCost, viewOf } from "../../../src/engine/index.ts";
import { brief, cast, Table, trigger } from "../table.ts";

describe("OSRIC", () => {
  const play = (roster, dice, declare = {}) => brief("osric", roster, [{ dice, declare }]);

  it("takes the other side's die, the highest of several, or its own when alone", () => {
    expect(play({ a: {}, b: {} }, { party: 6, foes: 2 })).toBe("1: 2 a:blow | 6 b:blow");
    expect(play({ a: {}, b: {}, c: { side: "wolves" } }, { party: 6, foes: 2, wolves: 4 })).toBe(
      "1: 4 a:blow | 6 b:blow c:blow",
    );
    expect(play({ a: {} }, { party: 5 })).toBe("1: 5 a:blow");
  });

  it("counts a die given for a side that is wholly out, and needs none", () => {
    expect(play({ a: {}, b: { out: "dead" } }, { party: 5, foes: 2 })).toBe("1: 2 a:blow");
    expect(play({ a: {}, b: { out: "dead" } }, { party: 5 })).toBe("1: 5 a:blow");
  });

  it("ignores speed, and takes reaction off a missile's base", () => {
    const roster = { a: { weapon: "pike", reaction: 3 }, b: { speed: 4, reaction: 3 } };
    expect(play(roster, { party: 2, foes: 4 }, { b: { action: "missile", move: 1 } })).toBe("1: 2 b:blow | 4 a:blow");
  });

  it("makes further blows wait for the other side, and none later than 10", () => {
    const roster = { a: { blows: 3 }, b: {} };
    expect(play(roster, { party: 5, foes: 2 })).toBe("1: 2 a:blow | 5 b:blow | 6 a:blow | 7 a:blow");
    expect(play(roster, { party: 1, foes: 2 }, { a: { move: 7 } })).toBe("1: 1 b:blow | 9 a:blow | 10 a:blow a:blow");
    expect(play(roster, { party: 1, foes: 2 }, { a: { move: 9 } })).toBe("1: 1 b:blow");
  });

  it("makes a routine one blow", () => {
    const table = new Table("osric", { a: { routine: "claw/claw/bite" } }).begin({}, { party: 3 });
    expect(table.coming).toBe("3 a:blow");
    expect(table.event("3 a:blow").label).toBe("claw/claw/bite");
  });

  it("has surprise", () => {
    expect(brief("osric", { a: {}, b: {} }, [], { surprise: { party: 1, foes: 4 } })).toBe("S: 1 b:blow");
  });
});

describe("individual initiative", () => {
  const play = brief.bind(null, "individual");

  it("adds modifier and speed to the die, and keeps any count in its round", () => {
    const roster = { a: { modifier: -3 }, b: { weapon: "two-handed sword" }, c: { weapon: "pike", speed: 8 } };
    expect(play(roster, [{ dice: { a: 1, b: 7, c: 9 } }])).toBe("1: -2 a:blow | 17 b:blow c:blow");
  });

  it("has no begin: a hit at any earlier count spoils a spell, and one at its own does not", () => {
    const hitAt = (b: number) => [
      { dice: { a: 4, b }, declare: { a: cast(3) }, rulings: [{ after: `${b} b:blow`, hit: "a" }] },
    ];
    expect(play({ a: {}, b: {} }, hitAt(1))).toBe("1: 1 b:blow");
    expect(play({ a: {}, b: {} }, hitAt(7))).toBe("1: 7 a:effect b:blow");
  });

  it("lands a spell of whole rounds after its last round's last blow, and after 10", () => {
    const roster = { a: {}, b: { speed: 5 } };
    expect(play(roster, [{ dice: { a: 1, b: 1 }, declare: { a: cast("1 round") } }])).toBe("1: 6 b:blow | 11 a:effect");
    expect(play(roster, [{ dice: { a: 1, b: 1 }, declare: { a: cast("2 rounds") } }, { dice: { b: 9 } }])).toBe(
      "1: 6 b:blow | 2: 14 b:blow | 15 a:effect",
    );
  });

  it("leaves the owner of a slow item free", () => {
    expect(play({ a: {} }, [{ dice: { a: 1 }, declare: { a: trigger("2 rounds") } }, { dice: { a: 4 } }])).toBe(
      "2: 4 a:blow | 11 a:effect",
    );
  });

  it("puts further blows, or moves, after everybody's first and in the same order", () => {
    const round = { dice: { a: 2, b: 5, c: 6 }, declare: { b: "move" } };
    expect(play({ a: { blows: 3 }, b: { blows: 2 }, c: {} }, [round])).toBe(
      "1: 2 a:blow | 5 b:move | 6 c:blow | 7 a:blow | 10 b:move | 12 a:blow",
    );
  });

  it("needs no die from one who does nothing", () => {
    expect(play({ a: {}, b: {} }, [{ dice: { a: 2 }, declare: { b: "none" } }])).toBe("1: 2 a:blow");
  });
});

describe("the speed chart", () => {
  const play = brief.bind(null, "speed-chart");
  const opening = "1: 12 a:blow | 12 a:recovery";

  it.each([
    [1, [7]],
    [2, [6, 12]],
    [5, [3, 5, 8, 10, 12]],
    [7, [2, 4, 6, 7, 9, 11, 12]],
  ])("gives SPD %i segment 12 alone in round 1, and then %j", (blows, times) => {
    expect(play({ a: { blows } }, [{}, {}])).toBe(
      `${opening} | 2: ${times.map((time) => `${time} a:blow`).join(" | ")} | 12 a:recovery`,
    );
  });

  it("puts higher Dexterity first, and makes the recovery one stop", () => {
    const table = new Table("speed-chart", { a: {}, b: { dexterity: 20 }, c: { blows: 4 } }).begin();
    expect(table.coming).toBe("12 b:blow | 12 a:blow c:blow | 12 a:recovery b:recovery c:recovery");
    expect(table.next(4).fight.round.number).toBe(2);
  });

  it("lets a move take the place of a blow, and none skip it", () => {
    expect(play({ a: {}, b: {} }, [{ declare: { a: "move", b: "none" } }])).toBe(
      "1: 12 a:move | 12 a:recovery b:recovery",
    );
  });

  it("uses a blow for a spell, with a turn of one round", () => {
    expect(play({ a: { blows: 2 } }, [{ declare: { a: cast("1 turn") } }, {}])).toBe(
      "1: 12 a:begin | 12 a:recovery | 2: 12 a:effect | 12 a:blow | 12 a:recovery",
    );
  });

  it("gives a latecomer in segment 12 its recovery", () => {
    const table = new Table("speed-chart", { a: {}, b: {} })
      .begin()
      .next()
      .do("join", { creatures: [{ id: "c" }] });
    expect(table.coming).toBe("12 b:blow | 12 a:recovery b:recovery c:recovery");
  });
});

describe("count-up", () => {
  const play = brief.bind(null, "count-up");

  it("starts at die + modifier, at least 1, and counts on through the rounds", () => {
    expect(play({ a: { modifier: -5, speed: 9 } }, [{ dice: { a: 2 } }, {}])).toBe(
      "1: 1 a:blow | 10 a:blow | 2: 19 a:blow",
    );
    expect(play({ a: { speed: 25 } }, [{ dice: { a: 12 } }, {}, {}, {}])).toBe("2: 12 a:blow | 4: 37 a:blow");
  });

  it("takes speed from the weapon's factor, or 5, and at least 1", () => {
    expect(play({ a: { weapon: "mace" }, b: {}, c: { speed: 0 } }, [{ dice: { a: 1, b: 2, c: 9 } }])).toBe(
      "1: 1 a:blow | 2 b:blow | 7 b:blow | 8 a:blow | 9 c:blow | 10 c:blow",
    );
  });

  it("counts on from a spell's landing, even a lost one, and from an item's begin", () => {
    const round = (a, ...rulings) => [{ dice: { a: 1 }, declare: { a }, rulings }];
    expect(play({ a: {} }, round(cast(3)))).toBe("1: 1 a:begin | 4 a:effect | 9 a:blow");
    expect(play({ a: {} }, round(cast(3), { after: "1 a:begin", hit: "a" }))).toBe("1: 1 a:begin | 9 a:blow");
    expect(play({ a: {} }, round(trigger(5)))).toBe("1: 1 a:begin | 6 a:effect | 6 a:blow");
  });

  it("begins a spell on a blow in a later round", () => {
    const rulings = [{ after: "8 a:blow", declare: { a: cast(2) } }];
    expect(play({ a: {} }, [{ dice: { a: 8 }, rulings }, {}])).toBe(
      "1: 8 a:blow | 2: 13 a:begin | 15 a:effect | 20 a:blow",
    );
  });

  it("lets a move take the place of a blow, and none skip it", () => {
    expect(play({ a: {} }, [{ dice: { a: 3 }, declare: { a: "none" } }, { declare: { a: "move" } }])).toBe(
      "2: 13 a:move | 18 a:move",
    );
  });

  it("adds the present count for a latecomer", () => {
    const table = new Table("count-up", { a: {} }).begin({}, { a: 2 }).nextRound().next();
    table.do("join", { creatures: [{ id: "b" }] }).do("dice", { dice: { b: 2 } });
    expect(table.coming).toBe("17 a:blow | 19 b:blow");
    expect(table.why("19 b:blow")).toBe("die 2 + present count 17 = 19");
  });

  it("lets each blow's cost be chosen, and shows where the next one lands", () => {
    const table = new Table("count-up", { a: {} }).begin({}, { a: 1 });
    expect(previewCost(table.fight, { gm: true }, table.id("1 a:blow"), "12")).toMatchObject({ next: { time: "13" } });
    expect(table.do("next", { cost: 2 }).coming).toBe("3 a:blow | 8 a:blow");
    expect(table.do("cost", { event: "1 a:blow", cost: 3 }).coming).toBe("4 a:blow | 9 a:blow");
    expect(table.next().refuses("cost", { event: "1 a:blow", cost: 1 })).toBe("costTooLate");
  });

  it("does not lose a blow to a cost that has already gone by", () => {
    const table = new Table("count-up", { a: { speed: 9 }, b: { speed: 9 } }).begin({}, { a: 1, b: 5 }).next(2);
    expect(table.do("cost", { event: "1 a:blow", cost: 2 }).coming).toBe("6 a:blow");
  });

  it("keeps a hold past the round's end, and counts on from where it is used", () => {
    const table = new Table("count-up", { a: {}, b: { speed: 10 } }).begin({}, { a: 1, b: 4 });
    table.do("hold", { event: "1 a:blow" }).nextRound();
    expect(viewOf(table.fight).held).toHaveLength(1);
    expect(table.do("act", { event: "11 a:blow" }).coming).toBe("14 a:blow | 14 b:blow | 19 a:blow");
  });

  it("stands still for one whose held blow the marker has passed, whatever they declare", () => {
    const table = new Table("count-up", { a: {}, b: {} }).begin({ a: "hold" }, { a: 1, b: 2 }).next();
    expect(table.declare({ a: { speed: 1 } }).coming).toBe("7 b:blow");
  });

  it("keeps counting for one who was out when the round opened", () => {
    const table = new Table("count-up", { a: {}, b: { speed: 10 } }).begin({}, { a: 3, b: 1 });
    table
      .do("out", { who: ["a"] })
      .nextRound()
      .do("in", { who: ["a"] });
    expect(table.coming).toBe("11 b:blow | 13 a:blow | 18 a:blow");
  });
});
