import { fromMenu } from "./bar.ts";
import { eventsOf } from "./fight-state.ts";
import { axeFindings, expect, test } from "./table.ts";

const FIGHT = {
  rules: "osric",
  combatants: [
    { id: "brunna", name: "Brunna", side: "party", weapon: "Broadsword" },
    { id: "mage", name: "Mage", side: "party", weapon: "Dagger" },
    { id: "orc1", name: "Orc 1", side: "foes", weapon: "Spear" },
    { id: "orc2", name: "Orc 2", side: "foes", weapon: "Spear" },
  ],
  rounds: [{ declare: { mage: { action: "cast", label: "Sleep", time: 4 } }, dice: { party: 3, foes: 2 } }],
};

const order = (page, command) => page.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command);
const token = (page, name) => page.locator(".token", { hasText: name });
const shot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

async function target(page, name) {
  await token(page, name).hover();
  await page.keyboard.press("t");
}

async function openSheet(page, name) {
  await page.evaluate(async (it) => {
    const sheet = await canvas.tokens.placeables.find(({ name }) => name === it).actor.sheet.render({ force: true });
    sheet.setPosition({ left: 10, top: 400, width: 340 });
  }, name);
  return page.locator(".sheet.actor", { hasText: name.split(" ")[0] });
}

test("a round is declared and played from sheets and the map, with the chat in the sidebar", async ({ openTable }) => {
  // The marker stays on the blow. At the landing that follows, a wound with no source could be the spell's.
  const data = { settings: { "blow-by-blow.defaultRules": "osric", "blow-by-blow.moveOn": false } };
  const { gm, player } = await openTable({ fight: FIGHT, bare: true, system: { id: "dnd5e" }, data });
  await player.evaluate(() => game.settings.set("blow-by-blow", "openDeclare", false));
  await gm.locator("[data-action=startCombat]").click();

  const mage = await openSheet(player, "Mage");
  await mage
    .locator(".item", { hasText: "Sleep" })
    .dragTo(player.locator(".blow-strip-panel"), { sourcePosition: { x: 2, y: 8 } });
  await expect(mage.getByRole("button", { name: "Declare Sleep" })).toHaveAttribute("aria-pressed", "true");
  await token(player, "Brunna").click();
  await target(player, "Orc 1");
  await expect(player.locator("#blow-strip .blow-offer")).toHaveText("Brunna: aimed at Orc 1");
  await shot(player, "declaring-player");
  await shot(gm, "declaring-gm");

  await order(gm, { type: "next", dice: { party: 3, foes: 2 } });
  await order(gm, { type: "next" });
  await mage.locator("[data-action=close]").click();
  await player.evaluate(() => standIn.dice.push(17));
  await (await openSheet(player, "Brunna")).getByRole("button", { name: "Use" }).click();
  await gm.evaluate(() => (ui.chat.activate(), standIn.dice.push(6, 6)));
  const lines = gm.locator("#blow-strip .blow-offer-text");
  await expect(lines).toHaveText("Brunna hits Orc 1");
  await gm.getByRole("button", { name: "Apply damage" }).click();
  await expect(lines).toHaveText("Brunna hits Orc 1, 6 hp");
  const next = gm.locator("#blow-strip [data-action=next]");
  const place = await next.boundingBox();
  await gm.getByRole("button", { name: "Apply damage" }).click();
  await expect(lines).toHaveText(["Orc 1 is down to 0 hp", "Orc 1 loses 4 hp"]);
  expect(await next.boundingBox(), "a question leaves Next under the pointer").toEqual(place);
  await shot(gm, "playing-gm");
  await shot(player, "playing-player");
  expect(await axeFindings(gm, "#blow-strip")).toEqual([]);

  await gm.evaluate(
    () => (ui.combat.activate(), game.actors.getName("Brunna").update({ "system.attributes.hp.value": 7 })),
  );
  await fromMenu(gm, "Out…");
  await expect(gm.locator(".blow-menu").getByRole("checkbox", { name: "Orc 1" })).toBeChecked();
  await gm.keyboard.press("Escape");
  await shot(gm, "asking-gm");
  await gm.locator("#blow-strip").getByRole("button", { name: "Dead" }).click();
  await expect(token(player, "Orc 1")).toHaveClass(/defeated/);
});

