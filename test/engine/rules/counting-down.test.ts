import { describe, expect, it } from "vitest";
import {
  briefOf,
  diceFormula,
  exportFight,
  GM,
  previewDeclaration,
  secondsElapsed,
  viewOf,
} from "../../../src/engine/index.ts";
import { words } from "../../../tools/words.ts";
import { accepted, brief, cast, fault, played, Table, trigger } from "../table.ts";

const PAIR = { a: {}, b: {} };
const round = (a, b, declare = {}, ...rulings) => ({ dice: { a, b }, declare, rulings });
const said = ({ fight }: Table) =>
  viewOf(fight).page.events.map((event) => words.time(event, viewOf(fight).page.rules));

describe("speed-factor", () => {
  it.each([
    [
      "keeps counts past either end",
      { a: { speed: -5 }, b: { modifier: -8 } },
      [round(20, 3)],
      "1: 25 a:blow | -5 b:blow",
    ],
    [
      "gives one event whatever the blows",
      { a: { blows: 3 }, b: { blows: "1/2" } },
      [round(2, 1), round(1, 2)],
      "1: 2 a:blow | 1 b:blow | 2: 2 b:blow | 1 a:blow",
    ],
    ["takes no speed from the weapon table", { a: { weapon: "pike" }, b: {} }, [round(5, 5)], "1: 5 a:blow b:blow"],
    [
      "lands a spell with the blows of its count",
      PAIR,
      [round(8, 5, { a: { action: "cast", speed: 3 } })],
      "1: 5 a:effect b:blow",
    ],
    [
      "lands a spell of one round at once",
      PAIR,
      [round(8, 5, { a: cast("1 action"), b: trigger("1 round") })],
      "1: 8 a:effect | 5 b:effect",
    ],
    [
      "lands a longer one in its last round",
      PAIR,
      [round(8, 5, { a: cast("7 s") }), round(20, 9)],
      "1: 5 b:blow | 2: 9 b:blow | 8 a:effect",
    ],
    [
      "lets no hit spoil a spell",
      PAIR,
      [round(3, 5, { a: "cast" }, { after: "5 b:blow", hit: "a" })],
      "1: 5 b:blow | 3 a:effect",
    ],
    [
      "loses the spell of one who goes out",
      PAIR,
      [round(3, 5, { a: "cast" }, { after: "count 5 b:blow", out: "a" })],
      "1: 5 b:blow",
    ],
    [
      "names an event below 0",
      { a: { modifier: -4 }, b: { modifier: -4 } },
      [round(2, 1, {}, { after: "-2 a:blow", out: "b" })],
      "1: -2 a:blow",
    ],
    ["moves or skips", PAIR, [round(8, 5, { a: "move", b: "none" })], "1: 8 a:move"],
  ])("%s", (_, roster, rounds, moments) => expect(brief("speed-factor", roster, rounds)).toBe(moments));

  it("says the count, its sum and the number of blows", () => {
    const table = new Table("speed-factor", { a: { blows: 3, weapon: "rapier", speed: -2, modifier: 4 } }).begin(
      {},
      { a: 11 },
    );
    expect([...said(table), table.why("17 a:blow"), words.deed(table.event("17 a:blow"))]).toEqual([
      "count 17",
      "die 11 + modifier 4 + rapier 2 = 17",
      "Rapier ×3",
    ]);
  });

  it("takes times as they are said, and passes six seconds as the round ends", () => {
    const table = new Table("speed-factor", PAIR).begin({}, { a: 11, b: 2 });
    table.do("move", { event: "2 b:blow", time: " Count  17" }).do("add", { label: "Lair", after: "3" });
    expect(table.coming).toBe("17 b:blow | 14 event:effect | 11 a:blow");
    expect(table.refuses("move", { event: "11 a:blow", time: "pass 2, 3" })).toBe("noPasses");
    expect([secondsElapsed(table.next(2).fight), secondsElapsed(table.next().fight)]).toEqual([0, 6]);
  });

  it("is the only set that needs no casting time", () => {
    expect(fault({ rules: "count-down", combatants: [{ id: "a" }], rounds: [{ declare: { a: "cast" } }] })).toMatch(
      "needs a time",
    );
    expect(new Table("strike-ranks", PAIR).refuses("declare", { declare: { a: "cast" } })).toBe("noTime");
  });
});

