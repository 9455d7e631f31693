import { describe, expect, it } from "vitest";
import { findRules, optionSpecs, viewOf } from "../../../src/engine/index.ts";
import { SETS } from "../random-commands.ts";
import { brief, cast, fault, Table, trigger } from "../table.ts";

const sides = (party, foes, declare = {}, ...rulings) => [{ dice: { party, foes }, declare, rulings }];
const own = (a, b, declare = {}) => [{ dice: { a, b }, declare }];
const PAIR = { a: {}, b: {} };
const MACE = { a: { weapon: "mace", dexterity: 12 }, b: { weapon: "dagger" } };
const TIED = { a: { weapon: "mace", dexterity: 12, modifier: -5 }, b: { weapon: "dagger" } };
const BLOWS = { a: { blows: 4, dexterity: 12 }, b: { blows: 2 } };
const SPOILER = sides(3, 3, { a: cast(1) }, { after: "3 b:blow", hit: "a" });

/** An option, a fight, and its moments under that option. By default they are different. */
const bySegment = [
  [{ roundSeconds: 10 }, PAIR, sides(3, 3, { a: cast("6 s") }), "1: 3 a:begin | 3 b:blow | 9 a:effect"],
  [{ segments: 4 }, PAIR, [...sides(6, 6), ...sides(3, 3)], "2: 2 a:blow b:blow | 3 a:blow b:blow"],
  [{ die: 10 }, PAIR, sides(9, 9), "1: 9 a:blow b:blow"],
  [{ ties: "dexterity" }, { a: {}, b: { dexterity: 11 } }, sides(3, 3), "1: 3 b:blow | 3 a:blow"],
  [{ ties: "speed-dexterity" }, MACE, sides(3, 3, { a: "missile" }), "1: 3 b:blow | 3 a:blow"],
  [{ ties: "dexterity-speed" }, MACE, sides(3, 3, { a: "missile" }), "1: 3 a:blow | 3 b:blow"],
  [{ carryOver: false }, PAIR, sides(6, 6, { a: { move: 6 }, b: cast(7) }), "1: 6 b:begin | 10 b:effect | 10 a:blow"],
  [{ spoiledAtBegin: false }, PAIR, SPOILER, "1: 3 a:begin | 3 b:blow | 4 a:effect"],
  [{ surprisedOn: 0 }, PAIR, [], "", { party: 1, foes: 6 }],
  [{ surpriseDie: 8 }, PAIR, [], "S: 1 b:blow", { party: 1, foes: 8 }],
];

