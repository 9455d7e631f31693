// An evening of paralysis, fire, dying and poison, with the riders on the sheets. Every use of our controls by the GM is a real
// click or key, and is counted. Rolls and damage are the game system's, and are made by the calls that its buttons make.
import { readFileSync } from "node:fs";
import { sampleText } from "../../tools/practice/table.ts";
import { bar, fromMenu, menu, now, press } from "./bar.ts";
import { eventsOf, viewOn, whoIsOut } from "./fight-state.ts";
import { axeFindings, expect, test } from "./table.ts";
import { tally } from "./tally.ts";

const { combatants, rounds } = JSON.parse(sampleText("dungeon-evening"));
const SPIDERS = [1, 2].map((n) => ({ id: `spider${n}`, name: `Spider ${n}`, side: "monsters", weapon: "Bite" }));
const FIGHT = {
  rules: "osric",
  combatants: [
    ...combatants.map(({ id, name, side, weapon }) => ({
      id,
      name,
      side,
      weapon: id === "brunna" ? "Flask of oil" : weapon,
    })),
    ...SPIDERS,
  ],
  // Only so that the casters' sheets have their spells.
  rounds: rounds.map(({ dice, declare: { cleric, maren } }) => ({ dice, declare: { cleric, maren } })),
};
const SQUARES = {
  ...{ "Hireling 1": [10, 5], Aldric: [10, 6], Wren: [10, 7], "Brother Odo": [10, 8], Brunna: [7, 7], Maren: [6, 7] },
  ...{ "Hireling 2": [7, 5], "Hireling 3": [7, 6], "Hireling 4": [7, 8], Troll: [11, 7] },
  ...{ "Ghoul 1": [11, 5], "Ghoul 2": [11, 6], "Ghoul 3": [11, 8], "Ghoul 4": [12, 8] },
  ...{ "Spider 1": [11, 9], "Spider 2": [10, 9] },
};
const script = ["common", "ose"].map((name) => readFileSync(`test/host/systems/scripts/${name}.js`, "utf8")).join("");
const [HIT, MISS] = [19, 2];

const token = (page, name) => page.locator(`.token:has(.nameplate:text-is("${name}"))`);
const shot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

function setTheTable(squares) {
  const named = (name) => canvas.tokens.placeables.find((each) => each.name === name);
  const carry = (subject, stats) => subject.setFlag("blow-by-blow", "stats", { format: 1, ...stats });
  const idOf = (name) => game.combat.combatants.getName(name).id;
  Object.assign(window, { named, idOf, order: (command) => game.modules.get("blow-by-blow").api.send(command) });
  return Promise.all([
    // The practice table turns this off where its tokens are not to scale.
    game.settings.set("blow-by-blow", "measureDistance", true),
    canvas.scene.updateEmbeddedDocuments(
      "Token",
      Object.entries(squares).map(([name, [x, y]]) => ({ _id: named(name).id, x: x * 100, y: y * 100 })),
    ),
    carry(game.actors.getName("Ghoul"), { onHit: "Paralysed, 3d4 turns, out" }),
    carry(game.actors.getName("Spider"), { onHit: "Poisoned, 1d4+2 turns, secret, then Dead" }),
    carry(game.actors.getName("Troll"), { always: "Regenerating, +3 each round" }),
    carry(named("Brunna").actor.items.getName("Flask of oil"), { action: "missile", onHit: "Burning, 1d6, twice" }),
    named("Brother Odo").actor.items.getName("Bless").update({ "system.duration": "6 turns" }),
    named("Maren").actor.items.getName("Fireball").update({ "system.duration": "Instant" }),
    game.actors.getName("Troll").update({ "system.hp": { value: 30, max: 30 } }),
    game.combat.deleteEmbeddedDocuments("Combatant", ["Spider 1", "Spider 2"].map(idOf)),
  ]);
}

