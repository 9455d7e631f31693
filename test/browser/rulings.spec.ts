import type { Locator, Page } from "@playwright/test";
import { bar, fromMenu, menu, now, openBarMenu, press } from "./bar.ts";
import { eventsOf, viewOn, whoIsOut } from "./fight-state.ts";
import { axeFindings, expect, setTheme, test } from "./table.ts";

const present = (page: Page) => bar(page).locator("[aria-current]");
const events = (page: Page, name?: string) => expect.poll(() => eventsOf(page, name));

async function openMenu(page: Page, name: string, nth = 0): Promise<Locator> {
  const rows = page.locator("#combat .blow-row", { has: page.locator(".blow-row-name", { hasText: name }) });
  await rows.nth(nth).hover();
  await rows.nth(nth).locator("[data-action=rowMenu]").click();
  await expect(menu(page)).toBeVisible();
  return menu(page);
}

/** The mage begins at 1 and lands at 6, the thief strikes at 2, and the orcs and the ogre together at 3. */
const skirmish = {
  rules: "segments",
  combatants: [
    { id: "mage", name: "Mage", side: "party" },
    { id: "thief", name: "Thief", side: "party", speed: 1 },
    { id: "o1", name: "Orc 1", side: "foes" },
    { id: "o2", name: "Orc 2", side: "foes" },
    { id: "ogre", name: "Ogre <b>{{x}}</b>", side: "foes" },
  ],
  rounds: [
    {
      dice: { party: 1, foes: 3 },
      declare: {
        mage: { action: "cast", label: "Web", time: 5 },
        thief: { action: "attack", target: "o1" },
        o1: { action: "attack", target: "mage", defence: "parry" },
      },
    },
  ],
};
const OGRE = skirmish.combatants[4]!.name;

