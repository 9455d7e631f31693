import { expect, test } from "vitest";
import { simulate } from "./simulation.ts";

test("2,000 random commands from two GMs and four players leave everybody with the same fight", async () => {
  const tally = await simulate({ commands: 2000 });
  expect(tally.faults).toEqual([]);
  expect(tally.accepted + tally.refused + tally.unheard).toBe(2000);
  expect(tally.stored).toBeGreaterThan(400);
  expect(Math.min(tally.reloads, tally.dropouts)).toBeGreaterThan(0);
}, 600_000);
