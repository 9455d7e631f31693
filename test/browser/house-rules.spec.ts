import { axeFindings, expect, ready, savedBy, setTheme, test } from "./table.ts";

async function openMenu(gm, label, id) {
  await gm.evaluate(() => game.settings.sheet.render({ force: true }));
  await gm.getByRole("button", { name: label }).click();
  await expect(gm.locator(id)).toBeVisible();
  await gm.evaluate(() => game.settings.sheet.close());
  return gm.locator(id);
}

const openRules = (gm) => openMenu(gm, "Edit house rules", "#blow-house-rules");
const press = (window, name) => window.getByRole("button", { name, exact: true }).click();
const stored = (gm, key) => gm.evaluate((key) => game.settings.get("blow-by-blow", key), key);
const pick = (window, name, text) =>
  window.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const exported = (gm) => gm.evaluate(() => game.modules.get("blow-by-blow").api.exportFight(game.combat));

/** Plays on until `round` is placed, and gives the times of its events. */
const playTo = (gm, round) =>
  gm.evaluate(async (round) => {
    const view = () => game.modules.get("blow-by-blow").api.view(game.combat);
    for (let i = 0; i < 50 && (view().round < round || view().phase !== "play"); i++) await game.combat.nextTurn();
    return view().page.events.map(({ time, who }) => `${time} ${game.combat.combatants.get(who).name}`);
  }, round);

async function passesAxe(gm) {
  for (const theme of ["light", "dark"] as const) {
    await setTheme(gm, theme);
    expect(await axeFindings(gm, ".blow-house")).toEqual([]);
  }
}

const VARIANTS = [
  {
    set: "multiplexor",
    combatants: [
      { id: "Ann", blows: 3 },
      { id: "Orc", side: "foes", blows: 2, dexterity: 5 },
    ],
    rounds: [{}],
    edit: (window) => window.getByLabel("Seconds in a round").fill("12"),
    sample: ["6.67 s", "4.00 s"],
    options: { roundSeconds: 12 },
    first: ["0 Ann", "0 Orc", "20/3 Ann", "10 Orc", "40/3 Ann"],
    second: ["0 Ann", "0 Orc", "4 Ann", "6 Orc", "8 Ann"],
  },
  {
    set: "segments",
    combatants: [
      { id: "Ann", side: "party", weapon: "pike" },
      { id: "Orc", side: "foes" },
    ],
    rounds: [{ dice: { party: 2, foes: 3 } }],
    edit: async (window) => {
      await window.getByLabel("Faces of the die").fill("10");
      await window.getByLabel("Weapon speed counts").uncheck();
    },
    sample: ["die 4 + two-handed sword 3 = 7", "Dice: Party 6, Foes 5"],
    options: { die: 10, weaponSpeed: false },
    first: ["3 Orc", "6 Ann"],
    second: ["9 Ann", "9 Orc"],
  },
];

for (const { set, combatants, rounds, edit, sample, options, first, second } of VARIANTS) {
  test(`a variant of ${set} is made, played, exported, and the same in a new world`, async ({ openGmTable }) => {
    const { gm } = await openGmTable({ fight: { rules: set, combatants, rounds } });
    const window = await openRules(gm);
    await window.getByLabel("Start from").selectOption(set);
    await expect(window.getByRole("region")).toContainText(sample[0]);
    await edit(window);
    await expect(window.getByRole("region")).toContainText(sample[1]);
    await expect(window.getByRole("region")).not.toContainText(sample[0]);
    await window.getByLabel("Name", { exact: true }).fill("<b>Ours</b> {{x}}");
    await press(window, "Use in the running fight");
    await expect(window.getByRole("status")).toContainText("from its next round");
    if (set === "segments") await passesAxe(gm);

    expect(await playTo(gm, 1)).toEqual(first);
    await gm.evaluate(() => standIn.dice.push(9, 9));
    expect(await playTo(gm, 2)).toEqual(second);
    const file = await savedBy(gm, () => press(window, "Export"));
    expect(JSON.parse(file)).toEqual({ format: 1, houseRules: [{ id: set, name: "<b>Ours</b> {{x}}", options }] });

    const other = (await openGmTable({ generation: 14 })).gm;
    await other.evaluate(
      async (fight) => void (await game.modules.get("blow-by-blow").api.importFight(fight)),
      await exported(gm),
    );
    expect(await playTo(other, 2)).toEqual(second);
    const there = await openRules(other);
    await pick(there, "cut.json", file.slice(0, -10));
    await expect(there.getByRole("status")).toContainText("Nothing was imported from cut.json. This is not valid JSON");
    await pick(there, "ours.json", file);
    await expect(there.getByRole("status")).toHaveText("Imported “<b>Ours</b> {{x}}”.");
    await expect(there.getByRole("region")).toContainText(sample[1]);
    expect(await stored(other, "houseRules")).toBe(await stored(gm, "houseRules"));
  });
}

