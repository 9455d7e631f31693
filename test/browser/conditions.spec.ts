import { whoIsOut } from "./fight-state.ts";
import { axeFindings, expect, test } from "./table.ts";

const orcs = [1, 2, 3, 4, 5].map((number) => ({ id: `o${number}`, name: `Orc ${number}`, side: "foes" }));
const fight = {
  rules: "segments",
  combatants: [
    { id: "mage", name: "Mage", side: "party" },
    { id: "thief", name: "Thief", side: "party", speed: 3 },
    { id: "ogre", name: "Ogre", side: "foes", speed: 4 },
    ...orcs,
  ],
  rounds: [{ dice: { party: 1, foes: 5 }, declare: { mage: { action: "cast", label: "Sleep", time: 1 } } }],
};

test.use({ setup: { fight } });

test("Sleep on five selected orcs takes two clicks, and shows until it ends", async ({ gm, player }) => {
  const [bar, menu] = [gm.locator("#blow-strip .blow-bar"), gm.locator(".blow-menu")];
  await bar.getByRole("button", { name: "Next", exact: true }).click();
  await gm.evaluate(() => {
    for (const token of canvas.tokens.placeables) if (/Orc/.test(token.name)) token.control({ releaseOthers: false });
  });
  await bar.getByRole("button", { name: "Affects…" }).click();
  await menu.getByLabel("Lasts").fill("a while");
  await menu.getByRole("button", { name: "Apply to 5" }).click();
  await expect(menu.getByRole("alert")).toContainText("a while");
  expect(await axeFindings(gm, ".blow-menu")).toEqual([]);
  await menu.getByLabel("Lasts").fill("1 round");
  await menu.getByRole("button", { name: "Apply to 5" }).click();
  await expect.poll(() => whoIsOut(gm)).toHaveLength(5);
  await expect(player.locator("#combat .blow-condition-chip")).toHaveText("Asleep ×5 8 segments");
  await expect(player.locator(".blow-strip-ending")).toHaveText("Asleep ends in 8 segments: Orc ×5");

  await gm.evaluate(() => canvas.tokens.releaseAll());
  await gm.locator(".token", { hasText: "Thief" }).click({ button: "right" });
  await gm.locator(".blow-hud-conditions").click();
  await menu.getByLabel("Lasts").fill("3");
  await menu.getByRole("button", { name: "Blessed" }).click();
  await menu.getByRole("button", { name: "Apply to Thief" }).click();
  await gm.locator(".blow-hud-conditions").click();
  await menu.getByRole("button", { name: "Extend" }).click();
  await expect(menu.locator(".blow-condition-running")).toContainText("Blessed 1 round, 3 segments");
  await player.keyboard.press("Shift+KeyG");
  await expect(player.getByRole("img", { name: "Asleep, until segment 2 (Round 2)" })).toHaveCount(5);
  await menu.getByRole("button", { name: "End", exact: true }).click();
  await expect(player.locator("#combat .blow-condition-chip")).toHaveCount(1);
});

test("the keyboard goes to a level that is wanted, and afterwards to Next", async ({ gm }) => {
  const [bar, menu] = [gm.locator("#blow-strip .blow-bar"), gm.locator(".blow-menu")];
  const next = bar.getByRole("button", { name: "Next", exact: true });
  await next.click();
  await bar.getByRole("button", { name: "Affects…" }).press("Enter");
  await menu.getByLabel("Lasts").fill("2 rounds/level");
  await menu.getByRole("checkbox", { name: "Orc 1" }).press("Space");
  await menu.getByRole("button", { name: "Apply to Orc 1" }).press("Enter");
  await expect(menu.getByLabel("Level")).toBeFocused();
  await gm.keyboard.type("3\n");
  await expect(bar.getByRole("button", { name: "Hit", exact: true })).toBeVisible();
  await expect(next).toBeFocused();
});
