import { expect, test } from "vitest";
import { ownedBy, openEncounter } from "./system-seats.ts";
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

test("Last round takes a spell's speed from the sheet, and for a player leaves out the GM's condition", async () => {
  const items = [{ _id: idFor("Web"), name: "Web", type: "spell", system: { level: 2 } }];
  const actors = [{ name: "Mage", type: "character", ...ownedBy("player"), items }];
  const { world, gm, send, view } = await openEncounter({ system: { id: "dnd5e" }, actors, rules: "speed-factor" });
  const ann = await world.connect("player");
  const web = { action: "cast", label: "Web", item: idFor("Web"), speed: 2, condition: { lasts: "1 round" } };
  await send({ type: "start" });
  await send({ type: "declare", declare: { [idFor("Mage")]: web } });
  await send({ type: "next", through: "round" });
  await gm.game.actors.getName("Mage").items.getName("Web").update({ "system.level": 5 });
  await world.settle();
  ann.document.querySelector("[data-action=same]").click();
  await world.settle();
  const { speed, condition } = view().page.declared[idFor("Mage")];
  expect([speed, condition]).toEqual([5, undefined]);
});
