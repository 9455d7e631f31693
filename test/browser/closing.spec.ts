import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./table.ts";

const bar = (page: Page) => page.locator("#combat .blow-bar");
const now = (page: Page) => bar(page).locator(".blow-bar-now");
const press = (within: Locator, name: string) => within.getByRole("button", { name, exact: true }).click();

test("a player closes, is countered, disengages and engages again", async ({ openTable }) => {
  const { gm, player } = await openTable({
    fight: {
      rules: "multiplexor",
      combatants: [
        { id: "ann", name: "Ann", side: "party", blows: 5 },
        { id: "orc", name: "Orc", side: "foes" },
        { id: "wolf", name: "Wolf", side: "foes", pace: 10 },
      ],
      rounds: [{ declare: { ann: { target: "orc", distance: 20 }, orc: { target: "ann", defence: "parry" } } }],
    },
  });
  const cue = player.locator(".blow-strip-card.is-own");
  await press(bar(gm), "End all 2");
  await expect(cue).toContainText("Moves 15 ft");
  await expect(bar(gm).locator(".blow-bar-invited")).toHaveText("WolfMay move 30 ft");
  await gm.screenshot({ path: "/tmp/closing/gm1.png" }); await player.screenshot({ path: "/tmp/closing/pl1.png" }); //SHOT
  await press(bar(gm), "Stop after second 1");
  await expect(cue).toContainText("Moves 10 ft");
  await press(cue, "Done");

  await expect(bar(gm)).toContainText("Orc defends: parry");
  await gm.screenshot({ path: "/tmp/closing/gm2.png" }); //SHOT
  await press(bar(gm), "Counter-blow");
  await expect(now(gm)).toContainText("Counter-blow → Ann");
  await press(bar(gm), "Next");
  await gm.evaluate(() => {
    const { api } = game.modules.get("blow-by-blow");
    return api.send({ type: "out", who: api.view().creatures.find(({ name }) => name === "Orc").id });
  });
  await expect(bar(gm).getByRole("button", { name: "Disengage" })).toBeVisible();
  await expect(bar(player).locator(".blow-bar-invited")).toHaveText("AnnMay move 20 ft");
  await gm.screenshot({ path: "/tmp/closing/gm3.png" }); await player.screenshot({ path: "/tmp/closing/pl3.png" }); //SHOT

  await press(cue, "Disengage");
  await expect(now(gm)).toContainText("Moves 55 ft");
  await press(cue, "Engage");
  await player.locator(".blow-menu").getByLabel("Distance").fill("15 ft");
  await player.screenshot({ path: "/tmp/closing/pl4.png" }); //SHOT
  await player.locator(".blow-menu").getByRole("button", { name: "Wolf" }).click();
  await expect(now(gm)).toContainText("Moves 10 ft → Wolf");
  await press(bar(gm), "Next");
  await expect(now(gm)).toContainText("Attack → Wolf");
});
