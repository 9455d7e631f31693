import type { Page } from "@playwright/test";
import { bar } from "./bar.ts";
import { caughtUp, choose, FORTY, order, playOnly, playTo } from "./strip-table.ts";
import { axeFindings, expect, ready, setTheme, test } from "./table.ts";

const strip = (page: Page) => page.getByRole("region", { name: "Event strip" });
const panel = (page: Page) => page.locator(".blow-strip-panel");
const present = (page: Page) => page.locator(".blow-strip-card[data-size=wide]");
const you = (page: Page) => page.locator(".blow-strip-you");
const button = (page: Page, name: string | RegExp) => strip(page).getByRole("button", { name, exact: true });
const cards = (page: Page) => page.locator(".blow-strip-card[data-size=usual]");
const frame = (page: Page) => page.locator(".blow-strip-frame");
const SEEN = { useInnerText: true };
const widthOf = async (page: Page) => (await panel(page).boundingBox())!.width;

/** What sticks out of the strip or of its card, or lies on its neighbour. */
const misfits = (page: Page) =>
  frame(page).evaluate((around) => {
    const box = (element: Element) => element.getBoundingClientRect();
    const parts = [
      ...around.querySelectorAll(".blow-strip-card, .blow-strip-lines, .blow-strip-more, .blow-strip-you"),
    ];
    const shown = parts.filter((part) => box(part).width > 1);
    const crosses = (a: DOMRect, b: DOMRect) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return shown
      .filter((part) => {
        const [own, holder] = [box(part), box(part.parentElement!.closest(".blow-strip-card") ?? around)];
        const others = shown.filter((other) => !other.contains(part) && !part.contains(other));
        return (
          own.left < holder.left - 1 || own.right > holder.right + 1 || others.some((other) => crosses(own, box(other)))
        );
      })
      .map((part) => part.textContent!.replace(/\s+/g, " "));
  });

test.use({ contextOptions: { reducedMotion: "reduce" } });

