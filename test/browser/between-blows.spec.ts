// What a GM does just after a blow, a round, or a step back.
import { bar, fromMenu, menu, now, openBarMenu, press } from "./bar.ts";
import { eventsOf, viewOn, whoIsOut } from "./fight-state.ts";
import { axeFindings, expect, test } from "./table.ts";

const row = (page, name) => page.locator(".blow-declarer", { has: page.locator(`b:text-is("${name}")`) });
const order = (page, command) => page.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command);

/** Ada and Bors strike together at 1, the orcs at 2, and Cleo at 4. */
const fight = {
  rules: "segments",
  combatants: [
    ...["Ada", "Bors", "Cleo"].map((name) => ({ id: name, name, side: "party" })),
    ...[1, 2, 3].map((n) => ({ id: `o${n}`, name: `Orc ${n}`, side: "foes" })),
  ],
  rounds: [{ dice: { party: 1, foes: 2 }, declare: { Ada: { target: "o2" }, Cleo: { target: "o1", move: 3 } } }],
};

test.use({ setup: { fight } });

test("a note stays with the blow that it is for, and a double click is one ruling", async ({ gm, player }) => {
  await openBarMenu(gm);
  await gm.keyboard.type("5 hp, ");
  await bar(player).getByRole("button", { name: "Done" }).dblclick({ delay: 100 });
  await expect(now(gm)).toContainText("Bors");
  await gm.keyboard.type("Knocked down");
  await expect(bar(gm)).toContainText("Note for Ada: Attack → Orc 2: 5 hp, Knocked down");
  await press(menu(gm), "Last blow: hit");
  await expect(bar(gm)).not.toContainText("Note for");
  expect(await eventsOf(gm, "Ada")).toEqual(["1 played hit →Orc 2 (5 hp, Knocked down)"]);

  await (await openBarMenu(gm)).getByLabel("Note").fill("2 hp");
  await press(menu(gm), "Last blow: miss");
  await expect.poll(() => eventsOf(gm, "Ada")).toEqual(["1 played miss →Orc 2 (5 hp, Knocked down)"]);
  await bar(gm).getByRole("button", { name: "Hit", exact: true }).dblclick({ delay: 100 });
  await expect.poll(() => eventsOf(gm, "Bors")).toEqual(["1 played hit (2 hp)"]);

  await (await openBarMenu(gm)).getByLabel("About the last blow").fill("4 hp");
  await gm.keyboard.press("Enter");
  await expect.poll(() => eventsOf(gm, "Bors")).toEqual(["1 played hit (4 hp)"]);
  await expect(bar(gm).locator("[aria-current]")).toHaveAccessibleName("Orc 1");
  await expect(bar(gm).getByRole("button", { pressed: true })).toHaveCount(0);
});

test("after Back, the bar says what Next will repeat", async ({ gm }) => {
  await (await openBarMenu(gm)).getByLabel("Note").fill("3 hp");
  await press(bar(gm), "Hit");
  await expect(now(gm)).toContainText("Bors");
  await fromMenu(gm, "Back");
  await expect(bar(gm)).toContainText("Gone back. Next repeats “Hit, 3 hp”");
  await press(bar(gm), "Next");
  await expect(bar(gm)).not.toContainText("Gone back");
});

test("a trap is revealed, a stack dies in one Undo, and a round that was ended at once is stepped through", async ({
  gm,
  player,
}) => {
  const rows = (page) => page.locator("#combat .blow-row");
  await order(gm, { type: "add", label: "Pit", time: 3, secret: true });
  await rows(gm).filter({ hasText: "Pit" }).hover();
  await rows(gm).filter({ hasText: "Pit" }).locator("[data-action=menu], [aria-haspopup]").last().click();
  await press(gm.locator(".blow-menu"), "Reveal to the players");
  await expect(rows(player).filter({ hasText: "Pit" })).toBeVisible();

  const orcs = rows(gm).filter({ hasText: "Orc ×3" });
  await orcs.hover();
  await press(orcs, "Mark defeated");
  await expect.poll(() => whoIsOut(gm)).toHaveLength(3);
  await order(gm, { type: "undo" });
  expect(await whoIsOut(gm)).toEqual([]);

  for (const action of ["nextRound", "previousTurn"]) {
    await gm.locator(`[data-action=${action}]`).click();
    await expect(gm.locator(".blow-tracker-title")).toContainText(action === "nextRound" ? "Round 2" : "Round 1");
  }
  await press(bar(gm), "Just this one");
  await expect(now(gm)).toContainText("Bors");
});

