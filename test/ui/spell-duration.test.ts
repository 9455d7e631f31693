import { expect, test } from "vitest";
import { isInstant, needsLevel, spellDuration } from "../../src/ui/conditions/spell-duration.ts";

test.each([
  ["5 rounds/level", "15 rounds"],
  ["1 rd./level", "3 rd."],
  ["3 rds. + 1 rd./level", "3 rds. + 3 rd."],
  ["2 rounds + 1/level", "2 rounds + 3 rounds"],
  ["4 + 1 round/level", "7 round"],
  ["One turn per level of the caster", "3 turn"],
  ["6 turns +1 per level", "6 turns +3 turns"],
  ["1 round/2 levels", "1 round"],
  ["½ hour per caster level", "3/2 hour"],
  ["1d4 rounds/level", "3d4 rounds"],
  ["2d4 rounds", "2d4 rounds"],
  ["4-16 turns", "4d4 turns"],
  ["2–5 rounds", "1d4+1 rounds"],
  ["1-1/2 rounds", "1-1/2 rounds"],
  ["Concentration, up to 1 minute", "1 minute"],
  ["Permanent", ""],
  ["Until dispelled", ""],
])("%s at level 3 is %j", (written, duration) => {
  expect(spellDuration(written, 3)).toBe(duration);
  expect(needsLevel(written)).toBe(written.includes("level"));
});

test("a spell that is over at once has no duration", () => {
  expect(["Instantaneous", "Inst.", "1 round"].map(isInstant)).toEqual([true, true, false]);
});
