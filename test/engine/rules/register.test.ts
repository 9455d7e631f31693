import { expect, it } from "vitest";
import {
  allRules,
  applyCommand,
  attempt,
  diceFormula,
  findRules,
  registerRules,
  type Rules,
} from "../../../src/engine/index.ts";
import { accepted, cast, Table } from "../table.ts";

const countdown: Rules<{ top: number }> = {
  id: "countdown",
  name: "Countdown",
  unit: "count",
  options: [{ key: "top", kind: "number", default: 20, least: 1, most: 30 }],
  clock: ({ top }) => ({ length: top, seconds: 6, segment: 1 }),
  spendsBlows: true,
  uses: ["dexterity"],
  place: (actors, { options }) =>
    actors.map(({ id, dexterity }) => ({ who: id, kind: "blow", time: options.top - dexterity, why: {} })),
  rank: (kind) => [kind === "effect" ? -1 : 0],
};

it("plays a registered set with its options, spells and rulings", () => {
  registerRules(countdown);
  expect(allRules().at(-1)).toBe(countdown);
  const table = new Table("countdown", { a: { dexterity: 14 }, b: {} }, { top: 15 }).begin({ a: cast(6) });
  expect(table.coming).toBe("1 a:begin | 5 b:blow | 7 a:effect");
  expect(table.next().do("hit", { who: ["a"] }).coming).toBe("5 b:blow");
});

it("lets a module's set take the place of ours, but not of another module's", () => {
  const own = { ...countdown, id: "strike-ranks" };
  registerRules(own);
  expect([findRules("Strike Ranks"), findRules("count-down").clock({}).down]).toEqual([own, true]);
  expect(() => registerRules(own)).toThrow("rulesTaken");
});

it("runs a registered set's clock downward, and rolls its formula", () => {
  registerRules({
    ...countdown,
    id: "falling",
    clock: () => ({ length: 12, seconds: 6, segment: 1, down: true }),
    dice: { by: "combatant", formula: ({ dexterity }) => `2d6 + ${dexterity}` },
    spendsBlows: false,
    place: (actors) => actors.map(({ id, die }) => ({ who: id, kind: "blow", time: die, why: {} })),
  });
  const table = new Table("falling", { a: { dexterity: 3 }, b: {} }).begin({}, { a: 7, b: 21 });
  expect([table.coming, diceFormula(table.fight, "a")]).toEqual(["21 b:blow | 7 a:blow", "2d6 + 3"]);
});

it.each([
  [{ ...countdown, id: "Countdown" }, /“Countdown” are already registered/],
  [{ ...countdown, id: "other", place: undefined }, /no usable “place”/],
  [{ ...countdown, id: "other", unit: "tick" }, /no usable “unit”/],
  [null, /no usable “id”/],
])("refuses a set that cannot be used, saying why", (rules, message) => {
  expect(() => accepted(attempt(() => ({ done: registerRules(rules) })))).toThrow(message);
});

it("says what is missing when a stored fight's rules are not installed", () => {
  const { fight } = new Table("multiplexor", { a: {} }).begin();
  const stored = { ...fight, round: { ...fight.round, rules: { id: "gone" } } };
  expect(applyCommand(stored, { type: "next" })).toMatchObject({
    refusal: { code: "unknownRules", data: { value: "gone" } },
  });
});
