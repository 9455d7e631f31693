import { bar, fromMenu, now, press } from "./bar.ts";
import { expect, test } from "./table.ts";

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
  const cue = bar(player);
  await fromMenu(gm, /^End all/);
  await expect(cue).toContainText("Moves 15 ft");
  await expect(bar(gm).locator(".is-invited")).toHaveText("Wolf may move 30 ft");
  await press(bar(gm), "Stop after second 1");
  await expect(cue).toContainText("Moves 10 ft");
  await press(cue, "Done");

  await expect(bar(gm)).toContainText("Orc defends: parry");
  await press(bar(gm), "Counter this blow");
  await expect(now(gm)).toContainText("Counter-blow → Ann");
  await press(bar(gm), "Next");
  await gm.evaluate(() => {
    const { api } = game.modules.get("blow-by-blow");
    return api.send({ type: "out", who: api.view().creatures.find(({ name }) => name === "Orc").id });
  });
  await expect(bar(gm).getByRole("button", { name: "Disengage" })).toBeVisible();
  await expect(bar(player).locator(".is-invited")).toHaveText("Ann may move 20 ft");

  await press(cue, "Disengage");
  await expect(now(gm)).toContainText("Moves 55 ft");
  await press(cue, "Engage");
  await player.locator(".blow-menu").getByLabel("Distance").fill("15 ft");
  await player.locator(".blow-menu").getByRole("button", { name: "Wolf" }).click();
  await expect(now(gm)).toContainText("Moves 10 ft → Wolf");
  await press(bar(gm), "Next");
  await expect(now(gm)).toContainText("Attack → Wolf");
});

test("a charge is declared in the panel, and drawn as a run on the board", async ({ openTable }) => {
  const { gm, player } = await openTable({
    fight: {
      rules: "osric",
      combatants: [
        { id: "ann", name: "Ann", side: "party", weapon: "spear" },
        { id: "orc", name: "Orc", side: "foes", weapon: "scimitar" },
      ],
      rounds: [{ dice: { party: 1, foes: 1 }, declare: { ann: { action: "charge", target: "orc" } } }],
    },
  });
  const send = (command: object) => gm.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command);
  await send({ type: "next", through: "round" });
  const panel = player.locator(".blow-declare");
  const headline = panel.locator(".blow-landing-headline");
  await panel.getByRole("radio", { name: "Set" }).check();
  await expect(headline).toHaveText("Strikes once, and only if charged");
  await panel.getByRole("radio", { name: "Charge" }).check();
  await panel.getByLabel("Distance to the target").fill("70 ft");
  await panel.getByLabel("Movement in a round").fill('9"');
  await expect(headline).toHaveText(/^A second charge within 10 rounds\. .*segment 5.*segment 10/);
  await press(panel, "Ready");
  await expect(gm.locator("#combat")).toContainText("Charge: spear → Orc, 70 ft away");

  await send({ type: "next", dice: { party: 6, foes: 2 } });
  await gm.keyboard.press("Shift+G");
  await expect(gm.locator(".blow-board-window")).toContainText("Charges 4");
});
