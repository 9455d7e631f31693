// The one bar: what it shows, and playing by keys alone.
import { sampleText } from "../../tools/practice/table.ts";
import { bar, fromMenu, menu, now, openBarMenu, press } from "./bar.ts";
import { eventsOf, viewOn, whoIsOut } from "./fight-state.ts";
import { choose, order, playTo } from "./strip-table.ts";
import { axeFindings, expect, test } from "./table.ts";

const bright = (page) => page.locator(".blow :is(.blow-button.is-primary, .blow-button.is-you):visible");

/** Our controls that can be seen with the pointer away from them, less creatures' portraits and rows. */
const controlsInView = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(".blow :is(button, input, select, a[href])")]
      .filter((each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      .filter((each) => each.getBoundingClientRect().width > 1 && !each.querySelector(".blow-portrait"))
      .map((each) => each.ariaLabel ?? each.textContent.trim()),
  );

test("a plain blow has at most 14 controls and one bright button, wherever the bar is", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "lizard-men" });
  await playTo(gm, "Otho");
  for (const dock of ["top", "off"]) {
    await choose(gm, "stripDock", dock);
    await expect(gm.locator(dock === "top" ? "#blow-strip .blow-bar-now" : "#combat .blow-bar-now")).toContainText(
      "Otho",
    );
    await expect(gm.locator(".blow-bar")).toHaveCount(1);
    await expect(gm.locator(".blow-bar-main button")).toHaveText(["Hit", "Miss", "Next", "", ""]);
    await expect(bright(gm)).toHaveText("Next");
    const controls = await controlsInView(gm);
    test.info().annotations.push({ type: `Controls, strip ${dock}`, description: controls.join(", ") });
    expect(controls.length, controls.join(", ")).toBeLessThanOrEqual(14);
    expect(await axeFindings(gm)).toEqual([]);
  }
});

test("the lizard men are played by keys alone, from both seats", async ({ openTable }) => {
  const { rounds: _rounds, ...opening } = JSON.parse(sampleText("lizard-men"));
  const { gm, player } = await openTable({
    fight: opening,
    bare: true,
    data: { settings: { "blow-by-blow.defaultRules": "segments" } },
  });
  const keys = async (page, ...pressed) => {
    for (const key of pressed) await page.keyboard.press(key);
  };
  const focused = (page) => page.locator(":focus");
  const tabTo = async (page, name) => {
    for (
      let i = 0;
      i < 30 &&
      !(await focused(page)
        .and(page.getByLabel(name, { exact: true }))
        .count());
      i++
    )
      await keys(page, "Tab");
  };

  await gm.locator("[data-action=startCombat]").press("Enter");
  await expect(focused(gm)).toHaveText("Roll and begin");
  await keys(player, "Shift+I");
  await expect(focused(player)).toHaveAccessibleName("Attack");
  await keys(player, "Enter");
  await expect(gm.locator("#combat")).toContainText("1 of 6 ready");
  await keys(player, "Escape");
  await expect(focused(player)).toHaveText("Declare");

  await keys(gm, "Shift+P");
  await expect(focused(gm)).toContainText("Lizard man ×5");
  await keys(gm, "Tab", "Enter");
  await expect(gm.locator("#combat")).toContainText("5 of 5 ready");
  await keys(gm, "Shift+Slash", "Shift+Tab", "Shift+Tab", "5", "Enter", "1", "Enter");
  await expect(now(gm)).toContainText("Lizard man ×5");
  await expect(focused(gm)).toHaveText("Next");

  await keys(gm, "Shift+Tab", "Space", "Tab");
  await expect(now(gm)).toContainText("1 hit, 4 missed");
  await keys(gm, "Enter");
  await expect.poll(async () => (await eventsOf(gm, "Lizard man 5"))[0]).toBe("1 played hit");

  await keys(gm, "Shift+U");
  await expect(focused(gm)).toHaveAccessibleName("Note");
  for (let i = 0; i < 20 && (await focused(gm).innerText()) !== "Out…"; i++) await keys(gm, "ArrowDown");
  await keys(gm, "Enter");
  await tabTo(gm, "Lizard man 1");
  await keys(gm, "Space");
  await tabTo(gm, "Another reason");
  await gm.keyboard.type("webbed\n");
  await expect.poll(() => whoIsOut(gm)).toEqual(["Lizard man 1: webbed"]);

  await keys(gm, "Shift+Slash");
  for (let view = await viewOn(gm); view.round === 1; view = await viewOn(gm)) {
    const isTheirs = view.creatures.find(({ id }) => id === view.now[0]?.who)?.played;
    if (isTheirs) await expect(now(player)).toHaveText(await now(gm).innerText());
    await keys(isTheirs ? player : gm, "Enter");
    await expect.poll(async () => (await viewOn(gm)).revision).toBeGreaterThan(view.revision);
    await gm.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }
  await expect(focused(gm)).toHaveText("Roll and begin");
  await expect(focused(player)).toHaveAccessibleName("Attack");
});