test("the strip and the tracker agree on who is next, and a warning does not hide whose blow it is", async ({
  gm,
  player,
}) => {
  const { creatures } = await viewOn(gm);
  await order(gm, { type: "out", who: creatures.find(({ name }) => name === "Orc 2").id });
  for (const page of [gm, player]) {
    for (const view of ["#combat", "#blow-strip"])
      await expect(page.locator(`${view} li[aria-current] + li`)).toContainText("Bors");
  }
  await player.evaluate(() => game.settings.set("blow-by-blow", "stripWidth", 560));
  await expect(bar(player)).toContainText(/Ada Attack → Orc 2[^]*Orc 2 is already out/);
});

test("where one round follows another at once, its last blow can still be ruled on", async ({ table, gm }) => {
  await table.load({
    rules: "multiplexor",
    combatants: [{ id: "Ada" }, { id: "Orc", side: "foes", dexterity: 3 }],
    rounds: [{}],
  });
  await expect(gm.locator("#combat .blow-row")).toHaveCount(2);
  for (const who of ["Ada", "Orc"]) {
    await expect(bar(gm).locator(".blow-bar-now b")).toHaveText(who);
    await press(bar(gm), "Next");
  }
  await expect(gm.locator(".blow-tracker-title")).toContainText("Round 2");
  await expect((await openBarMenu(gm)).getByRole("group", { name: "Last" })).toContainText("Orc");
  await press(menu(gm), "Last blow: miss");
  await expect((await openBarMenu(gm)).getByRole("button", { name: "Last blow: miss" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
});

test("between rounds, the GM rules on the last blow and on whom it felled", async ({ gm, player }) => {
  await fromMenu(gm, "End all: Ada, Bors");
  await expect(now(gm)).toContainText("Orc ×3");
  await press(bar(gm), "Next");
  await press(bar(player), "Done");
  await expect(now(player)).toContainText("Declare for Ada, Bors, Cleo");
  await expect((await openBarMenu(gm)).getByRole("group", { name: "Last" })).toContainText("Cleo");
  await menu(gm).getByLabel("About the last blow").fill("9 hp");
  await press(menu(gm), "Last blow: hit");
  await expect(bar(player)).toContainText("Cleo: Attack → Orc 1. Hit");
  await fromMenu(gm, "Out…");
  await gm.locator(".blow-menu").getByLabel("Orc 1").check();
  await press(gm.locator(".blow-menu"), "asleep");
  await expect(row(gm, "Orc 1")).toContainText("Asleep");
  await expect(row(gm, "Orc ×2")).toContainText("0 of 2 ready");
  await expect(row(gm, "Cleo").getByRole("img", { name: "Orc 1 is already out" })).toBeVisible();
  expect(await axeFindings(gm, "#combat, #blow-strip")).toEqual([]);

  const panel = player.locator(".blow-declare");
  await panel.getByLabel("Declare for").selectOption({ label: "Cleo" });
  await expect(panel.locator("[data-action=same]")).toContainText("Moves, then Attack → Orc 1 (Asleep)");
  await expect(panel.getByLabel("Target").locator("optgroup").first().locator("option")).toHaveText([
    "Orc 2",
    "Orc 3",
    "Orc 1 (Asleep)",
  ]);

  await row(gm, "Orc 1").click({ button: "right" });
  await gm.locator("#context-menu").getByText("Back in the fight").click();
  await expect.poll(() => whoIsOut(gm)).toEqual([]);
  await gm.keyboard.press("Shift+L");
  await expect(gm.locator(".blow-history")).toContainText("9 hp");
});
