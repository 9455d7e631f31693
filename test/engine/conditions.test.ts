import { describe, expect, it } from "vitest";
import { exportFight, GM, historyOf, timeLeft, viewOf } from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";
import { brief, cast, fault, Table } from "./table.ts";

const sleep = (lasts, more = {}) => cast(1, { label: "Sleep", target: "b", condition: { lasts, out: true }, ...more });
const dice = (party, foes) => ({ dice: { party, foes } });
const byHand = (after, terms) => ({ after, do: { type: "condition", who: ["b"], label: "Held", ...terms } });
const idle = { declare: { a: "none" } };

describe("a condition that puts a creature out", () => {
  const first = (lasts) => ({ ...dice(2, 5), declare: { a: sleep(lasts) } });
  const cast3 = "1: 2 a:begin | 3 a:effect";

  it("ends in a later round, before all else of its time, and leaves what falls from then on", () => {
    const rounds = [first("1 round"), { ...dice(3, 3), declare: { b: { blows: 2 } } }];
    expect(brief("segments", { a: {}, b: {} }, rounds)).toBe(`${cast3} | 2: 3 b:end | 3 a:blow b:blow`);
  });

  it("gives back the blows of its own round that it has not outlasted", () => {
    expect(brief("segments", { a: {}, b: {} }, [first(2)])).toBe(`${cast3} | 5 b:end | 5 b:blow`);
    expect(brief("segments", { a: {}, b: {} }, [first(3)])).toBe(`${cast3} | 6 b:end`);
  });

  it("needs the die of a side that will come back, and of no other", () => {
    const file = (lasts) => ({
      rules: "segments",
      combatants: [{ id: "a" }, { id: "b", side: "foes" }],
      rounds: [first(lasts), { dice: { party: 1 } }],
    });
    expect(fault(file("1 round"))).toMatch(/foes/);
    expect(fault(file("2 rounds"))).toBe("accepted");
  });

  it("does not raise one who has been killed meanwhile, and has no end for one who has left", () => {
    const played = (ruling) =>
      brief("segments", { a: {}, b: {} }, [{ ...first(2), rulings: [{ after: "3 a:effect", ...ruling }] }]);
    expect(played({ out: ["b"] })).toBe(`${cast3} | 5 b:end`);
    expect(played({ do: { type: "leave", who: "b" } })).toBe(cast3);
  });

  it("takes away for good a blow that was carried into the round where it ends", () => {
    const rounds = [first(8), { ...dice(2, 5), declare: { a: "none", b: "none" } }];
    expect(brief("segments", { a: {}, b: { speed: 7 } }, rounds)).toBe(`${cast3} | 2: 1 b:end`);
  });

  it("is exported whole when it had no name, was there from the start, and has been ended", () => {
    const table = new Table("multiplexor", { a: {}, b: {} }).do("out", { who: "b" }).begin().next();
    expect(fault(exportFight(table.do("end", { who: "b" }).fight))).toBe("accepted");
  });

  it("is not given by a lost spell", () => {
    const round = { ...first(9), rulings: [{ after: "2 a:begin", hit: ["a"] }] };
    expect(brief("segments", { a: {}, b: {} }, [round])).toBe("1: 2 a:begin | 5 b:blow");
  });

  it.each(["2d4 rounds", "3 turns per CA"])("says what to write in place of “%s”", (lasts) => {
    const file = { rules: "segments", combatants: [{ id: "a" }, { id: "b", side: "foes" }], rounds: [first(lasts)] };
    expect(fault(file)).toMatch(/condition\.lasts: .*dice or levels worked out.*blank/);
  });

  it("stands until the later end of its label", () => {
    const played = (lasts) =>
      brief("segments", { a: {}, b: {} }, [
        { ...first(2), rulings: [byHand("3 a:effect", { label: "SLEEP", lasts })] },
      ]);
    expect([played(1), played(4)]).toEqual([`${cast3} | 5 b:end | 5 b:blow`, `${cast3} | 7 b:end`]);
  });

  it("leaves the spot at its very end, under rules that spend blows", () => {
    const rounds = [{ rulings: [byHand("0 a:blow", { lasts: 30, out: true })] }, { declare: { b: { blows: 4 } } }];
    expect(brief("multiplexor", { a: {}, b: { blows: 2 } }, rounds)).toBe(
      "1: 0 a:blow b:blow | 2: 0 a:blow | 10 b:end | 10 b:blow | 15 b:blow",
    );
  });

  it("ends after the round's last event where counts are rolled afresh", () => {
    const rounds = [
      { dice: { a: 2, b: 9 }, declare: { a: sleep("1 round") } },
      { dice: { a: 7 } },
      { dice: { a: 1, b: 2 } },
    ];
    expect(brief("individual", { a: {}, b: {} }, rounds)).toBe(
      "1: 3 a:effect | 2: 7 a:blow | 7 b:end | 3: 1 a:blow | 2 b:blow",
    );
  });

  it("runs for whole rounds on a clock that counts down, whatever the count", () => {
    const rolled = (a, b?) => ({ dice: b ? { a, b } : { a } });
    const spell = { action: "cast", label: "Sleep", target: "b", condition: { lasts: "6 s", out: true } };
    const rounds = [{ ...rolled(20, 3), declare: { a: spell } }, rolled(4), rolled(2, 9)];
    expect(brief("speed-factor", { a: { modifier: 5 }, b: {} }, rounds)).toBe(
      "1: 25 a:effect | 2: 9 a:blow | 9 b:end | 3: 9 b:blow | 7 a:blow",
    );
  });

  it("holds again for one who leaves and comes back", () => {
    const table = new Table("segments", { a: {}, b: {}, c: { speed: 4 } }).begin({}, { party: 1, foes: 5 });
    table.do("condition", { who: "b", label: "Held", out: true, lasts: 3 }).do("leave", { who: "b" });
    table.do("join", { creatures: [{ id: "b" }], back: true }).next();
    expect([table.played, table.coming]).toEqual(["1: 1 a:blow | 4 b:end", "5 b:blow | 9 c:blow"]);
  });

  it("lets a running clock go on counting the sleeper's blows", () => {
    const rounds = [{ dice: { a: 1, b: 3 }, declare: { a: sleep(20) } }, idle, idle];
    expect(brief("count-up", { a: { speed: 50 }, b: { speed: 4 } }, rounds)).toBe(
      "1: 1 a:begin | 2 a:effect | 3: 22 b:end | 23 b:blow | 27 b:blow",
    );
  });

  it("can be declared for while it holds", () => {
    const table = new Table("segments", { a: {}, b: {}, c: {} }).begin(
      { a: sleep(4), c: { move: 1 } },
      { party: 2, foes: 5 },
    );
    expect(table.next(2).declare({ b: { move: 3 } }).coming).toBe("6 c:blow");
    expect(table.next().coming).toBe("8 b:blow");
  });
});