const CASES = {
  multiplexor: [
    [{ roundSeconds: 12 }, { a: { blows: 3 } }, [{}], "1: 0 a:blow | 4 a:blow | 8 a:blow"],
    [{ ties: "reach-blows" }, BLOWS, [{}], "1: 0 a:blow | 0 b:blow | 5 a:blow | 10 a:blow | 10 b:blow | 15 a:blow"],
    [{ ties: "none" }, BLOWS, [{}], "1: 0 a:blow | 0 b:blow | 5 a:blow | 10 a:blow b:blow | 15 a:blow"],
  ],
  segments: [
    ...bySegment,
    [{ wins: "high" }, PAIR, sides(6, 2), "1: 1 a:blow | 5 b:blow"],
    [{ weaponSpeed: false }, MACE, sides(3, 3), "1: 3 a:blow b:blow"],
    [{ spacing: 3 }, { a: { blows: 2 }, b: {} }, sides(3, 3, { b: "none" }), "1: 1 a:blow | 4 a:blow"],
    [{ firstAndLast: false }, { a: { blows: 2 }, b: {} }, sides(6, 1), "1: 1 b:blow | 4 a:blow | 6 a:blow"],
  ],
  osric: [
    ...bySegment,
    [{ wins: "low" }, PAIR, sides(6, 2), "1: 2 b:blow | 6 a:blow"],
    [{ weaponSpeed: true }, MACE, sides(3, 3), "1: 3 b:blow | 5 a:blow"],
    [{ spacing: 3 }, { a: { blows: 2 }, b: {} }, sides(3, 3, { b: "none" }), "1: 3 a:blow | 6 a:blow"],
  ],
  individual: [
    [{ roundSeconds: 10 }, PAIR, own(1, 1, { a: cast("6 s") }), "1: 1 b:blow | 7 a:effect"],
    [{ die: 20 }, PAIR, own(20, 1), "1: 1 b:blow | 20 a:blow"],
    [{ wins: "high" }, PAIR, own(10, 1), "1: 1 a:blow | 10 b:blow"],
    [{ ties: "speed" }, TIED, own(1, 1), "1: 3 b:blow | 3 a:blow"],
    [{ ties: "dexterity" }, TIED, own(1, 1), "1: 3 a:blow | 3 b:blow"],
    [{ weaponSpeed: false }, MACE, own(1, 1), "1: 1 a:blow b:blow"],
  ],
  "speed-chart": [
    [{ ties: "none" }, BLOWS, [{}], "1: 12 a:blow b:blow | 12 a:recovery b:recovery"],
    [{ ties: "blows" }, BLOWS, [{}], "1: 12 b:blow | 12 a:blow | 12 a:recovery b:recovery"],
    [{ recovery: false }, PAIR, [{}], "1: 12 a:blow b:blow"],
  ],
  "count-up": [
    [{ roundLength: 4 }, PAIR, [...own(1, 5), {}], "1: 1 a:blow | 2: 5 b:blow | 6 a:blow"],
    [{ wins: "high" }, PAIR, own(4, 3), "1: 9 a:blow | 10 b:blow"],
    [{ wins: "high", die: 10 }, PAIR, own(4, 3), "1: 7 a:blow | 8 b:blow"],
    [{ ties: "speed" }, MACE, own(10, 10), "1: 10 b:blow | 10 a:blow"],
    [{ weaponSpeed: false }, MACE, own(5, 6), "1: 5 a:blow | 6 b:blow | 10 a:blow"],
  ],
  "speed-factor": [
    [{ roundSeconds: 12 }, PAIR, own(9, 3, { a: cast("12 s") }), "1: 9 a:effect | 3 b:blow"],
    [{ die: 30 }, PAIR, own(30, 1), "1: 30 a:blow | 1 b:blow"],
    [{ ties: "dexterity" }, MACE, own(5, 5), "1: 5 a:blow | 5 b:blow"],
    [{ ties: "speed" }, { a: { speed: 2 }, b: {} }, own(7, 5), "1: 5 b:blow | 5 a:blow"],
  ],
  "strike-ranks": [
    [{ roundSeconds: 6 }, { a: {} }, [{ declare: { a: cast("2 s") } }], "1: 3 a:begin | 7 a:effect"],
    [{ ranks: 10 }, { a: {} }, [{ declare: { a: "missile" } }], "1: 3 a:blow"],
    [{ reload: 3 }, { a: {} }, [{ declare: { a: "missile" } }], "1: 3 a:blow | 9 a:blow"],
    [{ ties: "none" }, MACE, [{}], "1: 5 a:blow b:blow"],
  ],
  "count-down": [
    [{ roundSeconds: 30 }, PAIR, own(3, 1, { a: cast("1 s") }), "1: 3 a:begin | 2 a:effect | 1 b:blow"],
    [{ cost: 2 }, PAIR, own(4, 1), "1: 4 a:blow | 2 a:blow | 1 b:blow"],
    [{ passes: true }, PAIR, own(6, 1), "1: 6 a:blow | 1 b:blow | 3 a:blow"],
    [{ ties: "dexterity" }, MACE, own(2, 2), "1: 2 a:blow | 2 b:blow"],
  ],
  phases: [
    [{ order: "melee, magic, missiles, movement" }, PAIR, sides(6, 2), "1: 1 a:blow | 5 b:blow"],
    [{ interleave: true }, PAIR, sides(6, 2), "1: 7 a:blow | 8 b:blow"],
    [{ roundSeconds: 60 }, PAIR, sides(6, 2, { a: cast("1 minute") }), "1: 3 a:effect | 8 b:blow"],
    [{ die: 8 }, PAIR, sides(7, 8), "1: 4 b:blow | 8 a:blow"],
    [{ surprisedOn: 3 }, PAIR, [], "S: 4 b:blow", { party: 3, foes: 6 }],
    [{ surpriseDie: 8 }, PAIR, [], "S: 4 b:blow", { party: 1, foes: 8 }],
  ],
};
/** `aftermath.test.ts` tries parting blows and dying. */
const COMMON = ["spoiledBy", "triggerSurvives", "moveAbandons", "holdLapses", "partingBlows", "deadAt"];

