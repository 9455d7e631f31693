import { expect, test } from "vitest";
import { fightsFor, simulate, together } from "./simulation.ts";

test("2,000 random commands from two GMs and four players leave everybody with the same fight", async () => {
  const tallies = [];
  for (const fight of fightsFor(2000)) tallies.push(await simulate(fight));
  const tally = together(tallies);
  expect(tally.faults).toEqual([]);
  expect(tally.accepted + tally.refused + tally.unheard).toBe(2000);
  expect(tally.stored).toBeGreaterThan(400);
  expect(Math.min(tally.reloads, tally.dropouts)).toBeGreaterThan(0);
}, 600_000);
