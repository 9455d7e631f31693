import { axeFindings, expect, test } from "./table.ts";

const hero = (name) => ({ id: name.toLowerCase(), name, side: "party" });
const FIGHT = {
  rules: "osric",
  combatants: [
    ...["Brunna", "Otho", "Hal", "Archer", "Mage"].map(hero),
    ...Array.from({ length: 12 }, (_, i) => ({ id: `orc${i}`, name: `Orc ${i + 1}`, side: "foes", weapon: "Spear" })),
    { id: "ogre", name: "Ogre", side: "foes", weapon: "Club" },
    { id: "shaman", name: "Shaman", side: "foes" },
  ],
};
const CARDS = ["Orc squad 1 ×6", "Orc squad 2 ×4", "Orc ×2"];

const order = (page, command) => page.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command);
const shot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const cards = (page) => page.locator(".blow-group > .blow-declarer b");

/** "charge Brunna", for each foe but the shaman. */
const declared = (gm) =>
  gm.evaluate(() => {
    const { creatures, page } = game.modules.get("blow-by-blow").api.view();
    const nameOf = (id) => creatures.find((each) => each.id === id)?.name ?? "";
    const foes = creatures.filter(({ name }) => /^O[rg]/.test(name));
    return foes.map(({ id }) => `${page.declared[id]?.action} ${nameOf(page.declared[id]?.target)}`.trim());
  });

const CHARGES = ["charge Brunna", "charge Otho", "charge Hal"];
const SHOTS = ["missile Archer", "missile Mage"];
const PLAN = [...CHARGES, ...CHARGES, ...SHOTS, ...SHOTS, "hold", "hold", "charge Brunna"];

async function open(openGmTable) {
  const seats = await openGmTable({
    fight: FIGHT,
    bare: true,
    data: { settings: { "blow-by-blow.defaultRules": "osric" } },
  });
  await seats.gm.locator("[data-action=startCombat]").click();
  // Selecting tokens opens the panel only once declarations are open.
  await expect(seats.gm.locator(".blow-bar [data-action=next]")).toBeVisible();
  return { ...seats, panel: seats.gm.locator(".blow-panel") };
}

test("a mob is parted and aimed from the panel alone, and a stack is ruled on at once", async ({ openGmTable }) => {
  const { gm, panel } = await open(openGmTable);
  const press = async (...names) => {
    for (const name of names) await panel.getByRole("button", { name, exact: true }).click();
  };
  await gm.locator("[data-action=openGroup]").click();
  await panel.getByRole("radio", { name: "Charge" }).click();
  await press("6", "Ogre", "Brunna", "Otho", "Hal");
  await shot(gm, "panel");
  expect(await axeFindings(gm, ".blow-panel")).toEqual([]);
  await press("Ready");
  await expect(panel.locator("[name=who] :checked")).toHaveText("Orc ×6");
  await panel.getByRole("radio", { name: "Missile" }).click();
  await press("4", "Archer", "Mage", "Ready");
  await expect(panel.locator("[name=who] :checked")).toHaveText("Orc ×2");
  await panel.getByRole("radio", { name: "Hold" }).click();
  await press("Ready");
  await expect.poll(() => declared(gm)).toEqual(PLAN);
  await expect(cards(gm)).toHaveText(CARDS);
  await shot(gm, "declared");

  await order(gm, { type: "next", dice: { party: 1, foes: 6 } });
  const ticks = gm.locator(".blow-bar-ticks");
  const first = ticks.getByRole("button", { name: "Orc 1 → Brunna" });
  await gm.evaluate(async () => {
    const { api } = game.modules.get("blow-by-blow");
    const isFirst = ({ now, creatures }) => creatures.find(({ id }) => id === now[0].who).name === "Orc 1";
    while (!isFirst(api.view())) await api.send({ type: "next" });
    await api.send({ type: "out", who: [api.view().creatures.find(({ name }) => name === "Otho").id] });
  });
  await expect(gm.locator(".is-retargeted")).toHaveText("In place of Otho: Orc 2 → Hal; Orc 5 → Brunna");
  await first.click();
  await ticks.getByRole("button", { name: "Orc 5 → Brunna" }).click();
  await shot(gm, "stack");
  await expect(gm.locator(".blow-bar-now")).toContainText("2 hit, 4 missed");
  await gm.locator(".blow-bar [data-action=next]").click();
  const results = () =>
    gm.evaluate(() =>
      game.modules
        .get("blow-by-blow")
        .api.view()
        .page.events.flatMap(({ hit }) => hit ?? []),
    );
  await expect.poll(results).toEqual([true, false, false, false, true, false]);
  await order(gm, { type: "undo" });
  await expect.poll(results).toEqual([]);
  await first.click();
  await gm.locator("[data-action=nextTurn]").click();
  await expect.poll(results).toEqual([true, false, false, false, false, false]);
});

test("a mob is parted and aimed on the map, and the nearest enemy follows the tokens", async ({ openGmTable }) => {
  const { gm, panel } = await open(openGmTable);
  const select = (...names) =>
    gm.evaluate((wanted) => {
      canvas.tokens.releaseAll();
      for (const each of canvas.tokens.placeables)
        if (wanted.includes(each.name)) each.control({ releaseOthers: false });
    }, names);
  const orcs = (...numbers) => numbers.map((n) => `Orc ${n}`);
  const target = async (...names) => {
    for (const name of names) {
      await gm.evaluate(
        ([it, releaseOthers]) =>
          canvas.tokens.placeables.find((each) => each.name === it).setTarget(true, { releaseOthers }),
        [name, name === names[0]],
      );
    }
  };
  await select(...orcs(1, 2, 3, 4, 5, 6), "Ogre");
  await panel.getByRole("radio", { name: "Charge" }).click();
  await target("Brunna", "Otho", "Hal");
  await expect(panel.locator("[name=target] :checked")).toHaveText("Brunna, Otho, Hal");
  await select(...orcs(7, 8, 9, 10));
  await expect(panel.locator("[name=who] :checked")).toHaveText("Orc ×4");
  await panel.getByRole("radio", { name: "Missile" }).click();
  await target("Archer", "Mage");
  await select(...orcs(11, 12));
  await expect(panel.locator("[name=who] :checked")).toHaveText("Orc ×2");
  await panel.getByRole("radio", { name: "Hold" }).click();
  await panel.getByRole("button", { name: "Ready" }).click();
  await expect.poll(() => declared(gm)).toEqual(PLAN);
  await expect(cards(gm)).toHaveText(CARDS);

  await gm.locator("[data-action=openGroup]").nth(1).click();
  await panel.getByRole("button", { name: "More" }).click();
  await panel.getByRole("textbox", { name: "Squad" }).fill("<i>Bows</i>");
  await panel.getByRole("button", { name: "Ready" }).click();
  await expect(cards(gm)).toHaveText(CARDS.with(1, "<i>Bows</i> ×4"));
  expect(await declared(gm)).toEqual(PLAN);

  await select("Ogre");
  await panel.locator("[name=target]").selectOption({ label: "Nearest enemy" });
  for (const name of ["Mage", "Hal"]) {
    await gm.evaluate(async (it) => {
      const named = (wanted) => canvas.scene.tokens.find((each) => each.name === wanted);
      const [x, y] = [it === "Mage" ? 0 : 12 * canvas.grid.size, 0];
      await named(it).update({ x, y });
      await named("Ogre").update({ x, y });
    }, name);
    await expect.poll(async () => (await declared(gm)).at(-1)).toBe(`charge ${name}`);
  }
});