/** These need distances or a duel, and `closing.test.ts` tries them. */
const TRIED_IN_CLOSING = ["meleeRange", "closingStrikes", "tieBlows"];

describe.each(SETS)("the options of %s", (rules) => {
  it.each(CASES[rules])("%j changes the fight", (options, roster, rounds, moments, surprise) => {
    const usual = () => {
      try {
        return brief(rules, roster, rounds, { surprise });
      } catch (error) {
        return error.message;
      }
    };
    expect(brief(rules, roster, rounds, { options, surprise })).toBe(moments);
    expect(usual()).not.toBe(moments);
  });

  it("are all tried here", () => {
    // A die that is rolled by formula changes no placement, and is tried with its formula.
    const rolled = findRules(rules).dice?.formula ? ["die"] : [];
    const tried = new Set([...COMMON, ...rolled, ...CASES[rules].flatMap(([options]) => Object.keys(options))]);
    expect(
      optionSpecs(findRules(rules))
        .map(({ key }) => key)
        .filter((key) => !TRIED_IN_CLOSING.includes(key))
        .sort(),
    ).toEqual([...tried].sort());
  });

  const dice = { side: { party: 1, foes: 1 }, combatant: { a: 1, b: 1 } }[findRules(rules).dice?.by ?? ""];
  const waits = findRules(rules).declaresFirst ? {} : undefined;
  const each = findRules(rules).dice?.once ? undefined : (dice ?? waits);
  const begun = (options: object, a: object | string) =>
    new Table(rules, { a: { dexterity: 12 }, b: {} }, options).begin({ a }, dice ?? waits);
  const landing = (table: Table) => viewOf(table.fight).page.events.find(({ kind }) => kind === "effect").state;

  it.each([
    ["spoiledBy", "hit", "out", cast, "hit", { who: ["a"] }],
    ["triggerSurvives", false, true, trigger, "out", { who: ["a"] }],
    ["moveAbandons", true, false, cast, "declare", { declare: { a: "move" } }],
  ])("%s loses a landing as %s, and keeps it as %s", (key, loses, keeps, timed, type, fields) => {
    const after = (value) =>
      landing(
        begun({ [key]: value }, timed("3 rounds"))
          .nextRound(each)
          .do(type, fields),
      );
    expect([after(loses), after(keeps)]).toEqual(["lost", "coming"]);
  });

  it("holdLapses says whether a hold outlasts its round, and its owner's next blow", () => {
    const heldAfter = (holdLapses: string) => {
      const table = begun({ holdLapses }, "hold");
      const { id } = viewOf(table.fight).held[0];
      return [1, 2].map(() => viewOf(table.nextRound(each).fight).held.filter((event) => event.id === id).length);
    };
    expect(heldAfter("round")).toEqual([0, 0]);
    expect(heldAfter("never")).toEqual([1, 1]);
    if (rules.startsWith("count-")) expect(() => heldAfter("blow")).toThrow("not one of: round, never");
    else expect(heldAfter("blow")).toEqual([1, 0]);
  });
});

it("refuses an option that a set does not have", () => {
  expect(fault({ rules: "osric", options: { firstAndLast: true }, combatants: [] })).toMatch(
    /^options: The key “firstAndLast” is not known/,
  );
});

it("does not charge the new round for a blow held from the last", () => {
  const table = new Table("multiplexor", { a: {}, b: {} }, { holdLapses: "never" }).begin({ a: "hold" }).nextRound();
  expect(table.coming).toBe("0 a:blow b:blow");
});