test.describe("the lizard men", () => {
  test.use({ setup: { fight: "lizard-men" } });
  test.beforeEach(({ gm }) => playOnly(gm, "Lucius"));

  test("a player sees now, next and their own blow, and holds, acts and ends it, to a sound for each cue", async ({
    gm,
    player,
  }) => {
    const sounds = () =>
      player.evaluate(() => hostRecord.sounds.map(({ src }) => src).filter((src: string) => src.includes("/combat/")));
    await choose(player, "stripSounds", true);
    await playTo(gm, "Richmond", "4");
    await expect(present(player)).toHaveText(/Segment 4\s+Richmond\s+Bow 2 of 2\s+→ Lizard man 1/, SEEN);
    await expect(cards(player)).toHaveText(
      [/Segment 5\s+Djaron\s+Sleep lands/, /^Otho\s+Broadsword$/, /^Oceanus/],
      SEEN,
    );
    await expect(player.locator(".blow-strip-card[data-joined]")).toHaveText([/Oceanus/]);
    await expect(player.locator(".blow-strip-more")).toHaveText("+2");
    await expect(button(player, /^Lucius/)).toBeVisible();
    await expect(you(player)).toHaveText("You: after 4 stops, at segment 6");
    await expect(player.locator(".blow-strip-span")).toHaveText("Djaron casting Sleep");
    await expect(strip(player).locator("[aria-live=polite]")).toHaveText(
      "Round 1. Richmond: Bow 2 of 2 → Lizard man 1, segment 4. You: after 4 stops, at segment 6",
    );
    await expect(button(player, "Next")).toHaveCount(0);

    await button(player, "Collapse the strip").click();
    await expect(frame(player)).toHaveText(/Round 1\s+Segment 4\s+Richmond.*Djaron.*You: after 4 stops/s, SEEN);
    expect(await misfits(player)).toEqual([]);
    expect((await panel(player).boundingBox())!.height).toBe(34);
    await button(player, "Expand the strip").click();
    expect(await sounds()).toEqual([]);

    await playTo(gm, "Otho");
    await order(gm, { type: "out", who: ["@Lizard man 3"] });
    await expect(present(player)).toContainText("Lizard man 3 is out");
    await expect(button(player, "Retarget")).toHaveCount(0);
    await button(gm, "Retarget").click();
    await expect(gm.locator(":popover-open:not(#tooltip), .blow-menu")).toContainText("Lizard man 4");
    await gm.keyboard.press("Escape");

    await playTo(gm, "Lucius");
    await expect(present(player)).toHaveText(/Lucius\s+Mace\s+→ Lizard man 4/);
    await expect(you(player)).toHaveText("Your blow!");
    await order(gm, { type: "back" });
    await caughtUp(player, gm);
    await button(gm, "Next").click();
    await expect(you(player)).toHaveText("Your blow!");
    expect(await sounds()).toEqual(["sounds/combat/epic-next-horn.ogg", "sounds/combat/epic-turn-1hit.ogg"]);

    await player.reload();
    await ready(player);
    await button(player, "Hold").click();
    await expect(you(player)).toHaveText("You: holding");
    await expect(present(player)).toContainText("Higgins");
    expect(await sounds()).toEqual([]);
    await button(gm, "Next").click();
    await expect(present(player)).toContainText("End of the round");
    await expect(button(gm, "Next")).toBeVisible();
    await button(player, "Act now").click();
    await button(player, "Done").click();

    await expect(frame(player)).toContainText("0 of 1 ready");
    // The panel opens unasked at a round's start. The bar's button brings it back.
    const declaring = player.locator(".blow-declare");
    await declaring.evaluate(async ({ id }) => void (await foundry.applications.instances.get(id).close()));
    await expect(declaring).toHaveCount(0);
    await button(player, "Declare").click();
    await expect(declaring).toContainText("Lucius");
    await order(player, { type: "declare", declare: { "@Lucius": { action: "attack" } } });
    await expect(button(gm, "Lucius Ready")).toBeVisible();
    await button(gm, "Roll and begin").click();
    await expect(frame(player)).toContainText("Round 2");
    await expect(present(player)).toHaveAttribute("aria-current", "step");
  });

  test("hovering, panning and sheets work only where the user may", async ({ gm, player }) => {
    const seen = (page: Page) =>
      page.evaluate(() => ({
        hovered: canvas.tokens.hover?.name,
        controlled: canvas.tokens.controlled.map(({ name }) => name),
        pans: hostRecord.pans.length,
        sheets: game.actors.filter(({ sheet }) => sheet.rendered).map(({ name }) => name),
      }));
    await playTo(gm, "Richmond", "4");
    await expect(present(player).getByRole("button", { name: /^Richmond/ })).toHaveCount(1);
    await present(player)
      .getByRole("button", { name: /^Richmond/ })
      .hover();
    expect(await seen(player)).toEqual({ hovered: "Richmond", controlled: [], pans: 0, sheets: [] });
    await present(player)
      .getByRole("button", { name: /^Richmond/ })
      .dblclick();
    expect(await seen(player)).toEqual({ hovered: "Richmond", controlled: [], pans: 2, sheets: [] });
    expect(await player.evaluate(() => hostRecord.pans[0])).toMatchObject(
      await gm.evaluate(() => game.combat.combatants.getName("Richmond").token.object.center),
    );
    await player.mouse.move(600, 650);
    expect((await seen(player)).hovered).toBeUndefined();

    await button(player, /^Lucius/).press("Enter");
    await button(player, /^Lucius/).press("Shift+Enter");
    await expect
      .poll(() => seen(player))
      .toEqual({ hovered: "Lucius", controlled: ["Lucius"], pans: 3, sheets: ["Lucius"] });
    await present(gm)
      .getByRole("button", { name: /^Richmond/ })
      .dblclick();
    await expect.poll(async () => (await seen(gm)).sheets).toEqual(["Richmond"]);

    // The stand-in's map has no walls, so a token is put out of sight by hand.
    await player.evaluate(() =>
      Object.defineProperty(game.combat.combatants.getName("Otho").token.object, "visible", { value: false }),
    );
    await button(player, /^Otho/).click();
    expect(await seen(player)).toMatchObject({ hovered: undefined, pans: 3 });
  });

  test("hostile names are text, and axe finds nothing in either seat or theme", async ({ gm, player }) => {
    const names = {
      Richmond: `<img src=x onerror="alert(1)">{{round}} $& {time}`,
      Djaron: "ساحر الصحراء الكبرى العظيم جدا جدا",
      Otho: "鉄".repeat(60),
      Lucius: "W".repeat(90),
    };
    await playTo(gm, "Richmond", "4");
    await gm.evaluate(async (names) => {
      for (const [was, name] of Object.entries(names)) await game.combat.combatants.getName(was).update({ name });
    }, names);
    await expect(player.locator(".blow-strip-card[data-yours]")).toContainText(/W+…/);
    await expect(present(player).locator(".blow-strip-name")).toHaveText(/^<img src=/, SEEN);
    await expect(present(player).locator("button")).toHaveAttribute(
      "data-tooltip-text",
      `${names.Richmond}: Bow 2 of 2 → Lizard man 1, segment 4`,
    );
    await expect(player.locator("img[src=x]")).toHaveCount(0);
    for (const [page, theme] of [
      [gm, "dark"],
      [gm, "light"],
      [player, "dark"],
      [player, "light"],
    ] as const) {
      await setTheme(page, theme);
      expect(await misfits(page)).toEqual([]);
      expect(await axeFindings(page)).toEqual([]);
    }
    await playTo(gm, names.Lucius);
    await expect(button(player, "Done")).toBeVisible();
    expect(await misfits(player)).toEqual([]);
    expect(await axeFindings(player)).toEqual([]);
    expect(await player.evaluate(() => hostRecord.sounds.filter(({ src }) => src.includes("/combat/")))).toEqual([]);
  });
});

