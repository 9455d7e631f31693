import { bar, fromMenu, press } from "./bar.ts";
import { order } from "./strip-table.ts";
import { axeFindings, expect, ready, savedBy, setTheme, test } from "./table.ts";

const tracker = (page, root = "#combat") => page.locator(`${root} .blow-tracker`);
const rows = (page, name = "") =>
  tracker(page).locator(".blow-row", { has: page.locator(".blow-row-name", { hasText: name }) });
const now = (page, root) => tracker(page, root).locator(".blow-row[aria-current]");
const next = (page) => tracker(page).locator(".blow-row[aria-current] ~ .blow-row[data-state=coming]").first();
const present = (page) => tracker(page).locator(".blow-tracker-time[data-state=now], .blow-tracker-subtitle");
const native = (page, action, root = "#combat") => page.locator(`${root} [data-action="${action}"]`);
const nativeRows = (page) => page.locator("#combat .combat-tracker .combatant");
const button = (within, name) => within.getByRole("button", { name, exact: true });
const ruling = (page, name) => bar(page).locator(`[data-action="${name}"]`);
const entries = (page) => page.locator("#context-menu .context-item");
const notices = (page) => page.locator("#notifications");

async function useTool(row, name) {
  await row.hover();
  await button(row, name).click();
}

async function chooseRules(page, label, root) {
  await press(tracker(page, root), "Sides and rules");
  await page.getByLabel("This encounter's rules").selectOption(label);
}

async function fromEncounterMenu(page, entry) {
  await page.locator("#combat .encounter-context-menu").click();
  await entries(page).getByText(entry).click();
}

/** Clicks, and waits until the step is stored and drawn. */
async function step(gm, control = native(gm, "nextTurn")) {
  const before = await now(gm).textContent();
  await control.click();
  await expect(now(gm)).not.toHaveText(before);
}

/** The list as lines: a heading, or a row's name with ✗ if it is lost. */
const outline = (page) =>
  tracker(page)
    .locator(".blow-tracker-round > li")
    .evaluateAll((lines) =>
      lines.map((line) => {
        const parts = [...line.querySelectorAll("h4, .blow-row-name, .blow-row-count")];
        return parts.map((part) => part.textContent).join(" ") + (line.matches("[data-state=lost]") ? " ✗" : "");
      }),
    );

const PRESENT_CARD = ".blow-strip-card[data-size=wide]";

async function bothSee({ gm, player }, time, who, after) {
  for (const page of [gm, player]) {
    await expect(present(page)).toHaveText(time);
    await expect(now(page)).toContainText(who);
  }
  // The strip's cards are read by their labels, since a narrow one has no room for its words.
  const card = (selector, words) => player.locator(`${selector} [data-tooltip-text*="${words}"]`).first();
  await expect(card(PRESENT_CARD, who)).toBeVisible();
  if (!after) return;
  await expect(next(player)).toContainText(after);
  await expect(card(".blow-strip-card[data-size=usual]", after)).toBeVisible();
}

const duel = (rules, extra = [], round = {}) => ({
  rules,
  combatants: [
    { id: "ann", name: "Ann", side: "party", dexterity: 18, blows: 2 },
    { id: "bo", name: "Bo", side: "party", dexterity: 10, blows: 2 },
    { id: "orc", name: "Orc", side: "foes", dexterity: 5, blows: 2 },
    ...extra,
  ],
  rounds: [round],
});

