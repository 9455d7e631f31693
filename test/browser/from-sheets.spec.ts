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
  const data = { settings: { "blow-by-blow.defaultRules": "osric", "blow-by-blow.moveOn": true } };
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
  await mage.locator("[data-action=close]").click();
  await player.evaluate(() => standIn.dice.push(17));
  await (await openSheet(player, "Brunna")).getByRole("button", { name: "Use" }).click();
  await gm.evaluate(() => (ui.chat.activate(), standIn.dice.push(6, 6)));
  const lines = gm.locator("#blow-strip .blow-offer-text");
  await expect(lines).toHaveText("Brunna hits Orc 1");
  await gm.getByRole("button", { name: "Apply damage" }).click();
  await expect(lines).toHaveText("Brunna hits Orc 1, 6 hp");
  await gm.getByRole("button", { name: "Apply damage" }).click();
  await expect(lines).toHaveText(["Brunna hits Orc 1, 10 hp", "Orc 1: 0 hp"]);
  await shot(gm, "playing-gm");
  await shot(player, "playing-player");
  expect(await axeFindings(gm, "#blow-strip")).toEqual([]);

  await gm.evaluate(
    () => (ui.combat.activate(), game.actors.getName("Brunna").update({ "system.attributes.hp.value": 7 })),
  );
  await gm.locator("#combat [data-action=out]").click();
  await expect(gm.locator(".blow-menu").getByRole("checkbox", { name: "Orc 1" })).toBeChecked();
  await gm.keyboard.press("Escape");
  await shot(gm, "asking-gm");
  await gm.locator("#blow-strip").getByRole("button", { name: "Dead" }).click();
  await expect(token(player, "Orc 1")).toHaveClass(/defeated/);
});