test.describe("a skirmish", () => {
  test.use({ setup: { fight: skirmish } });

  test("the bar says why a creature that is out still has its blow", async ({ gm }) => {
    for (const who of ["Thief", "Orc ×2"]) {
      await press(bar(gm), "Next");
      await expect(now(gm).locator("b")).toHaveText(who);
    }
    await fromMenu(gm, "Just this one");
    await expect(present(gm)).toHaveAccessibleName("Orc 2");
    await expect(bar(gm)).not.toContainText("still strikes");
    await fromMenu(gm, "More for this event…");
    await menu(gm).getByRole("button", { name: "dead" }).click();
    await expect(bar(gm)).toContainText("Orc 2 is out, but still strikes in this moment");
  });

  test("the bar records results, spoils and keeps a spell, and holds", async ({ gm, player }) => {
    await press(bar(player), "Done");
    await expect(bar(gm)).toContainText("Orc 1 defends: parry");
    await expect(bar(player)).not.toContainText("parry");
    await expect(bar(player).getByRole("button")).toHaveText(["Hold", "Done"]);

    await fromMenu(gm, "Spoil Mage’s Web");
    await events(gm, "Mage").toEqual(["1 played", "6 spoiled"]);
    await press(bar(gm), "Keep the spell");
    await events(gm, "Mage").toEqual(["1 played", "6 coming"]);

    const note = menu(gm).getByLabel("Note");
    await openBarMenu(gm);
    await note.fill("3 hp");
    await press(bar(player), "Hold");
    await expect(bar(player).getByRole("button")).toHaveText(["Act now"]);
    await expect(now(gm)).toContainText("Orc ×2");
    await gm.keyboard.press("Enter");
    await events(gm, "Thief").toEqual(["2 held →Orc 1 (3 hp)"]);
    await openBarMenu(gm);
    await note.fill("dents <i>armour</i>");
    await press(menu(gm), "Hit");
    await events(gm, "Orc 1").toEqual(["3 played hit →Mage (dents <i>armour</i>)"]);
    await expect(bar(gm).locator(".is-alert [role=status]")).toHaveText("Mage loses Web: spoiled");
    await press(bar(gm), "Keep the spell");
    await events(gm, "Mage").toEqual(["1 played", "6 coming"]);

    await openBarMenu(gm);
    await expect(note).toHaveValue("");
    await press(menu(gm), "Hit");
    await press(bar(gm), "Who was hit?");
    await press(menu(gm), "Mage");
    await events(gm, "Orc 2").toEqual(["3 played hit →Mage"]);
    await events(gm, "Mage").toEqual(["1 played", "6 spoiled"]);

    await press(bar(player), "Act now");
    await press(bar(player), "Done");
    await expect(bar(player).getByRole("button")).toHaveCount(0);
    await expect((await openBarMenu(gm)).getByRole("group", { name: "Last" })).toContainText("Thief");
    await press(menu(gm), "Last blow: miss");
    await events(gm, "Thief").toEqual(["3 played miss →Orc 1 (3 hp)"]);
    await expect(now(gm)).toContainText(OGRE);
    await expect(now(player)).toHaveText(/^Thief Attack → Orc 1 Miss/);
  });

  test("creatures go out and come back, and a stack or a moment ends in one click", async ({ gm }) => {
    await press(bar(gm), "Next");
    await gm.evaluate(() => canvas.tokens.placeables.find((token) => token.name === "Orc 1").setTarget(true));
    await fromMenu(gm, "Out…");
    await expect(menu(gm).getByRole("checkbox").first()).toHaveAccessibleName("Foes");
    await expect(menu(gm).getByRole("checkbox", { checked: true })).toHaveAccessibleName("Orc 1");
    await menu(gm).getByLabel("Another reason").fill("webbed");
    await gm.keyboard.press("Enter");
    await expect(bar(gm)).toContainText("Orc 1 is already out (webbed)");
    await press(bar(gm), "Retarget");
    await press(menu(gm), "Orc 2");
    await expect(now(gm)).toContainText("→ Orc 2");

    await fromMenu(gm, "Out…");
    await menu(gm).getByLabel("Orc ×2").check();
    await press(menu(gm), "fled");
    await expect.poll(() => whoIsOut(gm)).toEqual(["Orc 1: webbed", "Orc 2: fled"]);
    await fromMenu(gm, "Out…");
    await menu(gm).getByLabel("Orc ×2").check();
    await press(menu(gm), "dead");
    await expect.poll(() => whoIsOut(gm)).toEqual(["Orc 1: dead", "Orc 2: dead"]);
    await fromMenu(gm, "Out…");
    await menu(gm).getByLabel("Foes").check();
    await press(menu(gm), "Back in");
    await expect.poll(() => whoIsOut(gm)).toEqual([]);

    await press(bar(gm), "Miss");
    await expect(now(gm)).toContainText("Orc ×2");
    await press(bar(gm), "Next");
    await expect(now(gm)).toContainText(OGRE);
    await gm.keyboard.press("Shift+Z");
    await expect(now(gm)).toContainText("Orc ×2");
    await fromMenu(gm, `End all: Orc ×2, ${OGRE}`);
    await expect(now(gm)).toContainText("Web lands");
  });

  test("an event's menu overrules it and its creature", async ({ gm, player }) => {
    const thief = await openMenu(gm, "Thief");
    await expect(thief).toContainText("die 1 + speed 1 = 2");
    await thief.getByLabel("To segment").fill("soon");
    await gm.keyboard.press("Enter");
    await expect(thief.getByRole("alert")).toHaveText("“soon” is not a number.");
    await press(bar(player), "Done");
    await expect(now(gm)).toContainText("Thief");
    await expect(thief.getByLabel("To segment")).toHaveValue("soon");
    await expect(thief.getByLabel("To segment")).toBeFocused();
    await thief.getByLabel("Target").selectOption({ label: "Orc 2" });
    await events(gm, "Thief").toEqual(["2 now →Orc 2"]);
    await thief.getByLabel("To segment").fill("4");
    await press(thief, "Move");
    await events(gm, "Thief").toEqual(["4 coming →Orc 2"]);

    for (const [button, state] of [
      ["Cancel it", "4 cancelled"],
      ["Restore", "4 coming"],
      ["Hold", "4 held"],
      ["Act now", "3 now"],
      ["Hit", "3 played hit"],
      ["Miss", "3 played miss"],
    ] as const) {
      await expect(menu(gm)).toHaveCount(0);
      await press(await openMenu(gm, "Thief"), button);
      await events(gm, "Thief").toEqual([`${state} →Orc 2`]);
    }

    await press(await openMenu(gm, "Ogre"), "Haste ×2");
    await events(gm, OGRE).toHaveLength(2);
    await press(await openMenu(gm, "Ogre"), "Slow ½");
    await events(gm, OGRE).toHaveLength(1);
    await (await openMenu(gm, "Ogre")).getByLabel("Blows").fill("0");
    await gm.keyboard.press("Enter");
    await expect(menu(gm).getByRole("alert")).toContainText("must be more than 0");
    await menu(gm).getByLabel("Blows").fill("3");
    await gm.keyboard.press("Enter");
    await events(gm, OGRE).toHaveLength(3);

    await press(await openMenu(gm, "Thief"), "Add a blow next");
    await events(gm, "Thief").toEqual(["3 played miss →Orc 2", "3 coming →Orc 2"]);
    await press(await openMenu(gm, "Mage"), "Is hit");
    await events(gm, "Mage").toEqual(["1 played", "6 spoiled"]);
    await press(await openMenu(gm, "Mage"), "dead");
    await expect.poll(() => whoIsOut(gm)).toEqual(["Mage: dead"]);
    await press(await openMenu(gm, "Mage"), "Back in");
    await expect.poll(() => whoIsOut(gm)).toEqual([]);
    await press(await openMenu(gm, "Mage"), "Declare anew…");
    await expect(gm.locator(".blow-panel")).toBeVisible();

    const more = bar(gm).getByRole("button", { name: "More rulings" });
    await more.press("Enter");
    await expect(menu(gm).getByLabel("Note")).toBeFocused();
    await gm.keyboard.press("ArrowDown");
    await expect(menu(gm).getByRole("button", { name: "Hit", exact: true })).toBeFocused();
    await gm.keyboard.press("Escape");
    await expect(menu(gm)).toHaveCount(0);
    await expect(more).toBeFocused();
    await expect(gm.locator(".blow-panel")).toBeVisible();
    await more.click();
    await expect(menu(gm)).toBeVisible();
    await gm.mouse.click(150, 600);
    await expect(menu(gm)).toHaveCount(0);
  });

  test("added events repeat and stay hidden, and the history can be corrected", async ({ gm, player }) => {
    await press(await openMenu(gm, "Mage"), "Add an event…");
    const form = gm.locator(".blow-add-form");
    await form.getByLabel("Or after").fill("1 segment");
    await form.getByLabel("Repeats every").fill("often");
    await form.getByLabel("Hidden from the players").check();
    await press(form, "Add");
    await expect(form.getByLabel("Repeats every")).toHaveAccessibleDescription(/“often” is not a time/);
    await form.getByLabel("Repeats every").fill("6");
    await press(form, "Add");
    await expect(form.getByLabel("What")).toHaveAccessibleDescription(/needs a name/);
    await form.getByLabel("What").fill("Gas trap");
    await press(form, "Add");
    await events(gm).toEqual(["2 coming"]);

    await press(await openMenu(gm, "Ogre"), "Add a blow at…");
    await form.getByLabel("At segment").fill("9");
    await gm.keyboard.press("Enter");
    await events(player, OGRE).toEqual(["3 coming", "9 coming"]);
    await press(bar(gm), "Next");
    await expect(now(gm)).toContainText("Gas trap");
    await press(bar(gm), "Next");
    await events(gm).toEqual(["2 played", "8 coming"]);
    await gm.evaluate(() => game.combat.nextRound());

    for (const page of [gm, player]) await page.keyboard.press("Shift+L");
    const history = gm.locator(".blow-history");
    await expect(history).toContainText("Gas trap");
    await expect(history).toContainText("damage, rolls and effects in the game system stay as they are");
    await press(history, "Thief: Attack → Orc 1");
    await menu(gm).getByLabel("Note").fill("4 hp");
    await press(menu(gm), "Hit");
    await expect(history).toContainText("Thief: Attack → Orc 1. Hit, 4 hp");
    await expect(player.locator(".blow-history")).toContainText("Thief: Attack → Orc 1. Hit");
    await expect(player.locator(".blow-history")).not.toContainText("4 hp");
    expect(await player.content()).not.toContain("Gas trap");
    await history.getByRole("button", { name: "Round 1" }).click();
    await expect(history).not.toContainText("Thief");
  });

  test("the bar, the menus and the windows pass axe in both themes", async ({ gm }) => {
    await press(bar(gm), "Next");
    await expect(now(gm)).toContainText("Thief");
    await press(bar(gm), "Hit");
    await expect(now(gm)).toContainText("Orc ×2");
    await fromMenu(gm, "Hit");
    await gm.keyboard.press("Shift+L");
    for (const theme of ["dark", "light"] as const) {
      await setTheme(gm, theme);
      for (const item of ["", "More for this event…", "Out…", "Add an event…"]) {
        await (item ? fromMenu(gm, item) : openBarMenu(gm));
        if (item === "Add an event…") {
          await press(menu(gm), "Add");
          await expect(menu(gm).getByRole("alert")).toBeVisible();
        }
        await expect(menu(gm)).toBeVisible();
        expect(await axeFindings(gm)).toEqual([]);
        await gm.keyboard.press("Escape");
      }
    }
  });
});

