import { describe, expect, it } from "vitest";
import { attempt, readDistance, readFightFile, readMovement, viewOf } from "../../../src/engine/index.ts";
import { words } from "../../../tools/words.ts";
import { brief, cast, fault, Table } from "../table.ts";

const at = (target: string, distance?: number, more: object = {}) => ({ target, distance, ...more });
const charge = (target: string, distance?: number, more: object = {}) =>
  at(target, distance, { action: "charge", ...more });
const round = (party: number, foes: number, declare: object, rulings?: object[]) => ({
  dice: { party, foes },
  declare,
  rulings,
});

describe("closing by segments", () => {
  it.each([
    [{ distance: 10 }, 2],
    [{ distance: 11 }, 3],
    [{ distance: "34 ft" }, 4],
    [{ distance: 35 }, 5],
    [{ distance: 40, movement: '6"' }, 7],
    [{ distance: 31, movement: 35 }, 8],
    [{ distance: 100, move: 1 }, 3],
    [{ distance: 100, move: 0 }, 2],
    [{ distance: 100, action: "missile" }, 2],
  ])("places %j in segment %i", (declared, segment) => {
    expect(brief("segments", { a: {} }, [{ dice: { party: 2 }, declare: { a: declared } }])).toBe(
      `1: ${segment} a:blow`,
    );
  });

  it("gives no blow to one that cannot move, and no lead to one that has to", () => {
    const rounds = [round(4, 2, { a: at("b", 20) })];
    expect(brief("segments", { a: { movement: 0 }, b: {} }, rounds)).toBe("1: 2 b:blow");
    expect(brief("segments", { a: { blows: 2 }, b: {} }, rounds)).toBe("1: 2 b:blow | 3 a:blow | 5 a:blow");
  });

  it("strikes under OSRIC only with the option, a move that is given, or a longer melee range", () => {
    const play = (a, options = {}) => brief("osric", { a: {}, b: {} }, [round(6, 2, { a })], { options });
    expect(play(at("b", 30))).toBe("1: 2 a:move | 6 b:blow");
    expect(play(at("b", 30), { closingStrikes: true })).toBe("1: 4 a:blow | 6 b:blow");
    expect(play(at("b", 30, { move: 1 }))).toBe("1: 3 a:blow | 6 b:blow");
    expect(play(at("b", 30), { meleeRange: 30 })).toBe("1: 2 a:blow | 6 b:blow");
  });

  it("changes nothing under other rules, which have no charge", () => {
    const rounds = (a) => [{ dice: { a: 3 }, declare: { a } }];
    expect(brief("individual", { a: {} }, rounds({ distance: 90 }))).toBe("1: 3 a:blow");
    expect(fault({ rules: "individual", combatants: [{ id: "a" }], rounds: rounds("charge") })).toBe(
      "rounds[0].declare.a.action: There is no action “charge” under individual.",
    );
  });
});

