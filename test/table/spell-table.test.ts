import { expect, test } from "vitest";
import { briefOf } from "../../src/engine/index.ts";
import { played } from "../engine/table.ts";
import { api, combatOf, declare, events, idFor, plain, seat, seatUnseen, viewOf } from "./seats.ts";

const creatures = [{ name: "Mage", owner: "ann" }, { name: "Priest" }];
const cast = (label, more) => ({ action: "cast", label, ...more });
const timeOf = (client, name) => viewOf(client).page.declared[idFor(name)].time;

test("a name is enough, by the caster's class, and an export does not depend on the table", async () => {
  const { gm, ann, must, ask, press } = await seatUnseen({ creatures, rules: "osric" });
  await must(gm, declare("Priest", cast("Find Familiar")));
  expect(timeOf(gm, "Priest")).toMatch(/^\d+ hour$/);
  await must(gm, declare("Priest", cast("hold person", { time: "1 round" })));
  expect(timeOf(gm, "Priest")).toBe("1 round");
  await must(gm, declare("Priest", cast("hold person")));
  await must(ann, declare("Mage", cast("Hold Person")));
  expect([timeOf(gm, "Mage"), timeOf(gm, "Priest")]).toEqual(["3 segment", "5 segment"]);
  expect((await ask(ann, declare("Mage", cast("Zap")))).refusal.code).toBe("noTime");

  await gm.game.settings.set("blow-by-blow", "spells", JSON.stringify([{ name: "Hold Person", time: "1 segment" }]));
  await press(gm, "startCombat");
  await must(gm, { type: "next", dice: { party: 1, foes: 1 } });
  expect(events(gm, undefined, "Mage")).toEqual(["1 Mage:begin", "4 Mage:effect"]);
  await press(gm, "nextTurn", 3);
  expect(briefOf(played(plain(await api(gm).exportFight(combatOf(gm))))).join()).toContain(
    `1 4 ${idFor("Mage")}:effect`,
  );
});

test("other rules do not use the table", async () => {
  const { gm, ask } = await seatUnseen({ creatures, rules: "count-up" });
  expect((await ask(gm, declare("Mage", cast("Sleep")))).refusal.code).toBe("noTime");
});

test("the GM's edit reaches a player's panel, and the landing starts from the table", async () => {
  const { world, gm, ann, must, press } = await seat({ creatures, rules: "segments" });
  const on = (client, selector) => client.document.querySelector(selector);
  const click = async (client, selector) => (on(client, selector).click(), world.settle());
  const type = async (client, selector, value) => {
    Object.assign(on(client, selector), { value }).dispatchEvent(new client.window.Event("input", { bubbles: true }));
    await world.settle();
  };
  await new (gm.game.settings.menus.get("blow-by-blow.spellTable").type)().render({ force: true });
  await type(gm, "#blow-spells [name=sought]", "haste");
  await type(gm, "#blow-spells [data-column=time]", "4");
  await click(gm, "#blow-spells [data-action=save]");

  await press(gm, "startCombat");
  await must(ann, declare("Mage", cast("Sleep")));
  await api(ann).open("declare");
  await world.settle();
  if (!on(ann, ".blow-panel [name=spell]")) await click(ann, ".blow-panel [data-action=more]");
  await type(ann, ".blow-panel [name=spell]", "haste");
  expect(on(ann, ".blow-panel").textContent).toContain("From the spell table: Haste");
  await click(ann, ".blow-panel [data-action=ready]");
  expect(timeOf(gm, "Mage")).toBe("4 segment");

  while (viewOf(gm).now[0]?.kind !== "effect") await must(gm, { type: "next" });
  await click(gm, ".blow-bar [data-action=affects]");
  await type(gm, ".blow-menu [name=level]", "5");
  await click(gm, ".blow-menu [data-action=give]");
  expect(viewOf(gm).conditions).toMatchObject([{ who: idFor("Mage"), rate: "2", until: { round: 9 } }]);
});
