import { eventsOf } from "./fight-state.ts";
import { expect, test } from "./table.ts";

const FIGHT = {
  rules: "osric",
  combatants: [
    { id: "brunna", name: "Brunna", side: "party", weapon: "Broadsword", dexterity: 15 },
    { id: "orc1", name: "Orc 1", side: "foes", weapon: "Spear" },
    { id: "orc2", name: "Orc 2", side: "foes", weapon: "Spear" },
  ],
  rounds: [{}],
};

const token = (page, name) => page.locator(".token", { hasText: name });

test("a blow is declared and dealt through a loaded game system's own sheet and card", async ({ openTable }) => {
  const data = { settings: { "blow-by-blow.defaultRules": "osric" } };
  const system = { folder: "test/host/guests/skirmish" };
  const { gm, player } = await openTable({ fight: FIGHT, bare: true, system, data });
  const seated = await gm.evaluate(() =>
    game.actors.map(({ type, system, items }) => [type, system.hp.max, system.scores.bonus, items.contents[0].name]),
  );
  expect(seated).toEqual([
    ["hero", 10, 5, "Broadsword"],
    ["monster", 10, 0, "Spear"],
  ]);
  await player.evaluate(() => game.settings.set("blow-by-blow", "openDeclare", false));
  await gm.locator("[data-action=startCombat]").click();

  await token(player, "Brunna").dblclick();
  await player.evaluate(() => game.actors.getName("Brunna").sheet.setPosition({ left: 0, top: 560 }));
  const sheet = player.locator(".skirmish");
  await expect(sheet.locator(".window-header")).toContainText("Timeline stats");
  await sheet.getByText("Gear").click();
  const declare = sheet.getByRole("button", { name: "Declare Broadsword" });
  await declare.click();
  await expect(declare).toHaveAttribute("aria-pressed", "true");
  await token(player, "Orc 1").hover();
  await player.keyboard.press("t");
  await expect(player.locator("#blow-strip")).toContainText("aimed at Orc 1");
  await gm.evaluate(() => game.modules.get("blow-by-blow").api.send({ type: "next", dice: { party: 3, foes: 2 } }));

  await player.evaluate(() => standIn.dice.push(5));
  await sheet.locator(".item-name").click();
  await player.locator(".dialog [data-button=roll]").click();
  await token(gm, "Orc 1").click();
  await gm.evaluate(() => ui.chat.activate());
  await gm.locator(".chat-message .damage").click({ button: "right" });
  await gm.locator("#context-menu").getByText("Apply damage").click();
  await expect.poll(() => eventsOf(gm, "Brunna")).toEqual(["2 now hit →Orc 1"]);
  await expect(gm.locator("#blow-strip")).toContainText("5 hp");
});
