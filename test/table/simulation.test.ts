import { expect, test } from "vitest";
import { fightsFor, simulate, together } from "./simulation.ts";

test("2,000 random commands from two GMs and four players leave everybody with the same fight", async () => {
  const tallies = [];
  for (const fight of fightsFor(2000)) tallies.push(await simulate(fight));
  const tally = together(tallies);
  expect(tally.faults).toEqual([]);
  // Only a sender who leaves at that very moment goes without an answer.
  expect(tally.accepted + tally.refused).toBeGreaterThan(1940);
  expect(tally.stored).toBeGreaterThan(400);
  const { reloads, dropouts, staleWrites, failedWrites, timesOff } = tally;
  expect(Math.min(reloads, dropouts, staleWrites, failedWrites, timesOff)).toBeGreaterThan(0);
}, 600_000);