describe("a charge", () => {
  const pair = (a: object, b: object = { weapon: "mace" }) => ({ a, b });

  it("is one blow, with no weapon speed and no part in first and last", () => {
    const rounds = [round(5, 1, { b: charge("a", 35) })];
    expect(brief("segments", pair({ blows: 2 }, { weapon: "pike", blows: 3 }), rounds)).toBe(
      "1: 3 b:blow | 3 a:blow | 5 a:blow",
    );
    expect(brief("segments", pair({ blows: 2 }), [round(5, 1, { b: charge("a") })])).toBe(
      "1: 1 b:blow | 3 a:blow | 5 a:blow",
    );
  });

  it.each([
    ["a longer weapon that is later", { weapon: "spear" }, {}, 5, "3 a:blow | 3 b:blow"],
    ["a longer weapon that has struck", { weapon: "spear" }, {}, 1, "2 a:blow | 3 b:blow"],
    ["one that was going to move", { weapon: "spear" }, { distance: 70 }, 1, "3 a:blow | 3 b:blow"],
    ["a shorter weapon", { weapon: "dagger" }, {}, 5, "3 b:blow | 5 a:blow"],
    ["a shorter weapon in its segment", { weapon: "dagger" }, {}, 3, "3 b:blow | 3 a:blow"],
    ["an equal weapon in its segment", { weaponLength: 2.5 }, {}, 3, "3 a:blow b:blow"],
    ["a thrown spear", { weapon: "spear" }, { action: "missile" }, 5, "3 b:blow | 5 a:blow"],
    ["a set spear", { weapon: "spear", blows: 3 }, { action: "set" }, 6, "3 a:blow | 3 b:blow"],
    ["a set dagger", { weapon: "dagger" }, { action: "set" }, 1, "3 b:blow | 3 a:blow"],
    ["another charge", { weapon: "spear" }, charge("b", 30), 2, "3 a:blow | 3 b:blow"],
  ])("meets %s", (_what, stats, a, die, moments) => {
    expect(brief("segments", pair(stats), [round(die, 2, { a, b: charge("a", 30) })])).toBe(`1: ${moments}`);
  });

  it("is simultaneous with an equal length, whatever breaks other ties", () => {
    const roster = pair({ weapon: "dagger", weaponLength: 2.5 });
    expect(brief("osric", roster, [round(2, 2, { b: charge("a") })], { options: { ties: "speed" } })).toBe(
      "1: 2 a:blow b:blow",
    );
  });

  it("draws one blow from a set weapon, at the earliest charger, even if that one falls on the way", () => {
    const table = new Table("segments", { a: { weapon: "spear" }, b: {}, c: {}, d: {} });
    table.begin({ a: "set", b: charge("a", 80), c: charge("a", 30) }, { party: 6, foes: 2 });
    expect(table.event("3 a:blow").target).toBe("c");
    expect(table.why("3 a:blow")).toBe("set against a charge, so it strikes as that arrives; the longer weapon leads");
    expect(table.why("5 b:blow")).toBe("die 2 + charge 3 = 5");
    expect(table.event("5 b:blow").from.time).toBe("2");
    table.next().do("edit", { edit: { a: { stats: { dexterity: 12 } } } });
    expect(table.do("out", { who: "c" }).coming).toBe("3 a:blow | 5 b:blow");
  });

  it.each([
    [undefined, "c"],
    ["b", "b"],
  ])("draws a set weapon that is aimed at %s to %s, of two that arrive together", (target, struck) => {
    const table = new Table("segments", { a: { weapon: "spear" }, c: {}, b: {} });
    table.begin({ a: { action: "set", target }, b: charge("a", 30), c: charge("a", 30) }, { party: 6, foes: 2 });
    expect(table.event("3 a:blow").target).toBe(struck);
  });

  it("is met only as the round is placed", () => {
    const rulings = [{ after: "1 c:blow", declare: { b: charge("a", 30) } }];
    const roster = { a: { weapon: "spear" }, b: { weapon: "mace" }, c: {} };
    expect(brief("segments", roster, [round(6, 1, { a: "set" }, rulings)])).toBe("1: 1 c:blow | 2 b:blow");
  });

  it("carries into the next round with the blow that is set against it", () => {
    const rounds = [round(1, 6, { a: "set", b: charge("a", 150) }), round(1, 1, { a: "none", b: "none" })];
    expect(brief("segments", pair({ weapon: "spear" }), rounds)).toBe("2: 2 a:blow | 2 b:blow");
  });

  it("waits for its owner's spell, and is met where it then falls", () => {
    const rounds = [round(1, 6, { a: "none", b: cast(9) }), round(1, 1, { a: "set", b: charge("a") })];
    expect(brief("segments", pair({ weapon: "spear" }), rounds)).toBe(
      "1: 6 b:begin | 2: 5 b:effect | 5 a:blow | 5 b:blow",
    );
  });

  it("stands as an attack with no distance, and is warned of when repeated within ten rounds", () => {
    const dice = { party: 6, foes: 1 };
    const table = new Table("segments", pair({})).begin({ b: charge("a", 30) }, dice).nextRound(dice);
    expect(table.event("3 b:blow")).toMatchObject({ action: "attack", target: "a" });
    expect(table.declare({ b: charge("a", 30) }).why("2 b:blow")).toContain("a second charge within 10 rounds");

    const warnings = (again: number) => {
      const rounds = Array.from({ length: 11 }, (_, i) => ({ declare: i && i + 1 !== again ? {} : { a: "charge" } }));
      return readFightFile({ rules: "osric", combatants: [{ id: "a" }], rounds }).warnings.map(({ place }) => place);
    };
    expect([warnings(10), warnings(11)]).toEqual([["rounds[9].declare.a"], []]);
  });
});

describe("tied sides", () => {
  const duel = (rules, fast, slow, { options = {}, die = 2, b = at("a") } = {}) =>
    brief(rules, { a: { weapon: fast }, b: { weapon: slow } }, [round(2, die, { a: at("b"), b })], {
      options: { ties: "speed", tieBlows: true, ...options },
    });

  it.each([
    ["scimitar", "longsword", "2 a:blow | 2 b:blow"],
    ["bow", "sling", "2 a:blow b:blow"],
    ["dagger", "longsword", "2 a:blow | 2 b:blow"],
    ["dagger", "spear", "2 a:blow | 2 a:blow | 2 b:blow"],
    ["longsword", "halberd", "2 a:blow | 2 b:blow"],
    ["longsword", "voulge", "2 a:blow | 2 a:blow | 2 b:blow"],
    ["short sword", "pike", "2 a:blow | 2 a:blow | 2 a:blow b:blow"],
    [undefined, "pike", "2 a:blow | 2 b:blow"],
  ])("order %s and %s by their factors", (fast, slow, moments) => {
    expect(duel("osric", fast, slow)).toBe(`1: ${moments}`);
  });

  it("put the third blow with the slower's, where weapon speed delays that", () => {
    expect(duel("segments", "dagger", "pike")).toBe("1: 2 a:blow | 2 a:blow | 6 a:blow b:blow");
  });

  it.each(
    [{ die: 3 }, { b: {} }, { b: at("a", 0, { action: "missile" }) }, { b: at("a", 0, { blows: 2 }) }].concat([
      { options: { ties: "none" } },
      { options: { tieBlows: false } },
    ]),
  )("give no further blow with %j", (change) => {
    expect(duel("osric", "dagger", "pike", change).match(/a:blow/g)).toHaveLength(1);
  });
});