test("with the strip off, a player's keyboard waits for their blow, and a click leaves none on another button", async ({
  openTable,
}) => {
  const { gm, player } = await openTable({ fight: "lizard-men" });
  await choose(player, "stripDock", "off");
  await expect(player.locator("#blow-strip")).toHaveCount(0);
  await player.keyboard.press("Shift+Slash");
  await press(bar(gm), "Next");
  await expect(player.locator(":focus")).toHaveText("Done");
  await expect(gm.locator(":focus")).toHaveText("Next");
  await player.keyboard.press("Enter");
  await expect(now(gm)).toContainText("Lizard man ×5");
  await press(bar(gm), "Next");
  await expect(player.locator(":focus")).toHaveText("Done");
});

test("a card's target is whole, and Affects shows all twenty of a raid beside its form, for the keys too", async ({
  openGmTable,
}) => {
  const { gm, load } = await openGmTable({ fight: "lizard-men" });
  await playTo(gm, "Lucius");
  const aim = gm.locator("#blow-strip [aria-current=step] .blow-deed > :last-child");
  await expect(aim).toHaveText("→ Lizard man 4");
  expect(await aim.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);

  await load("orc-raid");
  await expect(now(gm)).toContainText("Shaman");
  while ((await viewOn(gm)).now[0].kind !== "effect") await order(gm, { type: "next" });
  await bar(gm).getByRole("button", { name: "Affects…" }).press("Enter");
  await expect(gm.locator(":focus")).toHaveAccessibleName("Foes");
  const list = menu(gm).locator(".blow-picks");
  expect(await list.evaluate((each) => each.scrollHeight - each.clientHeight)).toBe(0);
  expect((await menu(gm).boundingBox()).y).toBeGreaterThan((await now(gm).boundingBox()).y);
  await gm.keyboard.press("Enter");
  await expect(gm.locator("#combat")).toContainText("Protection from Good: Shaman");
  await expect(gm.locator(":focus")).toHaveText("Next");
});

test("More leaves the tokens in view, and Escape closes Add an event", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "orc-raid", system: { id: "dnd5e" } });
  await order(gm, { type: "next", through: "round" });
  await gm.locator("[data-action=openGroup]").first().click();
  await press(gm.locator(".blow-panel"), "More");
  await expect(gm.getByLabel("Routine")).toBeVisible();
  const covered = await gm.locator(".token").evaluateAll((tokens) =>
    tokens.flatMap((token) => {
      const { x, y, width, height } = token.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).closest(".blow") ? token.textContent : [];
    }),
  );
  expect(covered).toEqual([]);
  await gm.getByLabel("Close the declaration panel").click();

  await fromMenu(gm, "Add an event…");
  await expect(gm.locator(".blow-add-form").getByLabel("What")).toBeFocused();
  await gm.keyboard.press("Escape");
  await expect(gm.locator(".blow-add-form")).toHaveCount(0);

  const note = (await openBarMenu(gm)).locator("[data-draft=note]").first();
  const room = await note.evaluate((field) => {
    field.value = field.placeholder;
    return field.clientWidth - field.scrollWidth;
  });
  expect(room).toBeGreaterThanOrEqual(0);
});

test("no word is broken on the board, or in the list of what is still running", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "orc-raid", system: { id: "dnd5e" } });
  await choose(gm, "statuses", false);
  const who = (await viewOn(gm)).creatures.map(({ id }) => id);
  await order(gm, { type: "condition", who, label: "Paralysed", out: true, lasts: "3 rounds" });
  const brokenIn = (selector) =>
    gm.locator(selector).evaluate((root) => {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      const broken = [];
      for (let node; (node = walker.nextNode());)
        for (const { 0: word, index } of node.data.matchAll(/\p{L}+/gu)) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
      return broken;
    });
  await gm.keyboard.press("Shift+G");
  await expect(gm.locator(".blow-board")).toContainText("Paralysed");
  expect(await brokenIn(".blow-board")).toEqual([]);
  await gm.evaluate(() => void game.combat.delete());
  await expect(gm.locator(".blow-running")).toContainText("Paralysed");
  expect(await brokenIn(".blow-running")).toEqual([]);
});

test("a group's condition is spelt out while it declares", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "lizard-men" });
  await order(gm, { type: "next", through: "round" });
  const who = [1, 2, 3].map((n) => `@Lizard man ${n}`);
  await order(gm, { type: "condition", who, label: "Asleep", out: true, lasts: "12 rounds" });
  const chip = gm.locator(".blow-group .blow-condition-chip bdi");
  await expect(chip).toHaveText("Asleep");
  expect(await chip.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
});