test("three rounds and their aftermath take the GM at most 12 clicks and 10 keys each", async ({ openGmTable }) => {
  test.slow();
  const data = { settings: { "blow-by-blow.defaultRules": "osric" } };
  const { gm } = await openGmTable({ fight: FIGHT, bare: true, system: { id: "ose", script }, data });
  await gm.emulateMedia({ reducedMotion: "reduce" });
  await gm.evaluate(setTheTable, SQUARES);
  await gm.locator("#practice-table summary").click();
  await gm.locator("[data-action=startCombat]").click();
  await expect(bar(gm)).toBeVisible();

  const question = bar(gm).locator(".is-question");
  const dice = (...faces) => gm.evaluate((all) => void standIn.dice.push(...all), faces);
  const points = (name) => gm.evaluate((it) => named(it).actor.system.hp.value, name);
  const wound = (name, by) =>
    gm.evaluate(
      ([it, by]) =>
        named(it)
          .actor.update({ "system.hp.value": named(it).actor.system.hp.value - by })
          .then(() => {}),
      [name, by],
    );
  const labels = async () => {
    const { conditions, creatures } = await viewOn(gm);
    return conditions.map(({ who, label }) => `${creatures.find(({ id }) => id === who).name}: ${label}`);
  };
  /** What the players declare is their own work. */
  const playersDeclare = (all) =>
    gm.evaluate(async (all) => {
      const entries = Object.entries(all).map(([name, each]) => [
        idOf(name),
        { ...each, target: each.target && idOf(each.target) },
      ]);
      await order({ type: "declare", declare: Object.fromEntries(entries) });
    }, all);
  async function strike(who, at, die) {
    const before = JSON.stringify((await viewOn(gm)).page.events);
    await gm.evaluate(
      async ([who, at, die]) => {
        named(who).control();
        named(at).setTarget();
        standIn.dice.push(die);
        await named(who)
          .actor.items.find(({ type }) => type === "weapon")
          .use();
      },
      [who, at, die],
    );
    await expect.poll(async () => JSON.stringify((await viewOn(gm)).page.events)).not.toBe(before);
  }
  async function target(...names) {
    for (const [i, name] of names.entries()) {
      await token(gm, name).hover();
      await gm.keyboard.press(i ? "Shift+T" : "t");
    }
  }
  /** The dice name the segment in which the other side acts. */
  async function begin(party, monsters) {
    await dice(party, monsters);
    await press(bar(gm), "Roll and begin");
    await expect(bar(gm)).not.toContainText("Roll and begin");
  }
  const reaches = (round) => expect.poll(() => viewOn(gm)).toMatchObject({ round, phase: "declare" });

  await gm.evaluate(async () => {
    const [party, monsters] = game.modules.get("blow-by-blow").api.view().sides;
    await order({ type: "surprise", dice: { [party.id]: 1, [monsters.id]: 5 } });
    await order({ type: "next" });
  });
  const spent = await tally(gm);
  const counts = [];

  // Surprise, which is counted with round 1.
  await strike("Ghoul 1", "Hireling 1", HIT);
  await expect(question).toContainText("Hireling 1 is hit. Saved, or paralysed?");
  await shot(gm, "save");
  await dice(2, 2, 2);
  await press(question, "Paralysed");
  await expect.poll(() => whoIsOut(gm)).toEqual(["Hireling 1: Paralysed"]);
  for (const [who, at] of [
    ["Ghoul 2", "Aldric"],
    ["Ghoul 3", "Brother Odo"],
    ["Ghoul 4", "Brother Odo"],
    ["Troll", "Wren"],
  ])
    await strike(who, at, MISS);
  await reaches(1);

  const nothing = { action: "none" };
  await playersDeclare({
    ...{ Aldric: { target: "Ghoul 1" }, Wren: { target: "Troll" }, Brunna: { action: "missile", target: "Troll" } },
    "Brother Odo": { action: "other", label: "Turn undead" },
    ...{ Maren: nothing, "Hireling 2": nothing, "Hireling 3": nothing, "Hireling 4": nothing },
  });
  await begin(5, 2);
  await strike("Aldric", "Ghoul 1", MISS);
  await expect(now(gm)).toContainText("Turn undead");
  await target("Ghoul 2", "Ghoul 3", "Ghoul 4");
  await press(bar(gm), "Affects…");
  await press(menu(gm).getByRole("group", { name: "Who saved?" }), "Ghoul 2");
  await shot(gm, "turning");
  expect(await axeFindings(gm, ".blow-menu")).toEqual([]);
  await dice(3, 3, 3);
  await press(menu(gm), "Apply to 2");
  await expect(now(gm)).toContainText("Wren");
  await strike("Wren", "Troll", MISS);
  await expect(bar(gm)).toContainText("Troll is in melee with");
  await shot(gm, "into-melee");
  await strike("Brunna", "Troll", HIT);
  await wound("Troll", 7);
  await press(question, "Burning");
  await expect
    .poll(labels)
    .toEqual(expect.arrayContaining(["Ghoul 3: Turned", "Ghoul 4: Turned", "Troll: Burning", "Troll: Regenerating"]));
  for (const [who, at] of [
    ["Ghoul 1", "Aldric"],
    ["Ghoul 2", "Aldric"],
    ["Troll", "Wren"],
  ])
    await strike(who, at, MISS);
  await expect(now(gm)).toContainText("Withdraws");
  await press(bar(gm), "Next");
  await press(bar(gm), "Apply +3 hp");
  await expect.poll(() => points("Troll")).toBe(26);
  await reaches(2);
  counts.push(await spent());

  await playersDeclare({ "Brother Odo": { action: "cast", label: "Bless", time: 1 }, Brunna: nothing });
  await token(gm, "Ghoul 1").click();
  await gm.locator(".blow-panel").getByRole("radiogroup").getByText("Flee").click();
  await shot(gm, "cards");
  await begin(5, 3);
  await shot(gm, "burning");
  await dice(4);
  await press(bar(gm), "Apply −1d6 hp");
  await expect.poll(() => points("Troll")).toBe(22);
  await strike("Aldric", "Ghoul 1", MISS);
  await strike("Wren", "Troll", MISS);
  await expect(now(gm)).toContainText("Bless lands");
  await press(bar(gm), "Affects…");
  await menu(gm).getByLabel("Party").click();
  await press(menu(gm), "Apply to 9");
  await expect(now(gm)).toContainText("Parting blow → Ghoul 1");
  await expect(bar(gm)).toContainText("+4 to hit");
  await shot(gm, "parting");
  await strike("Aldric", "Ghoul 1", HIT);
  await strike("Troll", "Wren", HIT);
  await wound("Wren", (await points("Wren")) + 3);
  await expect(question).toContainText("Wren is down to −3 hp");
  await press(question, "Dying");
  await strike("Ghoul 2", "Aldric", MISS);
  await press(bar(gm), "Next");
  await press(bar(gm), "Apply +3 hp");
  await reaches(3);
  counts.push(await spent());

  await gm.evaluate(() =>
    TokenDocument.createCombatants(["Spider 1", "Spider 2"].map((name) => named(name).document)).then(() => {}),
  );
  await expect.poll(async () => (await viewOn(gm)).creatures.length).toBe(16);
  await playersDeclare({
    Maren: { action: "cast", label: "Fireball", time: 3 },
    Aldric: nothing,
    "Brother Odo": nothing,
  });
  await begin(3, 2);
  await shot(gm, "dying");
  await dice(2);
  await press(bar(gm), "Apply −1d6 hp");
  await expect(now(gm)).toContainText("Begins casting Fireball");
  await expect.poll(() => points("Troll")).toBe(23);
  await press(bar(gm), "Bind wounds");
  await strike("Spider 1", "Brother Odo", HIT);
  await dice(1);
  await press(question, "Poisoned");
  for (const [who, at] of [
    ["Spider 2", "Brother Odo"],
    ["Ghoul 2", "Aldric"],
    ["Troll", "Aldric"],
  ])
    await strike(who, at, MISS);
  await press(bar(gm), "Next");
  await expect(now(gm)).toContainText("Fireball lands");
  await expect(bar(gm)).not.toContainText("Affects…");
  const burnt = { "Ghoul 2": 8, "Ghoul 3": 8, "Ghoul 4": 4, "Spider 1": 8, "Spider 2": 4, Troll: 8 };
  for (const [name, by] of Object.entries(burnt)) await wound(name, by);
  await expect.poll(async () => (await viewOn(gm)).now[0].outcomes?.length).toBe(6);
  await press(bar(gm), "Next");
  await press(bar(gm), "Apply +3 hp");
  await reaches(4);
  counts.push(await spent());

  expect(await whoIsOut(gm)).toEqual(["Wren: down", "Hireling 1: Paralysed"]);
  expect(await points("Wren")).toBe(-3);
  const figures = counts.map(({ clicks, keys }) => ({ clicks, keys }));
  test.info().annotations.push({ type: "GM's clicks and keys", description: JSON.stringify(figures) });
  expect(figures.filter(({ clicks, keys }) => clicks > 12 || keys > 10)).toEqual([]);

  // The fight ends with the poison pending, and another begins ten minutes later.
  await gm.evaluate(async () => {
    await game.combat.delete();
  });
  await expect(gm.locator("#combat")).toContainText("Poisoned");
  await gm.evaluate(async () => {
    await game.time.advance(600);
    await TokenDocument.createCombatants(
      ["Brother Odo", "Hireling 1", "Wren", "Troll"].map((name) => named(name).document),
    );
  });
  await gm.locator("[data-action=startCombat]").click();
  await expect.poll(labels).toEqual(expect.arrayContaining(["Brother Odo: Blessed", "Brother Odo: Poisoned"]));
  expect((await whoIsOut(gm)).sort()).toEqual(["Hireling 1: Paralysed", "Wren: down"]);
  await shot(gm, "second-fight");
});