for (const generation of [13, 14]) {
  test.describe(`generation ${generation}`, () => {
    test("Brad and Wilbur", async ({ openTable }) => {
      const table = await openTable({ generation, fight: "brad-and-wilbur" });
      const { gm, player } = table;
      await bothSee(table, "0.00 s", "Brad", "Wilbur");
      await step(gm);
      await expect(now(gm)).toContainText("Triggers Magic missile rune");
      await expect(now(gm).getByLabel("Hidden from other players")).toBeVisible();
      await bothSee(table, "0.00 s", "Wilbur", "Brad");
      expect(await player.content()).not.toContain("rune");
      await step(gm);
      await bothSee(table, "3.33 s", "Brad", "Wilbur");
      await step(gm);
      await bothSee(table, "4.00 s", "Wilbur");
      await step(gm);
      // The GM may yet spoil it, so it stays hidden until it has been played.
      await bothSee(table, "5.00 s", "Wilbur");
      await expect(now(gm)).toContainText("Magic missile rune lands");
      expect(await player.content()).not.toContain("rune");
      await rows(gm, "Brad").first().click({ button: "right" });
      await entries(gm).getByText("Out of the fight").click();
      await expect(rows(gm, "Brad").last()).toHaveAttribute("data-state", "lost");
      await step(gm);
      await bothSee(table, "8.00 s", "Wilbur");
      await expect(tracker(player)).toContainText("Magic missile rune lands");
      expect((await outline(player)).slice(3, 13)).toEqual([
        ...["3.33 s", "Brad", "4.00 s", "Wilbur", "5.00 s", "Wilbur"],
        ...["6.67 s", "Brad ✗", "8.00 s", "Wilbur"],
      ]);
    });

    test("the lizard men", async ({ openTable }) => {
      const table = await openTable({ generation, fight: "lizard-men" });
      const { gm, player } = table;
      const endStack = () => step(gm, ruling(gm, "next"));
      await expect(tracker(player).locator(".blow-tracker-dice li")).toHaveText([/Party\s+4/, /Lizards\s+3/]);
      await bothSee(table, "Segment 1", "Lizard man");
      await ruling(gm, "tick").first().click();
      await endStack();
      await bothSee(table, "Segment 2", "Richmond", "Lizard man");
      await expect(rows(player, "Lizard man").first()).toContainText("1 hit");
      await step(gm, native(player, "nextTurn"));
      await bothSee(table, "Segment 3", "Lizard man");
      await expect(native(player, "nextTurn")).toHaveCount(0);
      await endStack();
      await step(gm);
      await bothSee(table, "Segment 4", "Richmond", "Djaron");
      await expect(rows(player, "Djaron").locator(".blow-row-span")).toContainClass(["is-start", "is-end"]);
      await expect(rows(gm, "Higgins").locator(".blow-row-main")).toHaveAttribute(
        "data-tooltip-text",
        /Die 4 \+ move 3.* = 7/,
      );
      await step(gm);
      await bothSee(table, "Segment 5", "Sleep lands");

      await rows(gm, "Lizard man").last().locator("[aria-expanded]").click();
      for (const number of [1, 2, 3, 5]) {
        const sleeper = rows(gm, `Lizard man ${number}`).and(gm.locator(":not([data-state=lost])"));
        await useTool(sleeper, "Mark defeated");
        await expect(sleeper).toHaveCount(0);
      }
      await step(gm);
      await expect(rows(player, "Otho")).toContainText("Lizard man 3 is out");
      expect(await outline(player)).toEqual([
        ...["Segment 1", "Lizard man ×5", "Segment 2", "Richmond", "Segment 3", "Lizard man ×5"],
        ...["Segment 4", "Djaron", "Richmond", "Segment 5", "Djaron", "Otho", "Oceanus"],
        ...["Lizard man ×4 ✗", "Lizard man 4", "Segment 6", "Lucius", "Segment 7", "Higgins"],
      ]);
      await expect(tracker(player).locator("[data-state=lost]")).toContainText("Defeated");
      await fromMenu(gm, /^End all/);
      await bothSee(table, "Segment 6", "Mace", "Higgins");
      await step(gm);
      await bothSee(table, "Segment 7", "Backstab");
      await native(gm, "nextTurn").click();
      await expect(present(player)).toHaveText("Declarations");
    });

    test("the timeline goes on and off mid-fight, in the sidebar and the popout", async ({ openTable }) => {
      // Generation 14 also gets a system that renames the tracker's parts, and the other name of the menu's hook.
      const odd = generation === 14 && { system: "own-tracker", switches: { menuHookAsTyped: true } };
      const { gm, player } = await openTable({ generation, fight: duel("multiplexor"), bare: true, ...odd });
      await native(gm, "startCombat").click();
      await expect(native(gm, "nextTurn")).toBeVisible();
      await expect(gm.locator("#combat .blow, .blow-has-timeline")).toHaveCount(0);
      expect(await gm.evaluate(() => "blow-by-blow" in game.combat.toObject().flags)).toBe(false);

      await fromEncounterMenu(gm, "Use the Blow by Blow timeline");
      await gm.getByRole("button", { name: /^Events Multiplexor/ }).click();
      await expect(now(player)).toBeVisible();
      await expect(nativeRows(gm).first()).toBeHidden();
      await expect(native(gm, "rollAll")).toBeHidden();
      const [end, forward] = await Promise.all(["endCombat", "nextTurn"].map((name) => native(gm, name).boundingBox()));
      expect(forward.x - end.x - end.width).toBeGreaterThan(64);
      await rows(gm, "Orc").first().click({ button: "right" });
      await expect(entries(gm)).toHaveText([
        /Remove/,
        "Declare…",
        "Side and stats…",
        "Add a blow…",
        "Out of the fight",
      ]);
      await gm.keyboard.press("Escape");

      await gm.evaluate(() => void ui.combat.renderPopout());
      await step(gm, native(gm, "nextTurn", "#combat-popout"));
      const marker = await now(gm).textContent();
      await expect(now(gm, "#combat-popout")).toHaveText(marker);

      await chooseRules(gm, "No timeline", "#combat-popout");
      await expect(gm.locator(".blow-tracker")).toHaveCount(0);
      await expect(player.locator(".blow-tracker")).toHaveCount(0);
      await expect(nativeRows(player).filter({ visible: true })).toHaveCount(3);
      const active = gm.locator("#combat .combatant.active");
      const turn = await active.getAttribute("data-combatant-id");
      await native(gm, "nextTurn").click();
      await expect(active).not.toHaveAttribute("data-combatant-id", turn);
    });

    test("a player's page holds nothing of a hidden creature", async ({ openTable }) => {
      const { gm, player } = await openTable({
        generation,
        fight: duel("multiplexor", [{ id: "shade", name: "Shade", side: "foes", dexterity: 14, blows: 2 }]),
      });
      await expect(rows(player, "Shade")).toHaveCount(2);
      const traces = await gm.evaluate(async () => {
        const { id, token, name } = game.combat.combatants.getName("Shade");
        await token.update({ hidden: true });
        return [id, token.id, name];
      });
      await expect(rows(player, "Shade")).toHaveCount(0);
      await step(gm);
      await expect(now(gm)).toContainText("Shade");
      await expect(now(player)).toContainText("Bo");
      await expect(native(player, "nextTurn")).toBeVisible();
      const whole = await player.content();
      expect(traces.filter((trace) => whole.includes(trace))).toEqual([]);

      // Foundry's own markup, drawn afresh, is the same on the creature's turn and after it.
      const redrawn = () =>
        player.evaluate(async () => {
          await ui.combat.render();
          await new Promise(requestAnimationFrame);
          return ui.combat.element.outerHTML;
        });
      const onItsTurn = await redrawn();
      await step(gm);
      await player.waitForFunction(() => game.combat.combatant.name === "Bo");
      expect(await redrawn()).toBe(onItsTurn);

      await useTool(rows(gm, "Shade").last(), "Hide from players");
      await expect(rows(player, "Shade")).toHaveCount(2);
    });
  });
}