describe("strike-ranks", () => {
  const rankOf = (stats) => Number(brief("strike-ranks", { a: stats }).split(" ")[1]);

  it("ranks Dexterity and size by their bands", () => {
    const dexterities = [5, 6, 8, 9, 12, 13, 15, 16, 18, 19];
    expect(dexterities.map((dexterity) => rankOf({ dexterity }) - 2)).toEqual([5, 4, 4, 3, 3, 2, 2, 1, 1, 0]);
    expect([6, 7, 14, 15, 21, 22].map((size) => rankOf({ size }) - 3)).toEqual([3, 2, 2, 1, 1, 0]);
  });

  it.each([
    ["puts nothing before rank 1", { dexterity: 19, size: 22 }, "attack", "1: 1 a:blow"],
    ["spaces blows without the move, and loses one past 12", { blows: 3 }, { move: 2 }, "1: 7 a:blow | 12 a:blow"],
    ["loses even a first blow past 12", { speed: 4 }, { move: 4 }, ""],
    ["shoots as often as fits", { dexterity: 19, speed: 3 }, "missile", "1: 1 a:blow | 6 a:blow | 11 a:blow"],
    ["moves before shooting", {}, { action: "missile", move: 1 }, "1: 4 a:blow | 12 a:blow"],
    ["begins a spell after the move", { speed: 3 }, cast("2 strike ranks", { move: 2 }), "1: 5 a:begin | 7 a:effect"],
  ])("%s", (_, a, declared, moments) => {
    expect(brief("strike-ranks", { a }, [{ declare: { a: declared } }])).toBe(moments);
  });

  it("runs a spell on into the next round, where effects come first", () => {
    expect(brief("strike-ranks", { a: {}, b: { dexterity: 12 } }, [{ declare: { a: cast(14) } }, {}])).toBe(
      "1: 3 a:begin | 5 b:blow | 2: 5 a:effect | 5 b:blow | 5 a:blow",
    );
  });

  it("waits for declarations, though it has no dice", () => {
    const table = new Table("strike-ranks", PAIR).begin();
    expect([table.fight.phase, ...said(table.next())]).toEqual(["declare", "rank 5", "rank 5"]);
  });
});