for (const generation of [13, 14] as const) {
  test(`keys and the token's button, in generation ${generation}`, async ({ openTable }) => {
    const { gm, player, load } = await openTable({ fight: skirmish, generation });
    const key = async (page: Page, letter: string, then: string) => {
      await page.keyboard.press(`Shift+${letter}`);
      await expect(
        bar(gm).getByRole("button", { name: then }).and(present(gm)).or(now(gm).getByText(then)),
      ).toBeVisible();
    };
    await key(player, "Period", "Thief");
    await key(gm, "Comma", "Mage");
    await key(gm, "Period", "Thief");
    await expect(now(player)).toContainText("Thief");
    await key(player, "H", "Orc 1");
    await expect(now(player)).toHaveCount(0);
    for (const letter of ["Period", "Comma", ..."HZJK"]) await player.keyboard.press(`Shift+${letter}`);
    await key(gm, "K", "Orc 2");
    await key(gm, "J", "Ogre");
    await key(gm, "Z", "Orc 2");
    await key(gm, "Y", "Ogre");
    await events(gm, "Orc 1").toEqual(["3 played miss →Mage"]);
    await events(gm, "Orc 2").toEqual(["3 played hit"]);

    const token = (name: string) => player.locator(".token", { hasText: name });
    await token("Thief").click({ button: "right" });
    await press(player.locator("#token-hud"), "Declare");
    await expect(player.locator(".blow-panel").getByLabel("Declare for").locator(":checked")).toHaveText("Thief");
    await gm.keyboard.press("Shift+G");
    await expect(gm.locator(".blow-board")).toBeVisible();
    await expect(gm.getByLabel("Collapse the strip")).toBeAttached();
    await gm.keyboard.press("Shift+O");
    await expect(gm.getByLabel("Expand the strip")).toBeAttached();
    await gm.keyboard.press("Shift+I");
    await expect(gm.locator(".blow-panel")).toBeVisible();

    await load(skirmish, { bare: true });
    const taken = await gm.evaluate(() =>
      [...game.keybindings.actions].flatMap(([id, { onDown }]) => (id.startsWith("blow") ? onDown() : [])),
    );
    expect(taken).toEqual(Array(16).fill(false));
    await gm.locator(".token", { hasText: "Thief" }).click({ button: "right" });
    await expect(gm.locator("#token-hud")).toBeAttached();
    await expect(gm.locator(".blow-hud")).toHaveCount(0);
  });
}