describe("a rate", () => {
  const haste = (lasts) => cast(0, { label: "Haste", condition: { lasts, rate: "×2" } });

  it("multiplies the blows of each round that is placed while it holds", () => {
    expect(brief("multiplexor", { a: {} }, [{ declare: { a: haste(25) } }, {}, {}])).toBe(
      "1: 0 a:begin | 0 a:effect | 2: 0 a:blow | 5 a:end | 10 a:blow | 3: 0 a:blow",
    );
  });

  it("counts at once by hand, multiplies with another, and stops when it is ended", () => {
    const table = new Table("multiplexor", { a: { blows: 2 } }).begin().next();
    table.do("condition", { who: "a", label: "Hasted", rate: 2 });
    expect(table.coming).toBe("10 a:blow | 15 a:blow");
    expect(table.do("condition", { who: "a", label: "Slowed", rate: "half" }).coming).toBe("10 a:blow");
    expect(table.do("end", { who: "a", label: "slowed" }).coming).toBe("10 a:blow | 15 a:blow");
  });

  it("given after a moment of a file, leaves alone the round that is already placed", () => {
    const rounds = [{ rulings: [byHand("0 b:blow", { rate: 2 })] }, {}];
    expect(brief("multiplexor", { b: {} }, rounds)).toBe("1: 0 b:blow | 2: 0 b:blow | 10 b:blow");
  });

  it("stays within the limits of one, however many are multiplied", () => {
    const table = new Table("count-up", { b: { speed: 1 } }).do("start");
    for (const label of "abcdefghijklmnopqrstuvwxyz") table.do("condition", { who: "b", label, rate: "1/60" });
    const { events } = table.do("next", { dice: { b: 1 } }).fight.round;
    expect(events.map(({ round, time }) => `${round}: ${time}`)).toEqual(["1: 1", "7: 1"]);
  });

  it("given before the dice for one round, is for that round alone", () => {
    const table = new Table("segments", { a: {} }).do("start");
    table.do("condition", { who: "a", label: "Hasted", rate: 2, lasts: "1 round" }).do("next", dice(3));
    expect([table.coming, table.nextRound({ party: 3 }).coming]).toEqual(["1 a:blow | 3 a:blow", "3 a:blow"]);
  });

  it("divides a cost that is paid out of a falling count", () => {
    const table = new Table("count-down", { a: { speed: 4 } }).begin({}, { a: 6 });
    expect(table.do("condition", { who: "a", label: "Hasted", rate: 2 }).coming).toBe("6 a:blow | 4 a:blow | 2 a:blow");
  });

  it("divides the cost of the blows made while it holds", () => {
    const rulings = [byHand("1 a:blow", { lasts: 5, rate: 2 })];
    expect(brief("count-up", { a: { speed: 50 }, b: { speed: 4 } }, [{ dice: { a: 1, b: 2 }, rulings }])).toBe(
      "1: 1 a:blow | 2 b:blow | 4 b:blow | 6 b:end | 6 b:blow | 10 b:blow",
    );
  });
});

