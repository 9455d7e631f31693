import { bar } from "./bar.ts";
import { axeFindings, expect, ready, setTheme, test } from "./table.ts";

const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const field = (within, name) => within.getByLabel(name, { exact: true });
const section = (page) => page.locator(".blow-declaring");
const surprise = (page) => page.locator("#combat .blow-surprise");
const warned = (page) => expect.poll(() => page.evaluate(() => hostRecord.notifications.at(-1)?.text));
const panel = (page) => page.locator(".blow-declare");
const roster = (page) => page.locator(".blow-roster");
const preview = (page) => panel(page).locator(".blow-panel");
const row = (page, name) => section(page).locator("[data-declarer]", { has: page.locator(`b:text-is("${name}")`) });

const view = (page) => page.evaluate(() => game.modules.get("blow-by-blow").api.view());
const order = async (page, command) =>
  expect(await page.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command)).toEqual({ ok: true });
const phase = (page, wanted) => expect.poll(async () => (await view(page)).phase).toBe(wanted);

/** A creature's events this round, as "time label". */
async function eventsOf(page, name) {
  const { creatures, page: round } = await view(page);
  const { id } = creatures.find((each) => each.name === name);
  return round.events.filter(({ who }) => who === id).map(({ time, label }) => `${time} ${label ?? ""}`.trim());
}

async function type(within, name, text) {
  await field(within, name).fill(text);
  await field(within, name).press("Enter");
}

async function setStat(gm, name, text) {
  await type(roster(gm), name, text);
  await expect(field(roster(gm), name)).toHaveAccessibleDescription("this fight");
}

async function pickRules(gm, rules) {
  await gm.locator("#combat .encounter-context-menu").click();
  await gm.locator("#context-menu").getByText("Use the Blow by Blow timeline").click();
  await gm.locator(`[data-choice="${rules}"]`).click();
  await expect(section(gm)).toBeVisible();
}

const open = (page, name) => row(page, name).locator("[data-action=declareFor]").click();
const close = (window) => window.locator("[data-action=close]").click();
const begin = (gm) => gm.locator("[data-action=startCombat]").click();
const act = (page, name) => panel(page).getByRole("radio", { name }).check();

async function more(page) {
  if ((await button(panel(page), "More").getAttribute("aria-expanded")) === "false")
    await button(panel(page), "More").click();
}

const SKIRMISH = {
  rules: "segments",
  combatants: [
    { id: "lucius", name: "Lucius", side: "party" },
    ...[1, 2, 3].map((n) => ({ id: `orc${n}`, name: `Orc ${n}`, side: "foes" })),
  ],
  rounds: [{ dice: { party: 1, foes: 1 } }],
};

test("Brad and Wilbur are set up from bare combatants", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "brad-and-wilbur", bare: true, generation: 13 });
  await pickRules(gm, "multiplexor");
  await button(section(gm), "Sides and stats").click();
  await expect(field(roster(gm), "Dexterity of Brad")).toHaveAccessibleDescription("default");
  await expect(field(roster(gm), "Speed of Brad")).toHaveCount(0);
  for (const [name, ...values] of [
    ["Brad", "20", "6", "6"],
    ["Wilbur", "12", "4", "5"],
  ])
    for (const [i, stat] of ["Dexterity", "Length (ft)", "Blows"].entries())
      await setStat(gm, `${stat} of ${name}`, values[i]);
  await close(roster(gm));

  await open(gm, "Wilbur");
  await more(gm);
  await expect(field(panel(gm), "Weapon")).toBeVisible();
  await expect(field(panel(gm), "Move first")).toHaveCount(0);
  await act(gm, "Trigger item");
  await field(panel(gm), "Item").fill("Magic missile rune");
  await type(panel(gm), "Time it takes", "soon");
  await expect(field(panel(gm), "Time it takes")).toHaveAccessibleDescription(/“soon” is not a time/);
  await field(panel(gm), "Time it takes").fill("5 s");
  await field(panel(gm), "Target").selectOption({ label: "Brad" });
  await field(panel(gm), "Keep hidden").check();
  await expect(preview(gm)).toContainText("Lands at 5.00 s");
  await button(panel(gm), "Ready").click();
  await expect(row(gm, "Wilbur")).toContainText("Magic missile rune → Brad");
  await begin(gm);
  await phase(player, "play");
  expect(await eventsOf(gm, "Brad")).toEqual(["0", "10/3", "20/3", "10", "40/3", "50/3"]);
  expect((await eventsOf(gm, "Wilbur")).slice(0, 3)).toEqual(["0 Magic missile rune", "4", "5 Magic missile rune"]);
  expect(await player.content()).not.toContain("Magic missile");
});