test("each set of rules has its own strip", async ({ table, gm, player }) => {
  await table.load("brad-and-wilbur");
  await playOnly(gm, "Wilbur");
  await playTo(gm, "Brad", "10/3");
  await expect(present(player)).toHaveText(/3.33 s\s+Brad.* 2 of 6/s);
  await expect(you(player)).toHaveText("You: next, at second 4.00");
  await expect(player.locator(".blow-strip-span")).toHaveText("Your Magic missile rune, 5 s");
  await playOnly(gm, "Brad");
  await expect(you(player)).toHaveText("Your blow!");
  expect(await strip(player).innerHTML()).not.toContain("rune");

  await table.load("multiplexor-melee");
  await playTo(gm, "wolf");
  await expect(present(player)).toHaveText(/wolf\s+Moves 5 ft/);

  await table.load("segments-ambush");
  await expect(player.locator(".blow-strip-round")).toHaveText("Surprise");
  await playTo(gm, "troll", "7");
  await expect(player.locator(".blow-strip-span")).toHaveAttribute(
    "data-tooltip-text",
    /cleric casting Bless \(lands in Round 2\)/,
  );
  await playTo(gm, "fighter", "2");
  await expect(player.locator(".blow-strip-span")).toHaveText(["cleric casting Bless (from Round 1)"]);

  await table.load("count-up");
  await expect(bar(player)).toContainText("Next blow at count 9");
  const cost = strip(player).getByLabel("Cost");
  await cost.fill("soon");
  await expect(bar(player)).toContainText("“soon” is not a number.");
  await cost.fill("3");
  await expect(bar(player)).toContainText("Next blow at count 5");
  await cost.press("Enter");
  await expect(strip(player).locator(`[aria-description^="thief: Attack"][aria-description$="count 5"]`)).toBeVisible();

  await table.load("speed-chart");
  await expect(player.locator('#combat [aria-description^="Everybody: Recovers, segment 12"]')).toBeVisible();
  await table.load("osric-spell");
  await expect(you(player)).toHaveText("Your blow!");
  await expect(present(player)).toHaveText(/archer\s+Missile/);
});

