import { crowd, detach, HOSTILE, idOf, open, playTo, printed, send, viewOf } from "./round-table.ts";
import { axeFindings, expect, setTheme, test } from "./table.ts";

const mark = (board, name) => board.locator(".blow-round").getByRole("button", { name });
const row = (board, time) => board.locator(`.blow-board-row[data-time="${time}"]`);
const times = (board) => board.locator(".blow-board-time b");

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The time of the row in which a mark is drawn. */
const rowOf = (locator) =>
  locator.evaluate((element) => {
    const { top } = element.getBoundingClientRect();
    const rows = [...element.closest(".blow-board").querySelectorAll(".blow-board-row")];
    return rows.find((each) => top < each.getBoundingClientRect().bottom).dataset.time ?? "carried";
  });

test("shows the lizard men's round, which the GM rules on in place", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "lizard-men" });
  await playTo(gm, "Djaron", "5");
  await send(gm, { type: "next", note: "4 asleep" });
  await send(gm, { type: "out", who: [await idOf(gm, "Lizard man 1")], reason: "asleep" });
  const [board, theirs] = [await open(gm, "board"), await open(player, "board")];
  const backstab = mark(board, /^Higgins/);

  await expect(board.locator(".blow-board-side")).toHaveText([/Party\s+rolled 4/, /Lizards\s+rolled 3/]);
  await expect(board.locator(".blow-board-heading").nth(1)).toHaveText(/Move, Backstab\s+→Lizard man 4\s+Higgins/);
  await expect(board.locator(".blow-board-outcome")).toHaveText(["4 asleep", "Asleep"]);
  await expect(board.locator(".blow-board-row.is-now")).toHaveText("5Now");
  await expect(mark(board, /^Djaron: Sleep lands/)).toHaveText(/Sleep lands\s+4 asleep/);
  await expect(mark(board, /^Lizard man 1.*segment 5/)).toHaveText(/Attack\s+Asleep/);
  await expect(board.locator(".is-lost .blow-board-deed")).toHaveCSS("text-decoration-line", "line-through");
  await expect(board.locator(".blow-board-span.is-magic")).toHaveCSS("grid-row", "4 / 5");
  await expect(board.locator(".blow-board-span:not(.is-magic)")).toHaveCSS("grid-row", "4 / 7");
  await backstab.hover();
  await expect(board.getByRole("tooltip")).toContainText("Why segment 7? die 4 + move 3 + dagger 0 = 7");

  await gm.mouse.down();
  await gm.mouse.move(...(await middleOf(row(board, 2))), { steps: 3 });
  await gm.mouse.up();
  await expect(gm.locator("#notifications")).toContainText("That time has gone by");
  await backstab.hover();
  await gm.mouse.down();
  await gm.mouse.move(...(await middleOf(row(board, 9))), { steps: 3 });
  await gm.mouse.up();
  await expect.poll(() => rowOf(mark(theirs, /^Higgins/))).toBe("9");
  await expect(backstab).toHaveAccessibleName(/segment 9/);
  await expect(gm.locator(".blow-menu")).toHaveCount(0);

  await board.locator(".blow-round").focus();
  await gm.keyboard.press("ArrowDown");
  await expect(mark(board, /^Otho/)).toBeFocused();
  await gm.keyboard.press("ArrowLeft");
  for (const place of [/segment 10/, /segment 1 \(Round 2\)/]) {
    await gm.keyboard.press("Shift+ArrowDown");
    await expect(backstab).toHaveAccessibleName(place);
    await expect(backstab).toBeFocused();
  }
  expect(await rowOf(backstab)).toBe("carried");
  await gm.keyboard.press("Shift+ArrowUp");
  await expect(board.getByRole("tooltip")).toContainText("Why segment 10? moved by hand from 7");
  await board.getByRole("button", { name: "Undo" }).click();
  await expect(backstab).toHaveAccessibleName(/Round 2/);

  await mark(board, /^Richmond.*segment 2/).press("Enter");
  await gm.locator(".blow-menu").getByRole("button", { name: "Hit" }).first().click();
  await expect(mark(theirs, /^Richmond.*segment 2/)).toHaveText(/Bow\s+Hit/);
  await expect(gm.locator(".blow-menu")).toHaveCount(0);
  await expect(mark(board, /^Richmond.*segment 2/)).toBeFocused();

  await expect(theirs.locator(".is-movable, [data-action=next], select")).toHaveCount(0);
  for (const [page, theme] of [gm, player].flatMap((each) => [
    [each, "light"],
    [each, "dark"],
  ])) {
    await setTheme(page, theme);
    expect(await axeFindings(page)).toEqual([]);
  }

  await send(gm, { type: "next", through: "round" });
  if ((await viewOf(gm)).round === 1) await send(gm, { type: "next" });
  await expect(theirs.getByRole("heading", { name: "Round 2" })).toBeVisible();
  await expect(theirs.locator(".blow-round-toolbar").getByRole("status")).toHaveText("Waiting for declarations");
  await expect(theirs.locator(".blow-board-heading", { hasText: "Lizard man 1" }).last()).toHaveText(
    /^\s*Asleep\s+Lizard man 1\s*$/,
  );
  await theirs.getByRole("button", { name: "Earlier round" }).click();
  // The GM's note on the enemy is not theirs to read.
  await expect(mark(theirs, /^Djaron: Sleep lands/)).toHaveText("Sleep lands");
  await theirs.getByRole("button", { name: "To the present" }).click();
  await expect(mark(theirs, /^Djaron: Sleep lands/)).toHaveCount(0);

  await send(gm, { type: "next" });
  await board.getByRole("button", { name: "Earlier round" }).click();
  await expect(board.getByRole("heading", { name: "Round 1" })).toBeVisible();
  await board.locator(".blow-bar").getByRole("button", { name: "Next" }).click();
  await expect(board.getByRole("heading", { name: "Round 2" })).toBeVisible();
});