test("the lizard men are set up from bare combatants", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "lizard-men", bare: true, generation: 14 });
  await pickRules(gm, "segments");
  await begin(gm);
  await type(surprise(gm), "Surprise die of Party", "4");
  await type(surprise(gm), "Surprise die of Foes", "5");
  await expect(surprise(gm)).toContainText("Nobody is surprised.");

  // The player's panel has opened by itself, and goes from one creature to the next.
  const declare = async (name, fill) => {
    await field(panel(player), "Declare for").selectOption({ label: name });
    await expect(row(gm, name)).toContainText("Choosing");
    await more(player);
    await fill();
    await button(panel(player), "Ready").click();
    await expect(row(player, name)).toContainText("Ready");
  };
  const arm = (weapon) => field(panel(player), "Weapon").fill(weapon);
  await declare("Djaron", async () => {
    await act(player, "Cast");
    await field(panel(player), "Spell").fill("Sleep");
    await field(panel(player), "Time it takes").fill("1 seg");
    await expect(preview(player)).toContainText("Lands from segment 2 to segment 7");
  });
  await declare("Higgins", async () => {
    await arm("Dagger");
    await field(panel(player), "Call it").fill("Backstab");
    await field(panel(player), "Move first").fill("2");
    await button(panel(player), "Move more first").click();
    await expect(preview(player)).toContainText("Lands from segment 4 to segment 9");
    await expect(preview(player)).toContainText("die 6 + move 3 + Dagger 0 = 9");
  });
  await field(panel(player), "Declare for").selectOption({ label: "Otho" });
  await more(player);
  await type(panel(player), "Weapon", "Broadsword");
  await expect(row(player, "Otho")).toContainText("Ready");
  await expect(panel(player).getByRole("radio", { checked: true })).toBeFocused();
  await declare("Lucius", () => arm("Mace"));
  await declare("Oceanus", () => arm("Spear"));
  await declare("Richmond", async () => {
    await act(player, "Missile");
    await arm("Bow");
    await expect(field(panel(player), "Blows this round")).toHaveAttribute("placeholder", "2");
  });
  await expect(panel(player)).toHaveCount(0);

  await button(section(gm), /^Lizard man ×5/).click();
  await more(gm);
  await field(panel(gm), "Routine").fill("claw, bite, weapon");
  await field(panel(gm), "Target").selectOption({ label: "Otho" });
  await button(panel(gm), "Ready").click();
  await expect(section(gm)).toContainText(/5 of 5 ready\s+Lizard man ×5\s+Claw, bite, weapon → Otho/);

  await type(bar(gm), "Initiative die of Party", "4");
  await expect(field(bar(gm), "Initiative die of Foes")).toBeFocused();
  await type(bar(gm), "Initiative die of Foes", "7");
  await warned(gm).toMatch(/Initiative die of Foes: A die here runs from 1 to 6/);
  await type(bar(gm), "Initiative die of Foes", "3");
  await phase(gm, "play");
  expect(await eventsOf(gm, "Lizard man 5")).toEqual(["1 claw", "3 bite", "5 weapon"]);
  expect(await eventsOf(gm, "Richmond")).toEqual(["2 Bow", "4 Bow"]);
  expect(await eventsOf(gm, "Djaron")).toEqual(["4 Sleep", "5 Sleep"]);
  expect(await eventsOf(gm, "Lucius")).toEqual(["6 Mace"]);
  expect(await eventsOf(gm, "Higgins")).toEqual(["7 Backstab"]);

  // The keyboard keeps its place when the dice go, into a window, and out again.
  await expect(button(bar(gm), "Next")).toBeFocused();
  await button(gm, "Battle board").press("Enter");
  await expect(gm.locator(".blow-round")).toBeFocused();
  await gm.keyboard.press("Escape");
  await expect(gm.locator(".blow-round")).toHaveCount(0);
  await expect(button(gm, "Battle board")).toBeFocused();
  await button(bar(gm), "Lizard man 1 → Otho").click();
  await gm.keyboard.press("Shift+Period");
  await expect(button(bar(gm), "Lizard man 1 → Otho")).toHaveCount(0);
});

test("when the dice fall, a panel goes unless something has been typed in it", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: SKIRMISH, bare: true });
  await pickRules(gm, "segments");
  await expect(section(player)).toBeVisible();
  await player.keyboard.press("Shift+I");
  await expect(panel(player)).toBeVisible();
  await begin(gm);
  await button(bar(gm), "Roll and begin").click();
  await expect(panel(player)).toHaveCount(0);

  await order(gm, { type: "next", through: "round" });
  await more(player);
  await field(panel(player), "Weapon").fill("Mace");
  await button(bar(gm), "Roll and begin").click();
  await expect(panel(player)).toContainText("this is for Round 3");
  await expect(field(panel(player), "Weapon")).toHaveValue("Mace");
});