test("rows keep what Foundry's offer, and the view outlasts its renders and a reload", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "lizard-men" });
  await gm.evaluate(async () => {
    const settings = game.settings.get("core", "combatTrackerConfig");
    await game.settings.set("core", "combatTrackerConfig", { ...settings, resource: "attributes.hp.value" });
    const effect = { name: "<b>Blessed</b>", img: "icons/svg/mystery-man.svg", duration: { rounds: 3 } };
    await game.actors.getName("Otho").createEmbeddedDocuments("ActiveEffect", [effect]);
  });
  await expect(rows(player, "Otho").getByRole("img", { name: "<b>Blessed</b>" })).toBeVisible();
  await expect(rows(player, "Otho").locator(".blow-row-resource")).toHaveText("10");
  for (const page of [gm, player]) await rows(page).first().locator("[aria-expanded]").click();
  await expect(rows(gm, "Lizard man 2").locator(".blow-row-resource")).toHaveText("10");
  await expect(rows(player, "Lizard man 2")).toBeVisible();
  await expect(rows(player, "Lizard man 2").locator(".blow-row-resource")).toHaveCount(0);
  await expect(tracker(player).locator("[data-action=defeat]")).toHaveCount(0);

  await useTool(rows(player, "Otho"), "Ping the token");
  await expect.poll(() => player.evaluate(() => hostRecord.pings.length)).toBe(1);
  await rows(player, "Otho").getByText("Otho").click();
  await expect.poll(() => player.evaluate(() => canvas.tokens.controlled.map(({ name }) => name))).toEqual(["Otho"]);

  await useTool(rows(gm).first(), "Hide from players");
  await expect(rows(player, "Lizard man")).toHaveCount(0);
  await useTool(rows(gm).first(), "Hide from players");
  await expect(now(player)).toContainText("Lizard man");

  const die = tracker(gm).getByLabel("Die for Party");
  await die.fill("9");
  await die.press("Enter");
  await expect(notices(gm)).toContainText("cannot show 9");
  await expect(die).toHaveValue("4");
  await die.fill("5");
  await die.press("Enter");
  await expect.poll(async () => (await outline(player)).slice(-2)).toEqual(["Segment 8", "Higgins"]);
  await button(bar(gm), "Undo").click();
  await expect(die).toHaveValue("4");

  await rows(gm, "Otho").locator(".blow-row-main").focus();
  await gm.keyboard.press("ArrowDown");
  await expect(rows(gm, "Oceanus").locator(".blow-row-main")).toBeFocused();
  const list = tracker(gm).locator(".blow-tracker-body");
  await gm.setViewportSize({ width: 1366, height: 500 });
  await list.hover();
  await gm.mouse.wheel(0, 2000);
  await expect
    .poll(() => list.evaluate((element) => element.scrollHeight - element.clientHeight - element.scrollTop))
    .toBe(0);
  await die.fill("2");
  const scrolled = await list.evaluate((element) => element.scrollTop);
  expect(scrolled).toBeGreaterThan(0);
  await gm.evaluate(async () => void (await ui.combat.render()));
  await expect(die).toBeFocused();
  await expect(die).toHaveValue("2");
  expect(await list.evaluate((element) => element.scrollTop)).toBe(scrolled);

  await die.fill("4");
  await step(gm);
  await expect(now(player)).toContainText("Lizard man 2");
  await gm.reload();
  await ready(gm);
  await rows(gm).first().locator("[aria-expanded]").click();
  await expect(now(gm)).toContainText("Lizard man 2");
  await setTheme(player, "light");
  for (const page of [gm, player]) {
    expect(await axeFindings(page)).toEqual([]);
  }
});

