import { runPractice } from "../practice/command.ts";
import { axeFindings, expect, ready, test } from "./table.ts";

const token = (page, name) => page.locator(".token", { hasText: name });

test("offers the samples, and loads one in place of another", async ({ table: { host, gm, player } }) => {
  await expect(player.getByText("A stand-in, not Foundry")).toBeVisible();
  await gm.getByLabel("Sample fight").selectOption("lizard-men");
  await gm.getByRole("button", { name: "Load bare" }).click();
  await expect(player.locator("#combat .combatant")).toHaveCount(11);
  const tokens = await player.evaluate(() =>
    ["Otho", "Lizard man 2"].map((name) => {
      const { isOwner, actorLink, disposition } = canvas.scene.tokens.getName(name);
      return [isOwner, actorLink, disposition];
    }),
  );
  expect(tokens).toEqual([
    [true, true, 1],
    [false, false, -1],
  ]);
  expect(await (await fetch(`${host.url}/?user=player`)).text()).not.toMatch(/lizard|otho/i);

  await gm.getByLabel("Sample fight").selectOption("brad-and-wilbur");
  await gm.getByRole("button", { name: "Load begun" }).click();
  await expect(player.locator(".token")).toHaveText(["Brad", "Wilbur"]);
  await expect
    .poll(() => player.evaluate(() => [game.combats.size, game.actors.size, game.combat?.round]))
    .toEqual([1, 2, 1]);
});

test("--fight has begun before the player sits down, and only once", async ({ context }) => {
  const { url, output, stop } = await runPractice(
    "--port",
    "0",
    "--generation",
    "14",
    "--fight",
    "samples/lizard-men.json",
  );
  try {
    expect(url, output).toBeDefined();
    for (const user of ["player", "gm"]) {
      const page = await context.newPage();
      await page.goto(`${url}/?user=${user}`);
      await ready(page);
      const seen = await page.evaluate(() => [
        game.release.generation,
        game.combats.size,
        game.combat.round,
        game.combat.turns.length,
      ]);
      expect(seen).toEqual([14, 1, 1, 11]);
    }
  } finally {
    stop();
  }
});

test("forty creatures all stand in the open, and the page does not overflow", async ({ openGmTable }) => {
  const combatants = Array.from({ length: 40 }, (_, n) => ({ id: `c${n}`, name: `Orc ${n}`, side: n < 6 ? "a" : "b" }));
  const { gm } = await openGmTable({ fight: { rules: "multiplexor", combatants, rounds: [{}] }, bare: true });
  await expect(gm.locator(".token")).toHaveCount(40);
  const edges = await gm.locator(".token").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThan(1020);
  expect(await gm.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight])).toEqual([1366, 768]);
});

test.describe("with bare combatants", () => {
  test.use({ setup: { fight: "lizard-men", bare: true, generation: 14 } });

  test("the page fits, and passes axe in each theme with the host's windows open", async ({ gm, player }) => {
    for (const page of [gm, player]) {
      await page.evaluate(async () => {
        await game.combat.rollInitiative([game.combat.combatants.getName("Otho").id]);
        await game.actors.getName("Otho").sheet.render({ force: true, position: { left: 200, top: 20 } });
        await game.settings.sheet.render({ force: true, position: { left: 200, top: 300 } });
        await ui.chat.renderPopout();
      });
      for (const theme of ["dark", "light"]) {
        await expect(page.locator("body")).toHaveClass(new RegExp(`theme-${theme}`));
        expect(await axeFindings(page)).toEqual([]);
        await page.getByRole("button", { name: "Switch theme" }).click();
      }
      const size = await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight]);
      expect(size).toEqual([1366, 768]);
      expect(await page.locator("#sidebar").boundingBox()).toEqual({ x: 1066, y: 0, width: 300, height: 768 });
    }
  });

  test("tokens answer the pointer and the keyboard", async ({ gm, player }) => {
    await token(player, "Lizard man 1").hover();
    await player.keyboard.press("t");
    await expect(token(gm, "Lizard man 1")).toHaveClass(/targeted/);
    await token(gm, "Lizard man 2").click({ button: "right" });
    await gm.locator("#token-hud [data-action=visibility]").click();
    await expect(token(player, "Lizard man 2")).toHaveCount(0);
    await token(player, "Otho").dblclick();
    await player.getByLabel("attributes.hp.value").fill("4");
    await player.keyboard.press("Tab");
    await expect.poll(() => gm.evaluate(() => game.actors.getName("Otho").system.attributes.hp.value)).toBe(4);
  });

  test("a window drags, resizes and detaches, and its menus follow it", async ({ gm }) => {
    const drag = async (selector, dx, dy) => {
      const { x, y, width, height } = await gm.locator(selector).boundingBox();
      await gm.mouse.move(x + width / 2, y + height / 2);
      await gm.mouse.down();
      await gm.mouse.move(x + width / 2 + dx, y + height / 2 + dy);
      await gm.mouse.up();
    };
    await token(gm, "Otho").dblclick();
    const before = await gm.locator(".sheet").boundingBox();
    await drag(".sheet .window-title", -50, -20);
    await drag(".sheet .window-resize-handle", 30, 0);
    expect(await gm.locator(".sheet").boundingBox()).toMatchObject({
      x: before.x - 50,
      y: before.y - 20,
      width: before.width + 30,
    });

    await gm.getByRole("button", { name: "Combat Encounters" }).click({ button: "right" });
    await gm.locator("#combat-popout [data-action=toggleControls]").click();
    const [other] = await Promise.all([
      gm.waitForEvent("popup"),
      gm.locator("#combat-popout").getByText("Detach Window").click(),
    ]);
    await expect(other.locator(".combatant").first()).toHaveCSS("display", "flex");
    await other.getByText("Otho").click({ button: "right" });
    await other.getByText("Remove Combatant").click();
    await expect(other.locator(".combatant")).toHaveCount(10);
    await other.close({ runBeforeUnload: true });
    await expect.poll(() => gm.evaluate(() => Boolean(ui.combat.popout))).toBe(false);
  });
});
