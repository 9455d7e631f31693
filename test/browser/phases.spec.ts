import { presentTime } from "./bar.ts";
import { axeFindings, expect, test } from "./table.ts";

test("an OSE world is offered phases first", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "phases", bare: true, welcome: true, system: { id: "ose" } });
  await expect(gm.locator("#blow-welcome [data-action=suggested]")).toContainText("Side initiative in phases");
});

test("phases are shown by name, and an event is moved by picking one", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "phases" });
  await expect(presentTime(player)).toHaveText("Foes: movement");
  const tags = await gm.evaluate(() =>
    canvas.interface
      .getChildByName("tags", true)
      .children.map(({ name, width }) => ({ name, spaces: width / canvas.grid.size })),
  );
  expect(tags.map(({ name }) => name)).toContain("Missiles");
  expect(Math.max(...tags.map(({ spaces }) => spaces))).toBeLessThan(1.01);
  await gm.locator("#combat [data-action=board]").click();
  await expect(gm.locator(".blow-board-time").nth(5)).toHaveText(/Party\s*Missiles/);
  await gm.locator(".blow-board-column").first().locator("button").click();
  await gm.locator("#blow-menu-time").selectOption({ label: "Foes: magic" });
  await gm.screenshot({ path: test.info().outputPath("phases.png") });
  expect(await axeFindings(gm)).toEqual([]);
  await gm.locator("#blow-menu-move").getByRole("button").click();
  await expect(player.locator("#combat .blow-tracker-time")).toHaveText([
    /Foes: movement/,
    /Foes: missiles/,
    /Foes: magic/,
    /Foes: melee/,
    /Party: missiles/,
    /Party: magic/,
  ]);
});