test("a rider is typed on the sheet, and a free blow, a lot, a parting blow and an onset are each a click or two", async ({
  openGmTable,
}) => {
  const { gm } = await openGmTable({
    fight: FIGHT,
    bare: true,
    system: { id: "ose", script },
    data: { settings: { "blow-by-blow.defaultRules": "osric" } },
  });
  await gm.evaluate(setTheTable, SQUARES);
  await gm.locator("#practice-table summary").click();

  await gm.evaluate(() =>
    named("Troll")
      .actor.sheet.render({ force: true })
      .then(() => {}),
  );
  await gm.evaluate(() =>
    [...document.querySelectorAll(".sheet.actor [data-action]")]
      .find(({ dataset }) => /stats/i.test(dataset.action))
      .click(),
  );
  const stats = gm.locator(".blow-stats");
  await stats.getByLabel("On a hit").fill("bleeding");
  await gm.keyboard.press("Tab");
  await expect
    .poll(() => gm.evaluate(() => named("Troll").actor.flags["blow-by-blow"].stats.onHit))
    .toBe("Bleeding, 1 each round");
  await shot(gm, "sheet");
  await gm.evaluate(() =>
    Promise.all(
      [...foundry.applications.instances.values()]
        .filter(({ element }) => element.matches(".blow-stats, .sheet"))
        .map((each) => each.close()),
    ).then(() => {}),
  );

  await gm.locator("[data-action=startCombat]").click();
  await expect(bar(gm)).toBeVisible();
  await gm.evaluate(async () => {
    const declare = Object.fromEntries(game.combat.combatants.map(({ id }) => [id, "none"]));
    Object.assign(declare, {
      [idOf("Brunna")]: { action: "missile", target: idOf("Troll") },
      [idOf("Ghoul 1")]: "flee",
    });
    await order({ type: "declare", declare });
    standIn.dice.push(5, 2);
    await order({ type: "next" });
    await order({ type: "condition", who: [idOf("Maren")], label: "Poisoned", lasts: 4, then: "Dead" });
  });

  await gm.evaluate(() => standIn.dice.push(2));
  await press(bar(gm), "Pick by lot");
  await expect(bar(gm)).toContainText("The lot falls on Aldric");
  await expect(now(gm)).toContainText("Flask of oil → Aldric");
  await press(bar(gm), "Next");

  await expect(bar(gm)).toContainText("Ghoul 1 flees. A parting blow for");
  await press(bar(gm), "Aldric");
  await expect(now(gm)).toContainText("Aldric Parting blow → Ghoul 1");
  await fromMenu(gm, "Free blow…");
  await menu(gm).getByRole("button", { name: "Wren" }).click();
  await menu(gm).getByRole("button", { name: "Troll" }).click();
  await expect.poll(() => eventsOf(gm, "Wren")).toEqual(["2 now →Troll"]);
  for (const deed of ["Wren", "Parting blow", "Flees"]) {
    await expect(now(gm)).toContainText(deed);
    await press(bar(gm), "Next");
  }

  await expect(now(gm)).toContainText("Maren Poisoned runs out");
  await shot(gm, "onset");
  await press(bar(gm), "Dead");
  await expect(token(gm, "Maren")).toHaveClass(/defeated/);
  await press(bar(gm), "Undo");
  await press(bar(gm), "Saved");
  await expect.poll(async () => (await viewOn(gm)).conditions.map(({ label }) => label)).toEqual(["Regenerating"]);
});