test("a player repeats in one click, chooses anew in two, and is remembered", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: SKIRMISH, bare: true });
  const nextRound = () => order(gm, { type: "next", through: "round" });
  await pickRules(gm, "segments");
  await begin(gm);
  await more(player);
  await type(panel(player), "Weapon", "Mace");
  await expect(row(gm, "Lucius")).toContainText("Ready");
  await button(bar(gm), "Roll and begin").click();
  await phase(player, "play");
  const { dice } = (await view(gm)).page;
  expect(await eventsOf(gm, "Lucius")).toEqual([`${dice.party + 2} Mace`]);

  await player.keyboard.press("Shift+I");
  await expect(panel(player)).toContainText("this is for Round 2");
  await act(player, "Cast");
  await field(panel(player), "Spell").fill("<b>Light</b>");
  await type(panel(player), "Time it takes", "2");
  await expect(panel(player)).toHaveCount(0);
  expect(await eventsOf(gm, "Lucius")).toEqual([`${dice.party + 2} Mace`]);
  await nextRound();
  await expect(row(gm, "Lucius")).toContainText("<b>Light</b>");

  await nextRound();
  await button(panel(player), /Last round: <b>Light<\/b>/).click();
  await expect(row(gm, "Lucius")).toHaveText(/<b>Light<\/b>\s+Ready/);

  // Where targeting a token does not aim by itself, the panel offers it.
  await gm.evaluate(() => game.settings.set("blow-by-blow", "followTargets", false));
  await player.reload();
  await ready(player);
  await player.evaluate(() => canvas.tokens.placeables.find(({ name }) => name === "Orc 2").setTarget(true));
  await nextRound();
  await button(panel(player), /^<b>Light/).click();
  for (const theme of ["light", "dark"]) {
    await setTheme(player, theme);
    expect(await axeFindings(player)).toEqual([]);
  }
  await button(panel(player), "Targeted: Orc 2").click();
  await expect(row(gm, "Lucius")).toHaveText(/<b>Light<\/b> → Orc 2\s+Ready/);
  await button(panel(player), "Close the declaration panel").click();

  await player.evaluate(() => game.settings.set("blow-by-blow", "openDeclare", false));
  await nextRound();
  await button(section(player), /Same as last round/).click();
  await expect(row(gm, "Lucius")).toHaveText(/<b>Light<\/b> → Orc 2\s+Ready/);
  await expect(panel(player)).toHaveCount(0);

  await open(player, "Lucius");
  await more(player);
  await button(panel(player), "Forget Mace").click();
  await expect(panel(player).locator(".blow-choice b")).toHaveText(["<b>Light</b>"]);
  const junk = JSON.stringify([
    7,
    { action: "cast", label: "Timeless", time: "soon" },
    { action: "attack", weapon: "Club" },
  ]);
  await gm.evaluate((text) => game.actors.getName("Lucius").setFlag("blow-by-blow", "remembered", text), junk);
  await expect(panel(player).locator(".blow-choice b")).toHaveText(["Club"]);
});

test("reminders, hidden declarations, and typing while others declare", async ({ openTable }) => {
  const { gm, player, seat } = await openTable({ fight: SKIRMISH, bare: true, users: ["gm", "player", "friend"] });
  const friend = await seat("friend");
  await pickRules(gm, "osric");
  await player.evaluate(() => game.settings.set("blow-by-blow", "openDeclare", false));
  await begin(gm);
  await expect(row(friend, "Lucius")).toContainText("Not declared");
  await friend.evaluate(() => {
    const who = game.combat.combatants.getName("Lucius").id;
    game.socket.emit("module.blow-by-blow", { topic: "remind", combat: game.combat.id, who });
  });
  await expect(panel(player), "only the GM reminds").toHaveCount(0);
  await button(bar(gm), "Remind").click();
  await expect(panel(player)).toContainText("The GM is waiting for Lucius to declare.");
  await more(player);
  await expect(preview(player)).toContainText("By the other side's die");
  const reminders = await player.evaluate(() => hostRecord.notifications.map(({ text }) => text));
  expect(reminders, "the panel's one line is all").toEqual([]);
  await expect(row(gm, "Lucius")).toContainText("Choosing");
  await expect(panel(friend)).toHaveCount(0);

  await act(player, "Cast");
  await field(panel(player), "Spell").fill("Silence");
  await field(panel(player), "Keep hidden").check();
  await field(panel(player), "Time it takes").pressSequentially("2 se");
  await button(section(gm), "Declare for all 3").click();
  await gm.evaluate(() => game.combat.combatants.getName("Orc 3").update({ hidden: true }));
  await expect(field(panel(player), "Target").locator("option")).toHaveText(["No target", "Orc 1", "Orc 2", "Lucius"]);
  await player.keyboard.type("g");
  await expect(field(panel(player), "Time it takes")).toHaveValue("2 seg");
  for (const theme of ["light", "dark"]) {
    for (const page of [gm, player]) {
      await setTheme(page, theme);
      expect(await axeFindings(page)).toEqual([]);
    }
  }
  await player.keyboard.press("Enter");
  await expect(row(gm, "Lucius")).toContainText("Silence");
  await expect(row(friend, "Lucius")).toContainText("Ready");
  expect(await friend.content()).not.toMatch(/Silence/);
});