test("puts every event in its row under each set of rules, and keeps secrets", async ({
  table: { gm, player, load },
}) => {
  let board;
  for (const fight of ["segments-ambush", "osric-spell", "individual", "speed-chart", "count-up", "brad-and-wilbur"]) {
    await load(fight);
    // A running clock's second round does not start from 1.
    if (fight === "count-up") while ((await viewOf(gm)).round === 1) await send(gm, { type: "next", through: "round" });
    board = await open(gm, "board");
    const { page } = await viewOf(gm);
    await expect(board.locator("[data-events]")).toHaveCount(page.events.length);
    const drawn = await board.locator("[data-events]").evaluateAll((marks) =>
      marks.map((each) => {
        const rows = [...each.closest(".blow-board").querySelectorAll(".blow-board-row")];
        const own = rows.find((one) => each.getBoundingClientRect().top < one.getBoundingClientRect().bottom);
        return [JSON.parse(each.dataset.events)[0], own.dataset.time ?? "carried"];
      }),
    );
    const due = page.events.map(({ id, round, time }) => [id, round > page.number ? "carried" : time]);
    expect(Object.fromEntries(drawn), fight).toEqual(Object.fromEntries(due));
    if (fight === "count-up") await expect(times(board).first()).toHaveText("11");
    if (fight === "segments-ambush") await expect(board.getByRole("heading", { name: "Surprise" })).toBeVisible();
  }
  await expect(times(board).nth(1)).toHaveText("3.33");
  await send(gm, { type: "hold", event: (await viewOf(gm)).now[0].id });
  await expect(mark(board, /^Brad.* 0\.00 s/)).toHaveText(/Held/);
  await send(gm, { type: "add", label: "Pit trap", time: "7", secret: true });
  await expect(board.getByRole("group", { name: "Events" })).toHaveText(/Pit trap/);

  const theirs = await open(player, "board");
  await expect(mark(theirs, /^Wilbur: Acts/).first()).toBeVisible();
  expect(await theirs.innerHTML()).not.toMatch(/rune|Pit trap|Events<|5\.00|7\.00/);
});

test("scrolls forty creatures under fixed headings, and prints them large enough to read", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: crowd("segments", 3, HOSTILE) });
  const board = await open(gm, "board");
  await expect(board.locator(".blow-board-who b").first()).toHaveText(/^<img src=x/);
  await expect(board.locator(".blow-board-who b").nth(1)).toHaveText(/^{{braces}} {who}/);
  await expect(board.locator(".blow-board-who").first()).toHaveAttribute("data-tooltip-text", HOSTILE[0]);
  await expect(board.locator(".blow-board-heading").nth(19)).toBeInViewport({ ratio: 1 });
  const widths = await board.locator(".blow-board-heading").evaluateAll((all) => all.map((each) => each.scrollWidth));
  expect(Math.max(...widths)).toBeLessThanOrEqual(97);
  expect(await gm.evaluate(() => [globalThis.broken, document.body.scrollWidth, document.body.scrollHeight])).toEqual([
    undefined,
    1366,
    768,
  ]);

  const redrawn = await board.locator(".blow-board").evaluateHandle((element) => {
    const parts = new Set();
    const note = (changes) => changes.forEach(({ target }) => parts.add(target.parentElement?.closest(".blow-part")));
    new MutationObserver(note).observe(element, { subtree: true, attributes: true, childList: true });
    return parts;
  });
  const before = await board.locator("button.is-now").getAttribute("id");
  await board.locator("[data-action=menu]").click();
  await gm.getByRole("button", { name: "Just this one" }).click();
  await expect(board.locator("button.is-now")).not.toHaveId(before);
  expect(await redrawn.evaluate((parts) => parts.size)).toBeLessThan(6);

  await board.evaluate(({ id }) => void foundry.applications.instances.get(id).setPosition({ height: 450 }));
  const places = async () => [
    (await board.locator(".blow-board-head").boundingBox()).y,
    (await times(board).first().boundingBox()).x,
  ];
  const fixed = await places();
  expect(await board.locator(".blow-round").evaluate((round) => (round.scrollTo(9999, 100), round.scrollTop))).toBe(
    100,
  );
  expect(await places()).toEqual(fixed);
  await expect(board.locator(".blow-board-heading").last()).toBeInViewport();

  for (const format of ["A4", "Letter"]) {
    expect(await printed(board, "Print", format)).toMatchObject({
      pages: 4,
      text: expect.stringMatching(/Round 1[^]*Goblin\s+32/),
    });
    expect((await printed(board, "Print a blank page", format)).text).not.toMatch(/Goblin|Attack|rolled/);
  }
});