test("the weapon table is edited, pasted into and exported", async ({ gm }) => {
  const window = await openMenu(gm, "Edit the weapon table", "#blow-weapons");
  await window.getByLabel("dagger: Factor").fill("quick");
  await press(window, "Save");
  await expect(window.getByText("Factor: “quick” is not a number.")).toBeVisible();
  await press(window, "Remove fist");
  await expect(window.getByLabel("dagger: Factor")).toHaveValue("quick");
  await passesAxe(gm);
  await press(window, "Reset dagger");
  await expect(window.getByLabel("dagger: Factor")).toHaveValue("2");
  await press(window, "Add");
  await expect(window.getByLabel("New weapon: Name")).toBeFocused();
  await gm.keyboard.type("=Whip");
  await gm.keyboard.press("Tab");
  await gm.keyboard.type("8");

  await press(window, "Paste or import");
  await window.getByLabel("Paste cells").fill("Our table\n\nSPEED\tweapon\n1\tDagger\nslow\tMaul\n5\tKatana");
  await expect(window.getByText("Row 5 (Maul): Factor: “slow” is not a number.")).toBeVisible();
  await expect(window.locator("tbody tr")).toHaveText([/Dagger11.252Changed/, /Katana53.5New/]);
  await passesAxe(gm);
  expect(await stored(gm, "weapons")).toBe("");
  await press(window, "Accept");
  await expect(window.getByRole("status")).toContainText("saved");
  const table = JSON.parse(await stored(gm, "weapons"));
  expect([table[0], ...table.slice(-2)]).toEqual([
    { name: "Dagger", factor: 1, feet: 1.25, shots: "2" },
    { name: "=Whip", factor: 8, feet: 0 },
    { name: "Katana", factor: 5, feet: 3.5 },
  ]);

  const exported = await savedBy(gm, () => press(window, "Export"));
  await press(window, "Reset all");
  await press(window, "Save");
  await expect.poll(() => stored(gm, "weapons")).toBe("");
  await press(window, "Paste or import");
  await pick(window, "weapons.csv", exported);
  await window.getByLabel("Remove the weapons").check();
  await expect(window.locator("tbody tr").last()).toHaveText(/fist.*Removed/);
  await press(window, "Accept");
  await expect.poll(async () => JSON.parse((await stored(gm, "weapons")) || "[]")).toEqual(table);
});

test("the welcome's sample fight is gone once it closes, even after a reload", async ({ openTable }) => {
  const { gm, player } = await openTable({ welcome: true });
  const window = gm.locator("#blow-welcome");
  await window.getByLabel("Rules for new encounters").selectOption("osric");
  await window.getByRole("button", { name: /A skirmish/ }).click();
  await expect(gm.locator("#combat")).toContainText("Djaron");
  await passesAxe(gm);
  await expect(player.locator("#blow-welcome")).toHaveCount(0);

  await gm.reload();
  await ready(gm);
  await press(window, "Done");
  await expect.poll(() => stored(gm, "welcomed")).toBe(true);
  expect(await gm.evaluate(() => [game.combats.size, game.messages.size, game.time.worldTime])).toEqual([0, 0, 0]);
  expect(await stored(gm, "defaultRules")).toBe("osric");
});

test("a spell is found by name, edited and reset", async ({ gm }) => {
  const window = await openMenu(gm, "Edit the spell table", "#blow-spells");
  await window.getByLabel("Find by name").pressSequentially("hold p");
  await expect(window.locator("tbody tr")).toHaveCount(4);
  const time = window.getByLabel("Hold Person, cleric: Time");
  await time.fill("soon");
  await expect(window.getByText("Time: “soon” is not a time.")).toBeVisible();
  await passesAxe(gm);
  await time.fill("2");
  await press(window, "Save");
  await expect(time).toHaveValue("2 segments");
  await press(window, "Reset Hold Person, cleric");
  await press(window, "Save");
  await expect.poll(() => stored(gm, "spells")).toBe("");
});