test("forty creatures on a small screen: stacked, summarised, and sized as each user likes", async ({
  table,
  gm,
  player,
}) => {
  await table.load(FORTY);
  await playOnly(gm, "Lucius");
  await playTo(gm, "Goblin 10");
  await expect(present(player)).toHaveText(/Goblin ×14\s+Attack/);
  await expect(cards(player)).toHaveText([/Count 4\s+Otho/, /Guard\s+×6/, /Wolf\s+×6/]);
  await expect(player.locator(".blow-strip-more")).toHaveText("+6");

  const readable = async () => {
    await expect(you(player)).toHaveText("You: after 7 stops, at count 7");
    for (const name of ["Goblin"]) {
      const label = frame(player).getByText(name, { exact: true });
      expect(await label.evaluate((text) => text.clientWidth > 0 && text.scrollWidth <= text.clientWidth)).toBe(true);
    }
    expect(await misfits(player)).toEqual([]);
    const [box, controls, sidebar] = await Promise.all(
      [panel(player), player.locator("#scene-controls"), player.locator("#sidebar")].map((each) => each.boundingBox()),
    );
    expect(box!.x).toBeGreaterThan(controls!.x + controls!.width);
    expect(box!.x + box!.width).toBeLessThan(sidebar!.x);
    expect(await player.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight])).toEqual([1366, 768]);
  };
  const { height } = (await panel(player).boundingBox())!;
  const grip = strip(player).getByRole("separator");
  await grip.press("End");
  await expect.poll(() => widthOf(player)).toBeGreaterThan(760);
  await readable();
  await grip.hover();
  await player.mouse.down();
  await player.mouse.move(600, 60);
  await player.mouse.up();
  await expect.poll(() => widthOf(player)).toBe(480);
  for (const width of [480, 520, 560]) {
    if (width > 480) await grip.press("ArrowRight");
    await expect.poll(() => widthOf(player)).toBe(width);
    await readable();
    await expect(button(player, /^Lucius/)).toBeVisible();
    expect((await panel(player).boundingBox())!.height).toBe(height);
  }

  await button(player, "Collapse the strip").press("Enter");
  await expect(button(player, "Expand the strip")).toBeFocused();
  await player.keyboard.press("Tab");
  await player.keyboard.press("Enter");
  await expect(button(player, "Dock at the top")).toBeFocused();
  await player.reload();
  await ready(player);
  await expect(player.locator("#ui-bottom #blow-strip.is-collapsed")).toBeVisible();
  expect(await widthOf(player)).toBe(560);
  await readable();
  expect(await axeFindings(player)).toEqual([]);
  await expect(gm.locator("#ui-top #blow-strip:not(.is-collapsed)")).toBeVisible();
  expect(await widthOf(gm)).toBe(760);

  await player.keyboard.press("Shift+KeyI");
  const declaring = player.locator(".blow-panel");
  await declaring.getByRole("button", { name: "More" }).click();
  await expect(declaring).toBeInViewport({ ratio: 1 });
  const [above, below] = [await declaring.boundingBox(), await panel(player).boundingBox()];
  expect(above.y + above.height).toBeLessThanOrEqual(below.y);

  await frame(player).hover();
  await button(player, "Turn the strip off").press("Enter");
  await expect(strip(player)).toHaveCount(0);
  await choose(player, "stripDock", "top");
  await expect(strip(player)).toBeVisible();
});