test("a player rolls their own die, and the GM the rest in one write", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: "individual", bare: true });
  await pickRules(gm, "individual");
  await begin(gm);
  await button(panel(player), "Close the declaration panel").click();
  await type(section(player), "Initiative die of ranger", "9");
  await expect(field(section(gm), "Initiative die of ranger")).toHaveValue("9");
  await button(bar(player), "Roll my die").click();
  await expect(field(section(gm), "Initiative die of wizard")).toHaveValue(/^\d+$/);
  await expect(field(section(gm), "Initiative die of ogre")).toHaveValue("");
  const before = await view(gm);
  await button(bar(gm), "Roll the rest").click();
  await phase(gm, "play");
  const after = await view(gm);
  expect(after.revision).toBe(before.revision + 1);
  expect(Object.keys(after.page.dice)).toHaveLength(4);
  expect(after.page.dice).toMatchObject(before.page.dice);
  expect(await eventsOf(gm, "ranger")).toEqual(["9"]);
});

test("the GM sets sides, a group's stats and surprise", async ({ openGmTable }) => {
  const { gm } = await openGmTable({ fight: SKIRMISH, bare: true });
  await pickRules(gm, "segments");
  await button(section(gm), "Sides and stats").click();
  await setStat(gm, "Weapon of Orc ×3", "Halberd");
  const cutOff = (headings) => headings.filter((th) => th.scrollWidth > th.clientWidth).map((th) => th.textContent);
  expect(await roster(gm).locator("thead th").evaluateAll(cutOff)).toEqual([]);
  await expect(field(roster(gm), "Speed of Orc ×3")).toHaveAccessibleDescription("weapon table");
  await type(roster(gm), "Blows of Orc ×3", "1/0");
  await expect(roster(gm).getByRole("alert")).toHaveText("Blows: “1/0” divides by zero.");
  await setStat(gm, "Blows of Orc ×3", "1½");
  await button(roster(gm), "One by one").click();
  await type(roster(gm), "Blows of Orc 2", "");
  await expect(field(roster(gm), "Blows of Orc ×3")).toHaveAccessibleDescription("differs");
  expect((await view(gm)).sides[1].members.map(({ stats }) => stats.blows)).toEqual(["3/2", undefined, "3/2"]);

  for (const name of ["Rebels", "Spare"]) {
    await type(roster(gm), "Name of a new side", name);
    await expect(button(roster(gm), `Remove ${name}`)).toBeVisible();
  }
  await type(roster(gm), "Name of a new side", "foes");
  await expect(roster(gm).getByRole("alert")).toHaveText("Another side is called “foes”.");
  await type(roster(gm), "Speed of Lucius", "6");
  await expect(field(roster(gm), "Speed of Lucius")).toHaveValue("factor 6");
  await field(roster(gm), "Side of Orc 3").selectOption({ label: "Rebels" });
  await type(roster(gm), "Name of the side Foes", "Orcs");
  for (const theme of ["light", "dark"]) {
    await setTheme(gm, theme);
    expect(await axeFindings(gm)).toEqual([]);
  }
  await button(roster(gm), "Remove Spare").click();
  await expect
    .poll(async () => (await view(gm)).sides.map(({ id, name, members }) => `${name ?? id} ${members.length}`))
    .toEqual(["party 1", "Orcs 2", "Rebels 1"]);

  await button(roster(gm), "Roll surprise").click();
  await expect(field(roster(gm), "Surprise die of Rebels")).toHaveValue(/^[1-6]$/);
  for (const [side, die] of Object.entries({ Party: "6", Orcs: "2", Rebels: "5" }))
    await type(roster(gm), `Surprise die of ${side}`, die);
  await expect(surprise(gm).getByRole("status")).toHaveText("Orcs: surprised for 2 segments.");
  await begin(gm);
  await phase(gm, "play");
  expect(await eventsOf(gm, "Lucius")).toEqual(["1", "2"]);
  expect(await eventsOf(gm, "Orc 1")).toEqual([]);
});

