import { expect, test } from "vitest";
import { exportFight, readFightFile } from "../../src/engine/index.ts";
import { accepted, Table } from "./table.ts";

test("an export of 120 creatures and 100 rounds can be read", () => {
  const ids = Array.from({ length: 120 }, (_, i) => `${i}`.padEnd(16, "x"));
  const table = new Table("multiplexor", Object.fromEntries(ids.map((id) => [id, {}])));
  table.begin(Object.fromEntries(ids.map((id) => [id, { weapon: "long sword", target: ids[0] }])));
  for (let blow = 0; blow < 120; blow++) table.do("next", { hit: true, note: "3 hp, ".repeat(33) });
  // One round is repeated, since playing all of them would be slow. It is indented as the saved file is.
  const file = exportFight(table.fight);
  const text = JSON.stringify({ ...file, rounds: Array(100).fill(file.rounds[0]) }, null, 2);
  expect(text.length).toBeGreaterThan(6_700_000);
  expect(accepted(readFightFile(text)).file.rounds).toHaveLength(100);
});
