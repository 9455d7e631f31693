import { presentTime } from "./bar.ts";
import { printed, viewOf } from "./round-table.ts";
import { axeFindings, expect, test } from "./table.ts";

const snap = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const send = (page, command) => page.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command);

test("a dnd5e world is offered speed factor first, and plays it from the sheets", async ({ openGmTable }) => {
  const combatants = [
    { id: "knight", name: "Knight", side: "party", dexterity: 14, weapon: "Two-handed sword" },
    { id: "mage", name: "Mage", side: "party", dexterity: 10, weapon: "Dagger" },
    { id: "goblin", name: "Goblin", side: "foes", dexterity: 10, weapon: "Dagger" },
  ];
  const fight = {
    rules: "multiplexor",
    combatants,
    rounds: [{ declare: { mage: { action: "cast", label: "Sleep", time: 3 } } }],
  };
  const { gm } = await openGmTable({ fight, bare: true, welcome: true, system: { id: "dnd5e" } });
  const welcome = gm.locator("#blow-welcome");
  await expect(welcome.locator("svg")).toBeVisible();
  await snap(gm, "welcome");
  await welcome.getByRole("button", { name: /Speed factor/ }).click();
  await expect(welcome.getByLabel("Rules for new encounters")).toHaveValue("speed-factor");
  await welcome.getByRole("button", { name: "Done" }).click();

  await gm.locator("#combat .encounter-context-menu").click();
  await gm.locator("#context-menu").getByText("Use the Blow by Blow timeline").click();
  const cards = gm.locator(".blow-rules-choice [data-choice]");
  await expect(cards.locator("svg")).toHaveCount(11);
  await expect(cards.first()).toContainText(/Speed factor.*Suits this world\s+For fifth-edition/);
  expect(await axeFindings(gm)).toEqual([]);
  await snap(gm, "chooser");
  await cards.first().click();
  await gm.locator("[data-action=startCombat]").click();
  await gm.locator("#combat .blow-declarer", { hasText: "Mage" }).locator("[data-action=declareFor]").click();
  await gm.locator(".blow-panel").getByText("Sleep").first().click();
  await expect(gm.locator(".blow-landing-headline")).toHaveText("Lands from count 19 to count 0");
  await snap(gm, "panel");
  await gm.locator(".blow-panel [data-action=ready]").click();
  for (const name of ["Knight", "Mage", "Goblin"])
    await gm.locator("#combat").getByLabel(`Initiative die of ${name}`).fill("15");
  await gm.keyboard.press("Enter");
  await expect(gm.locator("#combat .blow-tracker-time")).toHaveText([/Count 17/, /Count 14/, /Count 13/]);
  await snap(gm, "speed-factor");
});

test("passes are shown and typed as they are said, and a player pays out of turn", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "count-down-passes" });
  await send(gm, { type: "next" });
  await expect(presentTime(player)).toHaveText("Pass 1, 11");
  const row = player.locator("#combat li", { hasText: "Runner" }).last();
  await row.hover();
  await row.locator("[data-action=rowMenu]").click();
  await snap(player, "pay");
  await player.getByRole("button", { name: "Pay" }).click();

  await gm.locator("#combat [data-action=board]").click();
  const times = gm.locator(".blow-board-time b");
  await expect(times).toHaveText(["22", "11", "9", "11", "1", "1"]);
  await gm.locator(".blow-board-column").first().locator("button").nth(1).press("Shift+ArrowUp");
  await expect(times).toHaveText(["22", "11", "9", "12", "1", "2"]);
  await snap(gm, "passes");

  const marks = gm.locator(".blow-board-column").first().locator("button");
  const [from, to] = [await marks.nth(1).boundingBox(), await times.nth(2).boundingBox()];
  await gm.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await gm.mouse.down();
  await gm.mouse.move(from.x + from.width / 2, to.y + to.height / 2, { steps: 3 });
  await gm.mouse.up();
  const runners = async () => {
    const { page, creatures } = await viewOf(gm);
    return page.events.filter(({ who }) => who === creatures[0].id).map(({ pass, time }) => `${pass} ${time}`);
  };
  await expect.poll(runners).toEqual(["1 22", "1 9"]);
  expect((await printed(gm.locator(".blow-board-window"), "Print", "A4")).text).toMatch(/Pass 1[^]*Pass 2/i);
  const blank = await printed(gm.locator(".blow-board-window"), "Print a blank page", "A4");
  expect(blank.text).toMatch(/Pass 1[^]*Pass 2[^]*Pass 3/i);
});

test("passes can be chosen from their own card", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "count-down-passes", bare: true });
  await gm.locator("#combat .encounter-context-menu").click();
  await gm.locator("#context-menu").getByText("Use the Blow by Blow timeline").click();
  await gm.getByRole("button", { name: "Count-down in passes" }).click();
  await gm.locator("[data-action=startCombat]").click();
  await gm.locator(".blow-bar [data-action=next]").click();
  await expect.poll(async () => (await viewOf(gm)).now[0]?.pass).toBe(1);
});