test("a hold, a long casting, an idle creature and a change of rules", async ({ openTable }) => {
  const declare = { bo: { action: "cast", label: "Wish", time: "12 segments" }, orc: { action: "none" } };
  const { gm, player } = await openTable({ fight: duel("segments", [], { dice: { party: 2, foes: 3 }, declare }) });
  await expect(tracker(player).locator(".blow-tracker-idle")).toContainText("Orc");
  expect((await outline(player)).slice(-3)).toEqual(["Carries into Round 2", "Segment 4", "Bo"]);
  await expect(now(gm)).toContainText("Ann");
  await fromMenu(gm, "Hold");
  await rows(player, "Ann").getByText("Held").waitFor();
  await button(rows(player, "Ann"), "Act now").click();
  await expect(now(gm)).toContainText("Ann");

  await now(gm).locator(".blow-row-main").press("m");
  await expect(gm.getByRole("dialog").filter({ hasText: "Ann" })).toBeVisible();
  await gm.keyboard.press("Escape");

  await chooseRules(gm, "OSRIC");
  await expect(tracker(player)).toContainText("From the next round: OSRIC");
  const refresh = button(tracker(gm), "Use the world's");
  await expect(refresh).toHaveCount(0);
  await gm.evaluate(() => game.settings.set("blow-by-blow", "weapons", '[{"name":"Rock","factor":3,"feet":1}]'));
  await refresh.click();
  await expect(refresh).toHaveCount(0);
  await press(tracker(gm), "Sides and rules");
  await expect(gm.getByLabel("This encounter's rules")).toHaveValue("osric");
});

test("before the start a player's page has no enemies, not even in Foundry's list", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: duel("segments"), bare: true });
  await fromEncounterMenu(gm, "Use the Blow by Blow timeline");
  await gm.getByRole("button", { name: /^Segment of action/ }).click();
  await expect(tracker(gm)).toContainText("Orc");
  await expect(tracker(player)).toContainText("Ann");
  // Without initiative, Foundry's list is in the order of its random ids.
  await expect
    .poll(async () => (await nativeRows(player).locator(".name").allTextContents()).sort())
    .toEqual(["Ann", "Bo"]);
  expect(await player.locator("#combat").innerHTML()).not.toContain("Orc");
  await native(gm, "startCombat").click();
  await expect(present(player)).toHaveText("Declarations");
  await native(gm, "nextTurn").click();
  await expect(rows(player, "Orc")).toHaveCount(1);
});

