import { axeFindings, expect, setTheme, test } from "./table.ts";

const FIGHT = {
  rules: "multiplexor",
  combatants: [
    { id: "otho", name: "Otho", side: "party", dexterity: 16, weapon: "Broadsword", blows: 2 },
    { id: "mage", name: "Mage", side: "party", dexterity: 12 },
    { id: "orc", name: "Orc", side: "foes", dexterity: 8, weapon: "Spear" },
  ],
  rounds: [{ declare: { mage: { action: "cast", label: "Sleep", time: "3" } } }],
};

const view = (page) => page.evaluate(() => game.modules.get("blow-by-blow").api.view());
const statsOf = async (page, name) => (await view(page)).creatures.find((each) => each.name === name).stats;
const order = async (page, command) =>
  expect(await page.evaluate((it) => game.modules.get("blow-by-blow").api.send(it), command)).toEqual({ ok: true });
const openSheet = (page, name) =>
  page.evaluate((it) => void game.actors.getName(it).sheet.render({ force: true }), name);

async function openStats(page, sheet) {
  await page.locator(`${sheet} [data-action=toggleControls]`).click();
  await page.locator(sheet).getByRole("button", { name: "Timeline stats" }).click();
}

async function type(field, text) {
  await field.fill(text);
  await field.press("Tab");
}

async function checkLooks(page, name) {
  for (const theme of ["light", "dark"]) {
    await setTheme(page, theme);
    expect(await axeFindings(page)).toEqual([]);
    await page.screenshot({ path: test.info().outputPath(`${name}-${theme}.png`) });
  }
}

for (const id of ["ars", "ose", "hyp3e", "adnd2e", "dnd5e", "pf2e"]) {
  test(`under ${id}, bare combatants reach their first blow with no stat typed`, async ({ openTable }) => {
    const data = { settings: { "blow-by-blow.defaultRules": "multiplexor" } };
    const { gm, player } = await openTable({ fight: FIGHT, bare: true, system: { id }, data });
    await gm.locator("[data-action=startCombat]").click();
    await expect.poll(async () => (await view(player)).now[0]?.label).toBe("Broadsword");
    expect(await statsOf(gm, "Otho")).toMatchObject({ dexterity: 16, weapon: "Broadsword" });
    expect(await statsOf(gm, "Orc")).toMatchObject({ dexterity: 8, weapon: "Spear" });

    const roll = player.locator(".blow-bar [data-action=roll]");
    if (id === "adnd2e") return expect(roll).toHaveCount(0);
    await roll.click();
    await expect(gm.locator(".chat-message .flavor-text")).toContainText("Broadsword");
  });
}

test("our own stats are set from a sheet, and say where they come from", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: FIGHT, bare: true, system: { id: "ars" }, generation: 14 });
  await order(gm, { type: "timeline", rules: "individual" });
  await openSheet(player, "Otho");
  await openStats(player, ".sheet.actor");
  const stats = player.locator(".blow-stats");
  const dexterity = stats.getByLabel("Dexterity");
  await expect(dexterity).toHaveAttribute("placeholder", "16");
  await expect(dexterity).toHaveAccessibleDescription("Game system");
  await expect(stats.getByLabel("Length (ft)")).toHaveAccessibleDescription("Weapon table");
  await type(stats.getByLabel("Blows per round"), "lots");
  await expect(stats.getByRole("alert")).toHaveText("“lots” is not a number.");
  await type(dexterity, "18");
  await expect(dexterity).toHaveAccessibleDescription("This actor");
  await expect(stats.getByLabel("Blows per round")).toHaveValue("lots");
  await expect.poll(() => statsOf(gm, "Otho")).toMatchObject({ dexterity: 18, blows: "2" });
  await checkLooks(player, "stats");
  await type(dexterity, "");
  await expect.poll(() => statsOf(gm, "Otho")).toMatchObject({ dexterity: 16 });
  await stats.locator("[data-action=close]").click();

  await player.locator(".sheet.actor [data-action=openItem]").click();
  await openStats(player, ".sheet.item");
  await type(stats.getByLabel("Speed factor"), "2");
  await expect.poll(() => statsOf(gm, "Otho")).toMatchObject({ speed: 2 });
  await stats.getByLabel("Used as").selectOption("Device");
  await expect(stats.getByLabel("Casting time")).toHaveAccessibleDescription("Not set");
});