describe("count-down", () => {
  it.each([
    [
      "gives no blow at 0",
      { a: { modifier: -2 }, b: {} },
      [round(2, 3), round(3, 6)],
      "1: 3 b:blow | 2: 6 b:blow | 3 b:blow | 1 a:blow",
    ],
    [
      "counts on from a spell's landing",
      PAIR,
      [round(9, 6, { a: cast(3) })],
      "1: 9 a:begin | 6 a:effect | 6 b:blow | 3 a:blow b:blow",
    ],
    [
      "does so even if it was lost",
      PAIR,
      [round(9, 8, { a: cast(4), b: { speed: 9 } }, { after: "8 b:blow", hit: "a" })],
      "1: 9 a:begin | 8 b:blow | 2 a:blow",
    ],
    [
      "counts on from an item's begin",
      PAIR,
      [round(6, 1, { a: trigger(4) })],
      "1: 6 a:begin | 3 a:blow | 2 a:effect | 1 b:blow",
    ],
    [
      "carries a landing past the end",
      PAIR,
      [round(2, 1, { a: cast(4) }), round(2, 1)],
      "1: 2 a:begin | 1 b:blow | 2: 28 a:effect | 2 a:blow | 1 b:blow",
    ],
    [
      "keeps a caster from striking before it",
      PAIR,
      [round(5, 1, { a: cast("1 round") }), round(9, 1)],
      "1: 5 a:begin | 1 b:blow | 2: 5 a:effect | 2 a:blow | 1 b:blow",
    ],
    [
      "keeps the next blow when the speed changes",
      PAIR,
      [round(9, 1, {}, { after: "9 a:blow", declare: { a: { speed: 4 } } })],
      "1: 9 a:blow | 6 a:blow | 2 a:blow | 1 b:blow",
    ],
    [
      "keeps a spell for the next round when the count is used up",
      PAIR,
      [round(2, 1, {}, { after: "2 a:blow", declare: { a: cast(1) } }), round(3, 1)],
      "1: 2 a:blow | 1 b:blow | 2: 3 a:begin | 2 a:effect | 1 b:blow",
    ],
  ])("%s", (_, roster, rounds, moments) => expect(brief("count-down", roster, rounds)).toBe(moments));

  it("rolls a creature's dice, and previews each total", () => {
    const { fight } = new Table("count-down", { a: { dice: 2, modifier: 5 }, b: {} }, { die: 4 }).begin();
    expect([diceFormula(fight, "a"), viewOf(fight).creatures[1].rolls]).toEqual(["2d4", "1d4"]);
    const { landings } = accepted(previewDeclaration(fight, GM, "a", "attack"));
    expect(landings.map(({ events }) => events[0].time).join(" ")).toBe("7 8 9 10 11 12 13");
  });

  it("lets a cost be chosen, and does not give back a count that it used up", () => {
    const table = new Table("count-down", PAIR).begin({}, { a: 10, b: 1 }).do("next", { cost: 1 });
    expect(table.coming).toBe("9 a:blow | 6 a:blow | 3 a:blow | 1 b:blow");
    expect(table.do("next", { cost: 9 }).declare({ a: { speed: 1 } }).coming).toBe("1 b:blow");
  });

  it("takes a cost out of turn from the next blow, until the count is used up", () => {
    const table = new Table("count-down", PAIR).begin({}, { a: 7, b: 9 }).do("pay", { who: "a", cost: 1 });
    expect(table.coming).toBe("9 b:blow | 6 a:blow b:blow | 3 a:blow b:blow");
    expect(table.why("6 a:blow")).toMatch("7 − paid out of turn 1 = 6");
    expect(table.do("pay", { who: "a", cost: 6 }).declare({ a: "attack" }).coming).toBe(
      "9 b:blow | 6 b:blow | 3 b:blow",
    );
    expect(table.refuses("pay", { who: "a", cost: 1 })).toBe("nothingToPay");
  });

  it("takes such a cost on a clock that counts up too, and on no other", () => {
    const table = new Table("count-up", { a: {} }).begin({}, { a: 2 }).do("pay", { who: "a", cost: 2 });
    expect(table.coming).toBe("4 a:blow | 9 a:blow");
    expect(new Table("multiplexor", PAIR).begin().refuses("pay", { who: "a", cost: 1 })).toBe("noCost");
  });

  it("counts on from where a held blow is made", () => {
    const table = new Table("count-down", PAIR).begin({ a: "hold" }, { a: 12, b: 8 }).next();
    expect(table.do("act", { event: "12 a:blow" }).coming).toBe("5 a:blow | 5 b:blow | 2 a:blow b:blow");
  });

  it("gives a latecomer one of the blows that have gone by", () => {
    const table = new Table("count-down", { a: {} }).begin({}, { a: 6 }).next();
    table.do("join", { creatures: [{ id: "b" }] }).do("dice", { dice: { b: 13 } });
    expect(table.coming).toBe("6 b:blow | 4 b:blow | 3 a:blow | 1 b:blow");
  });

  describe("with passes", () => {
    const passes = (declare = {}) =>
      new Table("count-down", PAIR, { passes: true, cost: 10 }).begin(declare, { a: 32, b: 11 });

    it("has everybody act before anybody acts again", () => {
      expect(said(passes())).toEqual([
        "pass 1, 32",
        "pass 1, 11",
        "pass 2, 22",
        "pass 2, 1",
        "pass 3, 12",
        "pass 4, 2",
      ]);
    });

    it("lands a spell in the pass where it began", () => {
      expect(said(passes({ a: cast(5) })).slice(0, 4)).toEqual([
        "pass 1, 32",
        "pass 1, 27",
        "pass 1, 11",
        "pass 2, 17",
      ]);
    });

    it("reads and exports a time with its pass, and keeps a bare count in the event's own", () => {
      const table = passes()
        .do("move", { event: "1 b:blow", time: "25" })
        .do("add", { label: "Blast", time: "Pass 3 30" });
      expect(said(table).slice(2, 5)).toEqual(["pass 2, 25", "pass 2, 22", "pass 3, 30"]);
      const file = JSON.stringify(exportFight(table.nextRound().fight));
      expect(file).toContain('"time":"pass 3, 30"');
      expect(briefOf(played(file))).toEqual(briefOf(table.fight));
    });

    it("names an event by its pass in a fight file", () => {
      const rounds = [round(13, 1, {}, { after: "pass 2, 10 A:blow", out: "a" })];
      expect(brief("count-down", PAIR, rounds, { options: { passes: true } })).toBe(
        "1: 13 a:blow | 1 b:blow | 10 a:blow",
      );
    });
  });
});
