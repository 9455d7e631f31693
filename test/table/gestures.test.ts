import { expect, test } from "vitest";
import { combatOf, combatWrites, declare, events, idFor, seatUnseen, viewOf } from "./seats.ts";

const creatures = [{ name: "Ada", owner: "ann" }, { name: "Orc 1" }, { name: "Orc 2" }];
const together = (...commands) => ({ type: "together", commands });

test("commands given together are one write and one Undo, all or nothing, and each is permitted", async () => {
  const { world, gm, ann, ask, must, press } = await seatUnseen({ creatures, rules: "multiplexor" });
  await press(gm, "startCombat");
  const { page } = viewOf(gm);
  const holds = page.events.filter(({ who }) => who !== idFor("Ada")).map(({ id }) => ({ type: "hold", event: id }));
  const kill = { type: "out", who: [idFor("Orc 1")], reason: "Dead" };
  const writes = combatWrites(world).length;

  expect((await ask(gm, together(...holds, holds[0]))).refusal.code).toBe("notHoldable");
  expect((await ask(gm, together(kill, { type: "undo" }))).refusal).toMatchObject({
    code: "onlyAlone",
    place: "commands[1]",
  });
  expect((await ask(ann, together(declare("Ada", { action: "hold" }), kill))).refusal.code).toBe("gmOnly");
  expect(combatWrites(world)).toHaveLength(writes);

  await must(gm, together(...holds, kill));
  const orc = combatOf(gm).combatants.get(idFor("Orc 1"));
  expect([events(gm, "held", "Orc 2").length, orc.isDefeated, combatWrites(world).length]).toEqual([
    1,
    true,
    writes + 1,
  ]);
  await must(gm, { type: "undo" });
  expect([viewOf(gm).page, orc.isDefeated]).toEqual([page, false]);
});
