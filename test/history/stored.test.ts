import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newFight, perform, TABLE_PREFERENCES } from "../../src/engine/index.ts";
import { FORMAT } from "../../src/history/index.ts";
import { diff, patched } from "../../src/history/stored/patch.ts";
import { asJson, StoredFight } from "./stored-fight.ts";
import { cases } from "../cases.ts";

test("a patch turns one JSON value into the other", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, "", "set", false, true, null),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom("id", "set", "keys", "list"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  const property = fc.property(value, value, (before, after) => {
    expect(patched(before, asJson({ patch: diff(before, after) }).patch)).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: cases(1000) });
});

test.each(["format-1/world", "format-2/world", "format-2/history"])(
  "every version in %s is the same once the next command has written it in today's format",
  (name) => {
    const file = JSON.parse(readFileSync(`test/fixtures/${name}.json`, "utf8"));
    const stored = new StoredFight((file.world ?? file).combats[0].flags["blow-by-blow"]);
    const before = [...stored.journal.versions.values()];
    stored.send("undo");
    expect([stored.flags.format, before.length > 30]).toEqual([FORMAT, true]);
    expect([...stored.journal.versions.values()].slice(0, -1)).toEqual(before);
  },
);

test("finished rounds are stored in far less than their working size, and read back whole", () => {
  const creatures = Array.from({ length: 30 }, (_, i) => ({ id: `${i}`.padEnd(16, "x"), stats: { blows: "2" } }));
  const declare = Object.fromEntries(creatures.map(({ id }) => [id, { action: "attack", target: creatures[0].id }]));
  const start = [{ type: "join", creatures }, { type: "declare", declare }, { type: "start" }];
  let fight = start.reduce(perform, newFight({ id: "multiplexor" }, TABLE_PREFERENCES));
  const stored = StoredFight.of(fight);
  for (let round = 1; round <= 10; round++) {
    fight = perform(fight, { type: "next", through: "round" });
    stored.send({ type: "next", through: "round" });
  }
  stored.reload();
  expect(stored.fight).toEqual(fight);
  expect(JSON.stringify(stored.flags).length).toBeLessThan(0.75 * JSON.stringify(fight).length);
});

test("the base holds the roster once, and a plain step only where the marker goes", () => {
  const creatures = ["first", "second"].map((id) => ({ id, name: `The ${id} orc`, stats: { blows: "2" } }));
  const start = [{ type: "join", creatures }, { type: "start" }, { type: "next" }];
  const fight = start.reduce(perform, newFight({ id: "multiplexor" }, TABLE_PREFERENCES));
  const stored = StoredFight.of(fight);
  stored.send("next");
  expect(JSON.stringify(stored.flags.bases).match(/The first orc/g)).toHaveLength(1);
  expect(stored.flags.log[stored.flags.head]).not.toMatch(/played|from/);
  stored.reload();
  expect(stored.fight).toEqual(perform(fight, { type: "next" }));
  expect(stored.fight.first.roster).toHaveLength(2);
});
