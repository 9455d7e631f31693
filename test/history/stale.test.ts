// A write from a tab that has missed others, read by one who saw none of them.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/engine/index.ts";
import { amendment } from "../../src/history/index.ts";
import { range } from "../../src/util/index.ts";
import { cases } from "../cases.ts";
import { Chance } from "../engine/random-commands.ts";
import { Table } from "../engine/table.ts";
import { merged, StoredFight } from "./stored-fight.ts";

const nextRound = { type: "next", through: "round" };
const COMMANDS = ["next", nextRound, nextRound, nextRound, { type: "next", hit: true }, "undo", "back", "backRound"];
const begun = () => {
  const stored = StoredFight.of(new Table("multiplexor", { ada: {}, orc: {} }).fight);
  stored.send("start", ...range(125).map(() => nextRound));
  return stored.flags;
};
const kept = ({ journal }) => [...journal.versions.values()].map((each) => ({ ...each, from: undefined }));

test.each([
  ["a long fight", begun()],
  [
    "an earlier format",
    JSON.parse(readFileSync("test/fixtures/format-3/history.json")).world.combats[0].flags["blow-by-blow"],
  ],
])("a stale write, however late and whatever it deletes, changes no version of %s", (_name, flags) => {
  const property = fc.property(fc.integer(), (seed) => {
    const chance = new Chance(seed);
    const send = (stored) => attempt(() => ({ fight: stored.send(chance.pick(COMMANDS)) }));
    let stored = new StoredFight(flags, "main");
    const late = [];
    for (let i = 0; i < 12; i++) {
      const stalled = new StoredFight(stored.flags, `tab${i}`);
      send(stalled);
      const { head } = stored.journal;
      send(stored);
      if (stalled.lastWrite && stored.journal.head !== head) late.push(stalled.lastWrite);
      if (late.length === 0 || chance.next() < 0.6) continue;
      const [write] = late.splice(chance.whole(0, late.length - 1), 1);
      const before = kept(stored);
      stored = new StoredFight(merged(stored.flags, write), "main");
      expect(kept(stored)).toEqual(before);
      expect(stored.journal.counts(write.head)).toBe(false);
    }
  });
  fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? cases(8)) });
});

test("a stale write's world time is owed until a write settles it, and the log does not grow", () => {
  const stored = new StoredFight(begun(), "main");
  const stalled = new StoredFight(stored.flags, "old");
  stalled.write(amendment(stalled.journal, stalled.fight), { seconds: 6 });
  stored.send(nextRound);
  stored.flags = merged(stored.flags, stalled.lastWrite);
  const owed = () => (stored.reload(), [...stored.journal.staleWrites]);
  owed();
  stored.send(nextRound, nextRound, nextRound);
  expect(owed()).toEqual([[stalled.lastWrite.head, 6]]);
  stored.write(amendment(stored.journal, stored.fight), { settles: [stalled.lastWrite.head] });
  for (let i = 0; i < 4; i++) {
    stored.send(nextRound);
    expect(owed()).toEqual([]);
  }
  const { log, bases } = stored.flags;
  expect([stalled.lastWrite.head in log, Object.keys(bases).length]).toEqual([false, 2]);
  expect(Object.keys(log).length).toBeLessThan(125);
});

test("a missing step is damage, and not a fight that has gone back", () => {
  const flags = begun();
  for (const key of Object.keys(flags.log).slice(-3))
    expect(() => new StoredFight(merged(flags, { log: { [key]: null } }))).toThrow();
});