describe("closing under the Multiplexor", () => {
  const wolf = { a: { blows: 4 } };

  it("strikes on a spot at its last pulse, and moves at second 0 of a later round", () => {
    const rounds = [{ declare: { a: { distance: 30 } } }, { declare: { a: { distance: 11, blows: 2 } } }];
    expect(brief("multiplexor", wolf, rounds)).toBe(
      "1: 1 a:move | 2 a:move | 3 a:move | 4 a:move | 5 a:move | 5 a:blow | 10 a:blow | 15 a:blow" +
        " | 2: 0 a:move | 1 a:move | 10 a:blow",
    );
  });

  it("counts from a declaration in mid-round, and goes on into the next round", () => {
    const rulings = [{ after: "15 a:blow", declare: { a: { distance: 65, pace: 10 } } }];
    expect(brief("multiplexor", wolf, [{ rulings }, {}]).split("15 a:blow | ")[1]).toBe(
      "16 a:move | 17 a:move | 18 a:move | 19 a:move | 2: 0 a:move | 1 a:move | 5 a:blow | 10 a:blow | 15 a:blow",
    );
  });

  it("keeps the ground covered when it is placed again, and stays engaged next round", () => {
    const table = new Table("multiplexor", { a: { blows: 2 }, b: { blows: "1/2" } }).begin({ a: at("b", 25) });
    table.do("next", { through: "moment" }).do("next", { through: "moment" });
    expect(viewOf(table.fight).page.declared.a.distance).toBe(20);
    expect(table.do("edit", { edit: { a: { stats: { pace: 10 } } } }).coming).toBe("2 a:move | 3 a:move | 10 a:blow");
    expect(table.nextRound().coming).toBe("0 a:blow | 10 a:blow");
  });

  it("follows a distance that is measured again, for the declared target only", () => {
    const table = new Table("multiplexor", { a: { blows: 2 }, b: {}, c: {} }).begin({
      a: at("b", 15),
      b: "none",
      c: "none",
    });
    expect(table.do("distance", { who: "a", target: "c", feet: 90 }).coming).toBe("1 a:move | 2 a:move | 10 a:blow");
    expect(table.do("distance", { who: "a", target: "b", feet: 10 }).coming).toBe("1 a:move | 10 a:blow");
  });
});

it("keeps a distance measured after the dice for the next round", () => {
  const dice = { party: 1, foes: 6 };
  const table = new Table("segments", { a: {}, b: {} }).begin({ a: at("b") }, dice);
  expect(table.do("distance", { who: "a", target: "b", feet: 30 }).coming).toBe("1 a:blow | 6 b:blow");
  expect(table.nextRound(dice).coming).toBe("3 a:blow | 6 b:blow");
});

it("tells a player no distance to a hidden creature", () => {
  const table = new Table("segments", { a: {}, b: { hidden: true } }).begin({ a: at("b", 40) });
  expect(viewOf(table.fight, { gm: false, owns: new Set(["a"]) }).page.declared.a).toEqual({ action: "attack" });
});

it("reads movement and distance as rulebooks print them", () => {
  const rates = [
    120,
    '12"',
    "12”",
    "12''",
    "120'",
    "120 ft",
    "120’ (40’)",
    '12"/24"',
    '12"//6"',
    "120 ft., fly 60 ft.",
  ];
  for (const rate of [...rates, "120 feet per round", "120 ft/round", "120/round", "40 yards", '12"@3"']) {
    expect(readMovement(rate), String(rate)).toBe(120);
  }
  expect(['1½"', "7,5"].map(readMovement)).toEqual([15, 7.5]);
  expect(["40 ft", '4"', "10 yds", "12 m", "1,5 metres"].map(readDistance)).toEqual([40, 40, 30, 40, 5]);
  expect(words.refusal(attempt(() => readMovement("fast (60)")).refusal)).toMatch(/^“fast \(60\)” is not a distance/);
});