test("what is unclear is asked, and an open panel takes a target once", async ({ openTable }) => {
  const data = { settings: { "blow-by-blow.defaultRules": "osric" } };
  const { gm, player } = await openTable({ fight: FIGHT, bare: true, system: { id: "dnd5e" }, data });
  await gm.locator("[data-action=startCombat]").click();
  const follow = (on) => gm.evaluate((it) => game.settings.set("blow-by-blow", "followTargets", it), on);
  const heard = await gm.evaluateHandle(() => {
    const hooks = [];
    for (const name of ["updateCombat", "dnd5e.postUseActivity", "dnd5e.rollAttack"])
      Hooks.on(name, () => void hooks.push(name));
    return hooks;
  });
  const hooks = () => heard.evaluate((all) => all.splice(0));

  // A ticked action leaves the focus in the panel, which must not swallow the T.
  const panel = gm.locator(".blow-panel");
  await token(gm, "Orc 1").click();
  await panel.getByRole("radio", { name: "Missile" }).click();
  await follow(false);
  await target(gm, "Mage");
  await expect(token(gm, "Mage")).toHaveClass(/targeted/);
  await expect(panel.locator("[name=target]")).toHaveValue("");
  await follow(true);
  await hooks();
  await target(gm, "Brunna");
  await expect(panel.locator(".blow-panel-note")).toHaveText("Declared");
  expect(await hooks()).toEqual(["updateCombat"]);

  await order(gm, { type: "next", dice: { party: 1, foes: 2 } });
  await expect(player.locator(".blow-panel")).toBeHidden();
  await target(player, "Orc 2");
  await expect(player.locator("#blow-strip .blow-offer-text")).toHaveText("Who aims at Orc 2?");
  await shot(player, "who-aims");
  await player.locator("#blow-strip .blow-offer").getByRole("button", { name: "Brunna" }).click();
  await expect.poll(() => eventsOf(gm, "Brunna")).toEqual([expect.stringContaining("→Orc 2")]);

  // Orc 2's blow is rolled from the sheet that is still open.
  const use = (await openSheet(gm, "Orc 1")).getByRole("button", { name: "Use" });
  const offers = gm.locator("#blow-strip .blow-bar");
  await gm.evaluate(() => standIn.dice.push(3, 17));
  await hooks();
  await use.click();
  await expect(offers).toContainText("Orc 1 misses Brunna");
  await use.click();
  await expect(offers).toContainText(/Orc 1 rolls.*Hit/);
  expect((await hooks()).filter((name) => name === "dnd5e.rollAttack")).toHaveLength(2);
  await shot(gm, "which-blow");
  await offers.getByRole("button", { name: "It was for Orc 2" }).click();
  await expect.poll(() => eventsOf(gm, "Orc 2")).toEqual(["1 played hit →Brunna"]);
  expect(await eventsOf(gm, "Orc 1")).toEqual(["1 played miss →Brunna"]);

  // A question that outlasts its round stands clear of the next round's panel.
  await gm.evaluate(() => game.combat.nextRound());
  await gm.evaluate(() => canvas.tokens.placeables.at(-1).actor.update({ "system.attributes.hp.value": 0 }));
  await gm.locator("#combat [data-action=openGroup]").click();
  const dead = offers.getByRole("button", { name: "Dead" });
  await panel.getByRole("button", { name: "Ready" }).click({ trial: true });
  await shot(gm, "beside-panel");
  await dead.click();
  await expect(token(player, "Orc 2")).toHaveClass(/defeated/);
});