test("a horde stays one row and keeps its own targets, and an open panel follows new rules", async ({ openTable }) => {
  const horde = Array.from({ length: 198 }, (_, n) => ({ id: `orc${n}`, name: `Orc ${n + 1}`, side: "foes" }));
  const party = ["Ann", "Bo"].map((id) => ({ id, side: "party" }));
  const { gm, player } = await openTable({ fight: { ...SKIRMISH, combatants: [...party, ...horde] }, bare: true });
  await pickRules(gm, "count-up");
  await expect(section(gm).locator("li")).toHaveCount(3);
  const [ann, bo, ...orcs] = (await view(gm)).creatures.map(({ id }) => id);
  await order(gm, { type: "declare", declare: { [orcs[0]]: { target: ann }, [orcs[1]]: { target: bo } } });
  await button(section(gm), "Declare for all 198").click();
  await expect(section(gm)).toContainText("198 of 198 ready");
  const { declared } = (await view(gm)).page;
  expect(orcs.slice(0, 3).map((id) => declared[id].target)).toEqual([ann, bo, undefined]);

  await open(player, "Ann");
  await expect(preview(player)).toContainText("Lands from count 1 to count");
  await order(gm, { type: "rules", rules: "speed-chart" });
  await more(player);
  await field(panel(player), "Blows this round").fill("13");
  await expect(field(panel(player), "Blows this round")).toHaveAccessibleDescription(/from 1 to 12, not 13/);
  await field(panel(player), "Blows this round").fill("3");
  await expect(preview(player)).toContainText("Lands at segment 12");

  await button(section(gm), /^Orc ×198/).click();
  await expect(field(panel(gm), "Target").locator(":checked")).toHaveText("Own targets");
  await act(gm, "Move");
  await button(panel(gm), "Ready").click();
  await expect(section(gm)).toContainText(/198 of 198 ready\s+Orc ×198\s+Move/);
});

test("a card and a token declare, for a player and for the GM's selected tokens", async ({ openTable }) => {
  const combatants = SKIRMISH.combatants.map((each) => ({ ...each, weapon: each.id === "lucius" ? "bow" : "axe" }));
  const { gm, player } = await openTable({ fight: { ...SKIRMISH, combatants } });
  const token = (page, name) => page.locator(".token", { hasText: name });
  const target = async (page, name) => {
    await token(page, name).hover();
    await page.keyboard.press("t");
  };
  await order(gm, { type: "next", through: "round" });

  await button(panel(player), /^Bow 2 shots/).click();
  const [cards, strip] = [await panel(player).boundingBox(), await player.locator("#blow-strip").boundingBox()];
  expect(cards.y - strip.y - strip.height).toBeLessThan(12);
  expect(cards.height).toBeLessThan(120);
  await target(player, "Orc 2");
  await expect(row(gm, "Lucius")).toHaveText(/Bow → Orc 2\s+Ready/);
  await expect(panel(player)).toContainText("Declared");

  await token(gm, "Orc 1").click();
  await token(gm, "Orc 2").click({ modifiers: ["Shift"] });
  await expect(field(panel(gm), "Declare for").locator(":checked")).toHaveText("Orc ×2");
  await target(gm, "Lucius");
  await expect(section(gm)).toContainText("2 of 3 ready");

  // A ticked card and typed dice are used by the strip's button.
  await token(gm, "Orc 3").click();
  await expect(field(panel(gm), "Declare for").locator(":checked")).toHaveText("Orc 3");
  await act(gm, "Nothing");
  await field(bar(gm), "Initiative die of Party").fill("5");
  await field(bar(gm), "Initiative die of Foes").fill("6");
  await button(bar(gm), "Roll and begin").click();
  await phase(gm, "play");
  const { page, creatures } = await view(gm);
  expect(page.dice).toEqual({ party: 5, foes: 6 });
  expect(page.declared[creatures[1].id].target).toBe(creatures[0].id);
  expect([await eventsOf(gm, "Lucius"), await eventsOf(gm, "Orc 3")]).toEqual([["3 bow", "7 bow"], []]);
  for (const each of [gm, player]) await expect(panel(each)).toHaveCount(0);
});
