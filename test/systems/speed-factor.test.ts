import { expect, test } from "vitest";
import { adapterFor, Sheet } from "../../src/systems/index.ts";
import { brief } from "../engine/table.ts";

const sheetOf = (system, items = [], id = "speed-factor") =>
  new Sheet({ type: "character", system, items }, adapterFor("dnd5e"), { id });
const weapon = (value, properties) => ({
  id: "w",
  name: "Heirloom",
  type: "weapon",
  system: { equipped: true, type: { value, baseItem: "dagger" }, properties: new Set(properties) },
});

test("the modifier is the initiative bonus and the size", () => {
  const modifier = (size) => sheetOf({ attributes: { init: { total: 3 } }, traits: { size } }).stats().modifier;
  expect(["tiny", "sm", "med", "lg", "huge", "grg"].map(modifier)).toEqual([8, 5, 3, 1, -2, -5]);
  expect(sheetOf({ abilities: { dex: { value: 7 } } }).stats().modifier).toBe(-2);
});

test.each([
  ["martialM", [], 0],
  ["martialM", ["hvy", "two"], 4],
  ["simpleM", ["lgt", "fin", "thr"], -2],
  ["martialM", ["fin", "two"], 0],
  ["martialR", ["hvy", "two"], 0],
  ["martialR", ["lgt", "lod"], 5],
])("a %s weapon that is %j has speed %i", (type, properties, speed) => {
  expect(sheetOf({}, [weapon(type, properties)]).stats().speed).toBe(speed);
});

test("a spell's speed is its level, and the weapon in hand slows nothing but its own blows", () => {
  const spell = (level) => ({ id: `s${level}`, name: "Spell", type: "spell", system: { level } });
  const sheet = sheetOf({}, [weapon("martialM", ["hvy", "two"]), spell(0), spell(3)]);
  expect(sheet.arsenal().map(({ stats }) => stats.speed)).toEqual([4, 0, 3]);
  const rounds = ["attack", "move", { action: "cast", speed: 3 }].map((a) => ({ dice: { a: 10 }, declare: { a } }));
  expect(brief("speed-factor", { a: { sheet: sheet.stats() } }, rounds)).toBe(
    "1: 6 a:blow | 2: 10 a:move | 3: 7 a:effect",
  );
});

test("other rules get none of this, and those without factors none of the weapon table's", () => {
  const statsUnder = (id) => sheetOf({ traits: { size: "tiny" } }, [weapon("martialM", ["hvy", "two"])], id).stats();
  expect([statsUnder("individual").modifier, statsUnder("individual").speed, statsUnder("count-down").speed]).toEqual([
    undefined,
    2,
    undefined,
  ]);
});