test("the sidebar, a popout and a detached board agree, and a declaration disturbs none of them", async ({
  openTable,
}) => {
  const { gm, player } = await openTable({ fight: crowd("segments"), bare: true, generation: 14 });
  await send(gm, { type: "timeline", rules: { id: "segments" } });
  await gm.evaluate(() => game.combat.startCombat().then(() => {}));
  // With the strip off, each tracker has the bar.
  await gm.evaluate(() => game.settings.set("blow-by-blow", "stripDock", "off").then(() => {}));
  // Clear of the declaration panel, which stands by the strip.
  await gm.evaluate(async () => void (await ui.combat.renderPopout()).setPosition({ left: 0, top: 300 }));
  const popup = await detach(await open(gm, "board"));
  const board = popup.locator(".blow-board-window");
  const trackers = [gm.locator("#combat"), gm.locator("#combat-popout")];

  await gm.evaluate(() => document.activeElement.blur());
  await gm.keyboard.press("Shift+KeyI");
  await gm.locator(".blow-declare [name=who]").selectOption({ label: "Hero A" });
  await gm.locator(".blow-declare label", { hasText: "Cast" }).first().click();
  const time = gm.locator(".blow-declare [name=time]");
  await time.pressSequentially("1 seg");
  await board.locator(".blow-round").evaluate((round) => round.scrollTo(60, 0));
  await send(player, {
    type: "declare",
    declare: { [await idOf(player, "Hero B")]: { action: "cast", label: "Web", time: "2" } },
  });
  for (const view of [board, ...trackers]) await expect(view).toContainText("Web");
  await expect(time).toHaveValue("1 seg");
  await expect(time).toBeFocused();
  expect(await board.locator(".blow-round").evaluate((round) => round.scrollLeft)).toBe(60);

  await send(gm, { type: "dice", dice: { party: 4, foes: 3 } });
  if ((await viewOf(gm)).phase !== "play") await board.locator("[data-action=next]").click();
  for (const view of [board, ...trackers]) {
    const { position } = await viewOf(gm);
    await view.locator("[data-action=menu]").press("Enter");
    await view.page().locator(".blow-menu [data-action=miss]").first().press("Enter");
    await expect.poll(async () => (await viewOf(gm)).position).toBe(position + 1);
    const { now, creatures } = await viewOf(gm);
    const { name } = creatures.find(({ id }) => id === now[0].who);
    for (const each of [board, ...trackers])
      await expect(each.locator(".blow-bar [aria-current]")).toHaveAccessibleName(name);
  }
  await board.locator("button.is-now").click();
  await expect(popup.locator(".blow-menu")).toBeVisible();
  await expect(gm.locator(".blow-menu")).toHaveCount(0);
  await popup.keyboard.press("Escape");
  await printed(board, "Print", "A4");
  await popup.close();
  await expect
    .poll(() => gm.evaluate(() => foundry.applications.instances.has(`blow-board-${game.combat.id}`)))
    .toBe(false);

  const devtools = await gm.context().newCDPSession(gm);
  const reopen = async () => {
    const again = await open(gm, "board");
    await again.evaluate(({ id }) =>
      foundry.applications.instances
        .get(id)
        .close({ animate: false })
        .then(() => {}),
    );
  };
  const listeners = async () => {
    await devtools.send("HeapProfiler.collectGarbage");
    return (await devtools.send("Memory.getDOMCounters")).jsEventListeners;
  };
  await reopen();
  const first = await listeners();
  for (let i = 0; i < 10; i++) await reopen();
  await expect.poll(listeners).toBeLessThanOrEqual(first);
  const { position } = await viewOf(gm);
  const last = await open(gm, "board");
  await last.locator("[data-action=next]").click();
  await expect.poll(async () => (await viewOf(gm)).position).toBeGreaterThan(position);
});
