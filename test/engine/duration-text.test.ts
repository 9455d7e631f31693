import { expect, test } from "vitest";
import { readDuration } from "../../src/engine/input/index.ts";
import { durationText } from "../../src/engine/input/duration-text.ts";

test.each([
  ["9 round", "9 rounds"],
  ["1 round + 11 segment", "1 round + 11 segments"],
  ["1/2 turn", "1/2 turn"],
  ["3/2 hour", "3/2 hours"],
  ["5 s", "5 s"],
])("%s stands in a field as %s, and is read back the same", (stored, shown) => {
  expect([durationText(stored), readDuration(shown)]).toEqual([shown, stored]);
});
