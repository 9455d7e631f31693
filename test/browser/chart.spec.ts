import { crowd, detach, HOSTILE, idOf, open, playTo, printed, send } from "./round-table.ts";
import { axeFindings, expect, setTheme, test } from "./table.ts";

const track = (chart, second) => chart.locator(`[data-second="${second}"]`);
const boxes = (chart, second) => track(chart, second).locator(".blow-chart-box");

/** Boxes that overlap another, leave their row, or are too small for what is in them. */
const faults = (chart) =>
  chart.locator(".blow-chart").evaluate((element) => {
    const all = [...element.querySelectorAll(".blow-chart-box, .blow-chart-span")].map((box) => [
      box,
      box.getBoundingClientRect(),
    ]);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isFaulty = ([box, a], i) => {
      const room = box.closest(".blow-chart-track")?.getBoundingClientRect();
      const last = box.querySelector(".blow-chip > :last-child")?.getBoundingClientRect();
      const numbers = box.querySelector(".blow-chart-numbers");
      if (room && (a.left < room.left || a.right > room.right + 0.5 || a.bottom > room.bottom)) return true;
      if (last?.right > a.right || numbers?.scrollWidth > Math.ceil(a.width)) return true;
      return all.slice(0, i).some(([, b]) => meet(a, b));
    };
    return all.filter(isFaulty).map(([box]) => box.textContent.trim());
  });

test("shows Brad and Wilbur's round to scale, and the GM notes an event on it", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "brad-and-wilbur" });
  await send(gm, { type: "next", note: "dents armour" });
  await playTo(gm, "Brad", "10/3");
  const [chart, theirs] = [await open(gm, "chart"), await open(player, "chart")];

  await expect(chart.locator(".blow-chart-row")).toHaveCount(20);
  await expect(boxes(chart, 0)).toHaveText([
    "Initiative",
    /6\s+Brad\s+\(26\)\s+Dents armour/,
    /5\s+Wilbur\s+\(16\)\s+Triggers Magic missile rune, 5 s/,
  ]);
  await expect(boxes(chart, 3)).toHaveText(["20", "13", "19", /6\s+Brad/, "12, 18", "17", "11", "16"]);
  await expect(boxes(chart, 6).filter({ hasText: /^\s*(3|6\s+Brad|9, 12, 15, 18)\s*$/ })).toHaveText([
    "3",
    /Brad/,
    /^\s*9/,
  ]);
  await expect(track(chart, 3).locator(".blow-chip.is-now")).toHaveAccessibleName(/Brad.*3\.33 s\. Now/);
  await expect(chart.getByRole("img", { name: "Wilbur: Magic missile rune, 5 s" })).toHaveCSS("grid-row", "2 / 8");
  const ticks = await track(chart, 3).evaluate((row) => {
    const { left, width } = row.getBoundingClientRect();
    return [...row.querySelectorAll(".blow-chart-tick")].map(
      (tick) => 3 + (tick.getBoundingClientRect().left - left) / width,
    );
  });
  expect(ticks).toEqual([3, 40 / 13, 60 / 19, 10 / 3, 60 / 17, 40 / 11, 15 / 4].map((time) => expect.closeTo(time, 3)));
  expect(await faults(chart)).toEqual([]);
  expect(await theirs.innerHTML()).not.toMatch(/rune|blow-chart-span|data-time/);
  for (const [page, theme] of [gm, player].flatMap((each) => [
    [each, "light"],
    [each, "dark"],
  ])) {
    await setTheme(page, theme);
    expect(await axeFindings(page)).toEqual([]);
  }

  const form = gm.locator(".blow-add-form");
  const note = async (label, time) => {
    await expect(form.locator("[name=time]")).toHaveValue(time);
    await form.locator("[name=label]").fill(label);
    await gm.keyboard.press("Enter");
    await expect(form).toHaveCount(0);
  };
  await expect(track(chart, 2).getByRole("button")).toHaveCount(0);
  const { width } = await track(chart, 9).boundingBox();
  await track(chart, 9).click({ position: { x: width * 0.75, y: 10 } });
  await note("Portcullis", "9.75");
  await expect(boxes(theirs, 9).last()).toHaveText(/Portcullis/);
  await chart.locator(".blow-round").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await gm.keyboard.press(key);
  await note("Fuse", "60/17");
  await expect(track(theirs, 3)).toContainText("Fuse");

  for (const format of ["A4", "Letter"]) {
    expect((await printed(chart, "Print", format)).text).toMatch(/Brad[^]*Portcullis/);
    const { text } = await printed(chart, "Print a blank page", format);
    expect(text).toContain("6, 12, 18");
    expect(text).not.toMatch(/Brad|Wilbur|Portcullis/);
  }
});

test("overlaps nothing with forty creatures in a short round, at any width, detached or on paper", async ({
  openGmTable,
}) => {
  const fight = { ...crowd("multiplexor", 7, HOSTILE), options: { roundSeconds: 12 } };
  fight.combatants[5].blows = 24;
  fight.rounds = [
    { declare: { c6: { action: "move", pace: 15 }, c7: { action: "cast", label: HOSTILE[0], time: "15 s" } } },
  ];
  const { gm } = await openGmTable({ fight, generation: 14 });
  const chart = await open(gm, "chart");
  await expect(chart.locator(".blow-chart-row")).toHaveCount(12);
  await expect(boxes(chart, 11).filter({ hasText: /24\s+Hero\s+F/ })).toHaveCount(2);
  await expect(track(chart, 0)).toContainText(HOSTILE[1]);
  await expect(track(chart, 1).locator("..").getByRole("button").first()).toHaveAccessibleName(
    /Movement at 1.00 s: Hero G 15 ft/,
  );
  await expect(chart.locator(".blow-chart-foot")).toContainText("3.00 s (Round 2)");
  await send(gm, { type: "out", who: [await idOf(gm, "Hero F")], reason: HOSTILE[2] });
  await expect(chart.locator(".blow-chip.is-lost")).toHaveCount(24);
  expect(await faults(chart)).toEqual([]);
  expect(await gm.evaluate(() => globalThis.broken)).toBeUndefined();
  for (const format of ["A4", "Letter"]) await printed(chart, "Print", format);

  const popup = await detach(chart);
  const detached = popup.locator(".blow-chart-window");
  for (const width of [620, 1600]) {
    await popup.setViewportSize({ width, height: 700 });
    await expect
      .poll(async () => Math.abs(width - 130 - (await track(detached, 0).boundingBox()).width))
      .toBeLessThan(25);
    expect(await faults(detached)).toEqual([]);
  }
  await printed(detached, "Print", "Letter");

  await expect(detached.locator(".blow-chart-foot")).toContainText("Hero G 15 ft");
  await send(gm, { type: "next", through: "moment" });
  await send(gm, { type: "out", who: [await idOf(gm, "Hero G")] });
  await expect(detached.locator(".blow-chart-foot")).not.toContainText("Hero G");
  await detached.locator("[data-time]").last().press("Enter");
  await popup.locator(".blow-add-form [name=label]").fill("Fuse");
  await popup.locator(".blow-add-form [name=every]").fill("5 s");
  await expect(gm.locator(".blow-add-form")).toHaveCount(0);
  await popup.keyboard.press("Enter");
  await track(detached, 11)
    .getByRole("button", { name: /Fuse Repeats every 5 s/ })
    .click();
  await expect(popup.getByRole("button", { name: "Cancel all repeats" })).toBeVisible();
});
