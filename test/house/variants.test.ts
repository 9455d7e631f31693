import { expect, test } from "vitest";
import { allRules, attempt, optionSpecs } from "../../src/engine/index.ts";
import { sampleRound } from "../../src/ui/house/sample-round.ts";
import { readVariants, withImported, writeVariants } from "../../src/engine/formats/house-rules.ts";
import { words } from "../../tools/words.ts";

const QUICK = { id: "multiplexor", name: "Quick", options: { roundSeconds: 12 } };
const fileOf = (variant) => JSON.stringify({ format: 1, houseRules: [variant] });

test("a file comes back the same, also as an editor leaves it", () => {
  expect(readVariants(writeVariants([QUICK]))).toEqual([QUICK]);
  const typed = '{"Format":"1","House Rules":{"ID":"Multiplexor","name":" Quick","options":{"round seconds":"12"},}}';
  expect(readVariants(`\ufeff${typed}`)).toEqual([QUICK]);
});

test.each([
  ["", "emptyFile", undefined],
  ["[]", "notHouseRules", undefined],
  ['{"rules":"osric","combatants":[]}', "isFight", undefined],
  ['{"format":2,"variants":{}}', "newerFile", undefined],
  [fileOf({ id: "osric" }), "missing", "houseRules[0].name"],
  [fileOf({ ...QUICK, id: "chess" }), "unknownRules", "houseRules[0].id"],
  [fileOf({ ...QUICK, options: { die: 10 } }), "unknownKey", "houseRules[0].options"],
  [fileOf({ ...QUICK, options: { roundSeconds: 0 } }), "outOfRange", "houseRules[0].options.roundSeconds"],
])("%s is refused", (text, code, place) => {
  const { refusal } = attempt(() => readVariants(text));
  expect([refusal.code, refusal.place]).toEqual([code, place]);
});

test("an import replaces nothing, and importing twice adds nothing", () => {
  const other = { id: "osric", name: "quick" };
  const { list, arrivals } = withImported([QUICK], [other, QUICK, other]);
  expect(list).toEqual([QUICK, { id: "osric", name: "quick (2)" }]);
  expect(arrivals.map(({ outcome }) => outcome)).toEqual(["renamed", "known", "known"]);
});

test.each(allRules())("the sample round of $id plays at every option's extremes", (rules) => {
  for (const spec of optionSpecs(rules)) {
    for (const value of spec.choices ?? (spec.kind === "switch" ? [true, false] : [spec.least, spec.most])) {
      const { rows } = sampleRound({ id: rules.id, options: { [spec.key]: value } }, words);
      expect(rows.length, `${spec.key} ${value}`).toBeGreaterThan(0);
    }
  }
});

test("the sample round shows what spoils a spell, and what carries over", () => {
  const landing = (who, options) =>
    sampleRound({ id: "segments", options }, words).rows.findLast((row) => row.who === who);
  expect(landing("Mage", {})).toMatchObject({ deed: "Lightning lands", result: "Spoiled" });
  expect(landing("Mage", { spoiledBy: "out" })).toMatchObject({ deed: "Lightning lands", result: "" });
  expect(landing("Priest", {}).time).toBe("Segment 1 (Round 2)");
  expect(landing("Priest", { carryOver: false }).time).toBe("Segment 10");
});