describe("another named action", () => {
  it("is one blow with no weapon speed, or is timed and not spoiled by a hit", () => {
    const roster = { a: { weapon: "pike", blows: 2 }, b: {} };
    const round = { ...dice(2, 3), declare: { a: "other", b: { action: "other", time: 2 } } };
    expect(brief("segments", roster, [{ ...round, rulings: [{ after: "3 b:begin", hit: ["b"] }] }])).toBe(
      "1: 2 a:blow | 3 b:begin | 5 b:effect",
    );
  });

  it.each([
    ["count-up", 1, undefined, "1: 1 a:blow | 6 a:blow | 8 a:blow | 10 a:blow"],
    ["count-up", 1, 7, "1: 1 a:blow | 8 a:blow"],
    ["count-down", 6, undefined, "1: 6 a:blow | 3 a:blow | 1 a:blow"],
    ["count-down", 6, 5, "1: 6 a:blow | 1 a:blow"],
  ])("under %s from count %i costs its own speed (%s), never the weapon's", (rules, a, speed, expected) => {
    const round = { dice: { a }, declare: { a: { action: "other", speed } } };
    expect(brief(rules, { a: { speed: 2 } }, [round])).toBe(expected);
  });

  it("uses the next blow where blows are spent", () => {
    const table = new Table("multiplexor", { a: { blows: 2 } }).begin({ a: { action: "other", label: "drink" } });
    expect(["0 a:blow", "10 a:blow"].map((name) => words.deed(table.event(name)))).toEqual(["Drink", "Attack"]);
  });
});

describe("at the table", () => {
  const landing = () =>
    new Table("segments", { a: {}, b: {}, c: {} })
      .begin({ a: cast(1, { label: "Sleep" }) }, { party: 2, foes: 5 })
      .next();

  it("a landing is given its victims, and the marker passes their end", () => {
    const table = landing()
      .do("condition", { event: "3 a:effect", who: ["b", "c"], lasts: 1, out: true })
      .next();
    expect([table.played, table.coming]).toEqual(["1: 2 a:begin | 3 a:effect | 4 b:end c:end", "5 b:blow c:blow"]);
    const { creatures } = viewOf(table.fight);
    expect(
      historyOf(table.fight, GM, 1)
        .map((line) => words.history(line, creatures))
        .slice(1),
    ).toEqual(["a: Sleep lands", "Sleep: b, c", "Sleep ends: b, c"]);
  });

  it("the time left is counted from the marker, and can be extended", () => {
    const table = landing().do("condition", { label: "Wall of fire", lasts: "1 round" });
    const left = (view = viewOf(table.fight)) => words.length(timeLeft(view, view.conditions[0]), view.page.rules);
    expect(left()).toBe("1 round");
    table.next().do("extend", { label: "wall of fire", by: "2 rounds" });
    expect(left()).toBe("2 rounds, 8 segments");
  });

  it("an end does not cut a run of pulses short", () => {
    const table = new Table("multiplexor", { a: { blows: 2 }, b: {} }).begin({ b: "move" });
    table.do("condition", { who: "b", label: "Blessed", lasts: 4 }).next(2);
    expect(table.played).toContain("3 b:move | 4 b:end | 4 b:move");
    expect(table.coming).toMatch(/^10 a:blow/);
  });

  it("a secret condition puts a creature out for no reason that a player is told", () => {
    const { fight } = landing().do("condition", { who: "b", label: "Charmed", out: true, secret: true, lasts: 9 });
    const view = viewOf(fight, { gm: false, owns: new Set(["a"]) });
    expect([view.creatures[1].out, view.conditions]).toEqual(["", []]);
    expect(JSON.stringify(view)).not.toContain("Charmed");
  });

  it("what cannot be done is refused by its cause", () => {
    const table = landing().do("out", { who: "b", reason: "fled" });
    expect([
      table.refuses("condition", { who: "b" }),
      table.refuses("condition", { who: "b", label: "x", rate: 0 }),
      table.refuses("end", { who: "c", label: "fled" }),
      table.refuses("extend", { who: "b", label: "fled", by: 1 }),
      table.refuses("declare", { declare: { c: { condition: { out: true } } } }),
    ]).toEqual(["conditionLabel", "badRate", "noSuchCondition", "noEnd", "conditionAction"]);
  });
});