test("data paths are mapped with a live preview", async ({ openGmTable }) => {
  const items = [{ name: "<i>Maul</i>", type: "arm", system: { heft: 8, state: 2 } }];
  const actors = [{ _id: "hero000000000000", name: "Hero", system: { agility: { value: 15 }, luck: "poor" }, items }];
  const { gm } = await openGmTable({ data: { actors, settings: { "blow-by-blow.defaultRules": "individual" } } });
  await gm.evaluate(async () => {
    await Combat.create({ active: true, combatants: [{ actorId: "hero000000000000" }] });
    await game.settings.sheet.render({ force: true });
  });
  await gm.locator('[data-key="blow-by-blow.mappingMenu"]').click();
  const form = gm.locator(".blow-mapping");
  const paths = {
    Dexterity: ["agility", "15"],
    Reaction: ["luck", "“poor” is not a number."],
    "Hit points": ["vigour", "Nothing there"],
    "Weapon item types": ["arm", "1 found"],
    "Is equipped": ["state = 2", "1 found"],
    "Speed factor": ["system.heft", "8"],
  };
  for (const [label, [path, found]] of Object.entries(paths)) {
    await form.getByLabel(label, { exact: true }).fill(path);
    await expect(form.getByLabel(label, { exact: true })).toHaveAccessibleDescription(found);
  }
  await expect(form.locator(".blow-mapping-preview li")).toHaveText("<i>Maul</i> Weapon Speed factor: 8");
  await checkLooks(gm, "mapping");
  expect(await statsOf(gm, "Hero")).toEqual({});
  await form.getByRole("button", { name: "Save paths" }).click();
  await expect.poll(() => statsOf(gm, "Hero")).toEqual({ dexterity: 15, weapon: "<i>Maul</i>", speed: 8 });
});

test("damage typed on a caster's sheet asks the GM, and chat tells the table", async ({ openTable }) => {
  const { gm, player } = await openTable({ fight: FIGHT, bare: true, system: { id: "dnd5e" } });
  await order(gm, { type: "timeline", rules: "individual" });
  await order(gm, { type: "start" });
  const { id } = (await view(gm)).creatures.find(({ name }) => name === "Mage");
  await order(gm, { type: "declare", declare: { [id]: { action: "cast", label: "Sleep", time: 9 } } });
  await order(gm, { type: "dice", dice: { [id]: 1 } });
  await gm.evaluate(() => standIn.dice.push(2, 2));
  for (const step of ["next", "next"]) await order(gm, { type: step });
  await openSheet(player, "Mage");
  await type(player.getByLabel("attributes.hp.value"), "6");
  const question = gm.locator(".blow-offer.is-question");
  await expect(question).toContainText("Mage has lost 4 hp while casting Sleep.");
  await gm.evaluate(() => ui.chat.activate());
  await checkLooks(gm, "wound");
  await question.getByRole("button", { name: "Spoil it" }).click();
  await expect(player.locator(".blow-card")).toHaveText([/Initiative\s+Otho 2\s+Orc 2/, /Spoiled\s+Mage loses Sleep/]);
});

test("Sides and stats shows what was guessed, and keeps a correction on the actor", async ({ openGmTable }) => {
  const weapon = (name) => ({ name, type: "weapon", system: { equipped: true } });
  const multiattack = (value) => ({ name: "Multiattack", type: "feat", system: { description: { value } } });
  const actors = [
    ["Heron", multiattack("<p>It makes one beak attack and two spur attacks.</p>"), weapon("Beak"), weapon("Spur")],
    ["Mould", multiattack("<p>It makes 1d4 lash attacks.</p>"), weapon("Lash")],
    ["Reaver", weapon("Rapier")],
  ].map(([name, ...items]) => ({ _id: name.padEnd(16, "0"), name, type: "npc", items }));
  const data = { actors, settings: { "blow-by-blow.defaultRules": "segments" } };
  const { gm } = await openGmTable({ system: { id: "dnd5e" }, data });
  await gm.evaluate(() => Combat.create({ active: true, combatants: game.actors.map(({ id }) => ({ actorId: id })) }));
  await gm.locator("[data-action=setup]").click();
  const roster = gm.locator(".blow-roster");
  await expect(roster.locator(".blow-roster-note")).toHaveText([
    "Its blows are a guess from the sheet: It makes one beak attack and two spur attacks.",
    "Its blows could not be read from the sheet, which says: It makes 1d4 lash attacks.",
  ]);
  await expect(roster.locator(".blow-understood")).toHaveText(["Not in the weapon table", "Counts as scimitar"]);
  await expect(roster.getByLabel("Speed of Mould")).toHaveAttribute("placeholder", "factor 5");
  await type(roster.getByLabel("Blows of Mould"), "two");
  const keep = roster.getByRole("button", { name: "Keep on the actor Mould" });
  await expect(keep).toBeVisible();
  await checkLooks(gm, "roster");
  await keep.click();
  await expect(keep).toHaveCount(0);
  const kept = await gm.evaluate(() => game.actors.getName("Mould").flags["blow-by-blow"].stats);
  expect(kept).toEqual({ format: 1, blows: "2" });

  await roster.locator("[data-action=close]").click();
  await gm.locator("[data-action=declareFor]").first().click();
  await gm.locator(".blow-panel [data-action=more]").click();
  await gm.getByLabel("Routine", { exact: true }).last().fill("2 claws/1 bite");
  await expect(gm.locator(".blow-understood")).toHaveText("Read as claw, claw, bite");
  await gm.locator(".blow-panel-actions").getByText("Cast").click();
  await gm.locator(".blow-panel [name=time]").fill("3s");
  await expect(gm.locator(".blow-understood")).toHaveText("Read as 3 seconds, which takes 1 segment");
  await checkLooks(gm, "understood");
});
