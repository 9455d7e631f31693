import { choose } from "./strip-table.ts";
import { expect, test } from "./table.ts";

test("the strip and the declaration panel show beside a row of portraits, and the strip keeps clear of the scene navigation and the chat box", async ({
  openGmTable,
}) => {
  const { gm } = await openGmTable({
    fight: "lizard-men",
    modules: ["test/host/guests/portraits"],
    system: { id: "ose", fake: "rolls-for-groups" },
    switches: { neighboursOverlapMiddle: true },
  });
  const panel = gm.locator(".blow-strip-panel");
  const isClearOf = async (selector: string) => {
    const [a, b] = [(await panel.boundingBox())!, (await gm.locator(selector).boundingBox())!];
    return a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height;
  };
  await choose(gm, "stripWidth", 1600);
  await expect(gm.locator("#combat-dock .active")).toHaveText("Lizard man 1");
  await expect(panel).toBeVisible();
  await expect(panel).toContainText("×5");
  expect(await isClearOf("#combat-dock")).toBe(true);
  await expect(gm.locator('[data-action="smartRerollInitiative"]')).toHaveCSS("display", "none");
  await gm.keyboard.press("Shift+I");
  await expect(gm.locator(".blow-declare .blow-panel")).toBeVisible();

  await gm.locator("#combat-dock").evaluate((row) => row.remove());
  await expect.poll(() => isClearOf("#scene-navigation")).toBe(true);
  await choose(gm, "stripDock", "bottom");
  await expect(gm.locator("#ui-bottom .blow-strip-panel")).toBeVisible();
  await expect.poll(() => isClearOf("#chat-notifications")).toBe(true);
});