test("a big fight draws a window of rows, which follows the marker", async ({ openGmTable }) => {
  const many = Array.from({ length: 90 }, (_, n) => ({ id: `c${n}`, name: `The ${n}th`, side: "foes", blows: 3 }));
  const { gm } = await openGmTable({ fight: duel("multiplexor", many) });
  await expect(rows(gm)).toHaveCount(22);
  await gm.evaluate(async () => {
    for (let i = 0; i < 25; i++) await game.combat.nextTurn();
  });
  await expect(rows(gm)).toHaveCount(30);
  await expect(now(gm)).toBeInViewport({ ratio: 1 });

  await button(tracker(gm), "Show later events").click();
  await expect(rows(gm)).toHaveCount(70);
  await step(gm);
  await expect(now(gm)).not.toBeInViewport();
  await press(tracker(gm), "Round 1");
  await expect(now(gm)).toBeInViewport({ ratio: 1 });
});

test("at 1366 × 768 the list shows 12 rows, though each has its own time and questions are open", async ({
  openGmTable,
}) => {
  const names = "Ant Bat Cat Dog Eel Fox Gnu Hen Imp Jay Kite Lynx Mole Newt".split(" ");
  const combatants = names.map((name, speed) => ({ id: name, name, side: "foes", speed }));
  const dice = Object.fromEntries(names.map((name) => [name, 1]));
  const { gm } = await openGmTable({
    fight: { rules: "individual", combatants, rounds: [{ dice }] },
  });
  await order(gm, { type: "condition", who: ["@Ant", "@Bat"], label: "Blessed", lasts: "3 rounds" });
  await gm.evaluate(async () => {
    for (const name of ["Mole", "Newt"])
      await game.combat.combatants.getName(name).actor.update({ "system.attributes.hp.value": 0 });
  });
  await expect(bar(gm).locator(".is-question")).toContainText(/1 of \d/);
  await expect(tracker(gm).locator(".blow-tracker-time")).toHaveCount(names.length);
  for (const index of [0, 11]) await expect(rows(gm).nth(index)).toBeInViewport({ ratio: 1 });

  const tools = rows(gm, "Cat").locator(".blow-row-tools button");
  await expect(tracker(gm).locator(".blow-row-tools button:visible")).toHaveCount(0);
  await rows(gm, "Bat").locator(".blow-row-main").press("ArrowDown");
  await expect(tools.filter({ visible: true })).toHaveCount(4);
});

test("a fight is exported and imported, and a damaged one can still be saved", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "brad-and-wilbur" });
  const choose = async (buffer) => {
    const chooser = gm.waitForEvent("filechooser");
    await fromEncounterMenu(gm, "Import a fight file");
    await (await chooser).setFiles({ name: "duel.json", mimeType: "application/json", buffer });
  };
  await step(gm, ruling(gm, "hit"));
  await step(gm);
  const exported = await savedBy(gm, () => fromEncounterMenu(gm, "Export the fight"));
  const before = await outline(gm);
  await step(gm);

  await choose(Buffer.from('{ "rules": '));
  await expect(notices(gm)).toContainText("“duel.json” was not imported. This is not valid JSON");
  await choose(Buffer.from(`\uFEFF${exported}`, "utf16le"));
  await expect(notices(gm)).toContainText("imported as a new encounter");
  for (const page of [gm, player]) await expect(present(page)).toHaveText("3.33 s");
  expect(await outline(gm)).toEqual(before);
  await expect(rows(gm).first()).toContainText("Hit");

  await gm.evaluate(async () => void (await game.combat.update({ "flags.blow-by-blow.format": 99 })));
  await expect(tracker(gm).getByRole("alert")).toContainText("stored by a newer Blow by Blow");
  for (const page of [gm, player]) await expect(nativeRows(page).filter({ visible: true })).toHaveCount(2);
  await expect(tracker(player)).toHaveCount(0);
  const stored = await savedBy(gm, () => button(tracker(gm), "Export the stored fight").click());
  expect(JSON.parse(stored).flags["blow-by-blow"].format).toBe(99);
});