test("a player's strip is the same with and without a hidden assassin between two heroes", async ({
  table,
  gm,
  player,
}) => {
  const fight = (hidden: boolean) => ({
    rules: "segments",
    combatants: [
      { id: "ann", name: "Ann", side: "party", speed: 0 },
      { id: "bo", name: "Bo", side: "party", speed: 6 },
      ...(hidden ? [{ id: "x", name: "Assassin", side: "foes", hidden }] : []),
    ],
    rounds: [
      {
        dice: { party: 1, ...(hidden && { foes: 2 }) },
        declare: hidden ? { x: { action: "cast", label: "Doom", time: 3 } } : {},
      },
    ],
  });
  const frames = async (hidden: boolean) => {
    await table.load(fight(hidden));
    const drawn: string[] = [];
    const ids: string[] = await gm.evaluate(() => ["Ann", "Bo"].map((name) => game.combat.combatants.getName(name).id));
    await player.waitForFunction((id) => game.combats.size === 1 && game.combat.combatants.has(id), ids[0]);
    for (let step = 0; step < (hidden ? 5 : 3); step++) {
      if (step > 0) await order(gm, { type: "next" });
      await caughtUp(player, gm);
      await expect(strip(player)).toBeVisible();
      // Patching leaves attributes and spaces in any order.
      const markup = await strip(player).evaluate((root) =>
        [...root.querySelectorAll("*")]
          .map((each) =>
            [
              each.localName,
              ...[...each.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
              each.textContent!.replace(/\s+/g, ""),
            ].join(" "),
          )
          .join("\n"),
      );
      drawn.push(ids.reduce((text, id, i) => text.replaceAll(id, `hero${i}`), markup).replace(/src=\S+/g, ""));
    }
    return drawn;
  };
  const [first, second, end] = await frames(false);
  expect(new Set([first, second, end]).size).toBe(3);
  expect(await frames(true)).toEqual([first, second, second, second, end]);

  await order(gm, { type: "back" });
  await order(gm, { type: "back" });
  await expect(present(gm)).toContainText("Assassin");
  await gm.evaluate(async () => {
    const assassin = game.combat.combatants.getName("Assassin");
    await Promise.all([assassin.update({ hidden: false }), assassin.token.update({ hidden: false })]);
  });
  await expect(present(player)).toContainText("Assassin");
});

test("it follows the encounter in view, and lets a player end their blow out of order within a moment", async ({
  table,
  gm,
  player,
}) => {
  await table.load("lizard-men");
  await playOnly(gm, "Oceanus");
  await playTo(gm, "Otho");
  await button(player, "Done").click();
  await expect(present(player)).toContainText("Otho");
  await expect(you(player)).toHaveText("You: no more this round");
  await expect(cards(player).first()).toHaveText(/^Lizard man\s+×5/, SEEN);

  const fight = await gm.evaluate(() => game.combat.id);
  await gm.evaluate(async () => {
    const plain = await CONFIG.Combat.documentClass.create({ scene: canvas.scene.id });
    await plain.activate();
    await plain.startCombat();
  });
  await expect(strip(player)).toHaveCount(0);
  await order(gm, { type: "timeline", rules: { id: "osric" } });
  await expect(strip(gm)).toBeVisible();
  await gm.evaluate((id) => game.combats.get(id).activate(), fight);
  await expect(present(player)).toContainText("Otho");

  await gm.evaluate(async () => {
    const scene = await CONFIG.Scene.documentClass.create({ name: "Elsewhere" });
    await scene.view();
    await CONFIG.Combat.documentClass.create({ scene: scene.id });
  });
  await order(gm, { type: "timeline", rules: { id: "osric" } });
  await caughtUp(gm, gm);
  await expect(strip(gm)).toHaveCount(0);
  await expect(present(player)).toContainText("Otho");
  await gm.evaluate(async () => {
    for (const combat of game.combats.contents) await combat.delete();
  });
  await expect(strip(player)).toHaveCount(0);
});

test("your blow offers the game system's roll while there is a weapon to roll", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "brad-and-wilbur", system: { id: "dnd5e", version: "5.1.0" } });
  await player.evaluate(() => {
    CONFIG.Item.documentClass.prototype.use = function () {
      document.title = `Rolled a ${this.type} of ${this.parent.name}`;
    };
  });
  await button(player, "Roll").click();
  await expect(player).toHaveTitle("Rolled a weapon of Brad");
  await gm.evaluate(async () => {
    for (const item of game.actors.getName("Brad").items.contents) await item.delete();
  });
  await expect(button(player, "Roll")).toHaveCount(0);
  await expect(button(player, "Done")).toBeVisible();
});
