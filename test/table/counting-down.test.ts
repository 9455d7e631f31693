import { expect, test } from "vitest";
import { calls, combatOf, idFor, seatUnseen, viewOf } from "./seats.ts";

const system = { fake: "ignores-skipped" };

test("under speed factor the system sees ordinary turns, highest first, and six seconds a round", async () => {
  const creatures = [{ name: "Fighter", stats: { blows: 3 } }, { name: "Orc" }];
  const { gm, ann, must, press } = await seatUnseen({ creatures, system, rules: "speed-factor" });
  await press(gm, "startCombat");
  await must(gm, { type: "next", dice: { [idFor("Fighter")]: 4, [idFor("Orc")]: 18 } });
  await press(gm, "nextTurn");
  expect(ann.game.time.worldTime).toBe(0);
  await press(gm, "nextTurn");
  expect(calls(gm).filter((call) => /^(start|end)Turn /.test(call))).toEqual([
    "startTurn Orc",
    "endTurn Orc",
    "startTurn Fighter",
    "endTurn Fighter",
  ]);
  expect([combatOf(ann).round, ann.game.time.worldTime]).toEqual([2, 6]);
});

test("under count-down each creature's own dice are rolled, and a round is three seconds", async () => {
  const creatures = [{ name: "Runner", stats: { dice: 4 } }, { name: "Guard" }];
  const { gm, ann, must, press } = await seatUnseen({ creatures, system, rules: "count-down" });
  gm.CONFIG.Dice.randomUniform = () => 0.01;
  await press(gm, "startCombat");
  await must(gm, { type: "next" });
  expect(Object.values(viewOf(gm).page.dice)).toEqual([24, 6]);
  await press(gm, "nextRound");
  expect(ann.game.time.worldTime).toBe(3);
});