test("a blow's cost shows where the next one falls, and a pulse says who moves", async ({ openTable }) => {
  const { gm, player, load } = await openTable({ fight: "count-up" });
  const line = bar(player).locator("output");
  await expect(line).toHaveText("Next blow at count 9");
  await bar(player).getByLabel("Cost").fill("x");
  await expect(line).toHaveText("“x” is not a number.");
  await bar(player).getByLabel("Cost").fill("3");
  await expect(line).toHaveText("Next blow at count 5");
  await player.keyboard.press("Enter");
  await events(gm, "thief").toEqual(["2 played", "5 coming", "12 coming"]);
  await press(await openMenu(gm, "thief", 1), "Haste ×2");
  await events(gm, "thief").toEqual(["2 played", "5 coming", "9 coming", "13 coming"]);

  await load({
    rules: "multiplexor",
    combatants: [
      { id: "a", name: "Ann", side: "party", pace: 5 },
      { id: "w", name: "Wolf", side: "foes", pace: 10 },
    ],
    rounds: [{ declare: { a: { action: "move" }, w: { action: "move" } } }],
  });
  await expect(bar(gm).locator(".blow-bar-line")).toHaveText([
    "Ann: Moves 95 ft",
    "Wolf: Moves 190 ft",
    /Seconds 1 to 19/,
  ]);
  await press(bar(player), "Done");
  await expect(now(gm)).toContainText("Wolf");
  expect((await viewOn(gm)).now).toHaveLength(1);
  await gm.keyboard.press("Shift+V");
  await expect(gm.locator(".blow-chart")).toBeVisible();
});

test("in a detached board, the bar makes the system's roll and opens its menu there", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: "count-up", generation: 14 });
  await gm.evaluate(async () => {
    game.modules.get("blow-by-blow").api.registerAdapter({
      id: game.system.id,
      item: () => ({ kind: "weapon", equipped: true }),
      roll: (item) => () => item.update({ name: "Rolled" }),
    });
    await game.actors.getName("thief").createEmbeddedDocuments("Item", [{ name: "Knife", type: "weapon" }]);
  });
  await gm.keyboard.press("Shift+G");
  const id = await gm.locator(".blow-board-window").getAttribute("id");
  const [popup] = await Promise.all([
    gm.waitForEvent("popup"),
    gm.evaluate((app) => void foundry.applications.instances.get(app).detachWindow(), id),
  ]);
  const foot = popup.locator(".blow-bar");
  await press(foot, "Roll");
  await expect.poll(() => gm.evaluate(() => game.actors.getName("thief").items.contents[0].name)).toBe("Rolled");
  await press(foot, "Hit");
  await expect(foot).toContainText("Begins casting");
  await press(foot, "More rulings");
  await expect(menu(popup)).toBeVisible();
  await expect(menu(gm)).toHaveCount(0);
  await press(menu(popup), "More for this event…");
  await press(menu(popup), "Done");
  await expect(now(gm)).toContainText("A spell lands");
});
