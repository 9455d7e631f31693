// How much work the timeline is for a practised table. Every use of our controls is a real click or key, and is counted.
// Rolls, damage and moves are the game system's and Foundry's, so most are made by the calls that their buttons make.
import { MELEE } from "../../tools/practice/orc-raid.ts";
import { fromMenu } from "./bar.ts";
import { viewOn, whoIsOut } from "./fight-state.ts";
import { expect, test } from "./table.ts";
import { tally } from "./tally.ts";

const orcs = (...numbers) => numbers.map((number) => `Orc ${number}`);
const FIGHTERS = ["Aldric", "Brunna", "Corin"];
const HEROES = [...FIGHTERS, "Wren", "Maren", "Tamsin"];
const SHOOTERS = orcs(7, 8, 9, 10);
const WEAPONS = { Aldric: "Longsword", Brunna: "Spear", Corin: "Battle axe", Wren: "Bow", Ogre: "Club" };

const token = (page, name) => page.locator(`.token:has(.nameplate:text-is("${name}"))`);
const press = (within, name) => within.locator("button", { hasText: name }).click();
const tick = (within, name) => within.locator("label", { hasText: name }).click();

async function select(page, ...names) {
  for (const [i, name] of names.entries()) await token(page, name).click({ modifiers: i ? ["Shift"] : [] });
}

async function target(page, ...names) {
  for (const [i, name] of names.entries()) {
    await token(page, name).hover();
    await page.keyboard.press(i ? "Shift+T" : "t");
  }
}

/** Selects a token, targets another, and uses an item of its sheet with this die. */
const use = (page, who, item, at?, die?) =>
  page.evaluate(
    async ([who, item, at, die]) => {
      const named = (name) => canvas.tokens.placeables.find((each) => each.name === name);
      named(who).control();
      if (at) named(at).setTarget();
      if (die) standIn.dice.push(die);
      await named(who).actor.items.getName(item).use();
    },
    [who, item, at, die],
  );

const applyDamage = (gm, points) =>
  gm.evaluate((die) => {
    standIn.dice.push(die);
    [...document.querySelectorAll(".chat-message button")].at(-1).click();
  }, points);

const moveTokens = (gm, squares) =>
  gm.evaluate(async (squares) => {
    for (const { name, document } of canvas.tokens.placeables)
      if (squares[name]) await document.move([{ x: squares[name][0] * 100, y: squares[name][1] * 100 }]);
  }, squares);

/** The round by moments: "5 Aldric, Brunna". */
async function moments(gm) {
  const { creatures, page } = await viewOn(gm);
  const events = page.events.filter(({ round, state }) => round === page.number && state !== "held");
  return [...new Set(events.map(({ moment }) => moment))].map((moment) => {
    const its = events.filter((event) => event.moment === moment);
    return `${its[0].time} ${its.map(({ who }) => creatures.find(({ id }) => id === who).name).join(", ")}`;
  });
}

/** "Hasted until round 10": ["Aldric", …] */
async function conditions(page) {
  const { creatures, conditions } = await viewOn(page);
  const bearers = {};
  for (const { who, label, until } of conditions.filter(({ until }) => until))
    (bearers[`${label} until round ${until.round}`] ??= []).push(creatures.find(({ id }) => id === who).name);
  return Object.fromEntries(Object.entries(bearers).map(([what, names]) => [what, names.sort()]));
}

test("three rounds against twelve orcs, an ogre and a shaman take few clicks", async ({ openTable }) => {
  test.slow();
  const data = { settings: { "blow-by-blow.defaultRules": "osric" } };
  const { gm, player } = await openTable({ fight: "orc-raid", bare: true, system: { id: "dnd5e" }, data });
  for (const page of [gm, player]) await page.emulateMedia({ reducedMotion: "reduce" });
  await gm.locator("[data-action=startCombat]").click();
  for (const page of [gm, player]) await page.locator("#practice-table summary").click();
  const [gmSpent, playerSpent] = [await tally(gm), await tally(player)];
  const [panel, menu, bar, strip] = [".blow-panel", ".blow-menu", "#blow-strip .blow-bar", "#blow-strip"].map((each) =>
    gm.locator(each),
  );
  const cards = player.locator(".blow-panel");
  const says = (text) => expect(strip.locator(".blow-offer-text", { hasText: text })).toBeVisible();

  // One seat plays all six heroes, and what it spends is put down to the hero whom it is playing.
  let heroes = {};
  async function as(hero, work) {
    await work();
    const { clicks, keys, targets } = await playerSpent();
    heroes[hero] = (heroes[hero] ?? 0) + clicks + keys + targets;
  }

  /** A card, and then a token or else Ready. */
  const declare = (hero, { card, action, at } = {}) =>
    as(hero, async () => {
      await expect(cards.locator("[name=who] :checked")).toHaveText(hero);
      if (card) await press(cards.locator(".blow-choices"), card);
      if (action) await tick(cards, action);
      await (at ? target(player, at) : press(cards, "Ready"));
    });

  async function roll(party, foes) {
    await expect(strip).toContainText("6 of 6 ready");
    await gm.evaluate((dice) => standIn.dice.push(...dice), [party, foes]);
    await press(bar, "Roll and begin");
    await expect(bar).not.toContainText("Roll and begin");
  }

  /** Each is an attacker, its target, and the damage if it hits. */
  async function blows(...list) {
    for (const [who, at, damage] of list) {
      const weapon = WEAPONS[who] ?? (SHOOTERS.includes(who) ? "Crossbow" : "Scimitar");
      await use(HEROES.includes(who) ? player : gm, who, weapon, at, damage ? 16 : 4);
      await says(`${who} ${damage ? "hits" : "misses"} ${at}`);
      if (!damage) continue;
      await applyDamage(gm, damage);
      await says(`${who} hits ${at}, ${damage} hp`);
    }
  }

  /** The menu starts from the selected tokens and the spell's own sheet. */
  async function affects(spell, whom, side?) {
    await expect(bar.locator(".blow-bar-now")).toContainText(`${spell} lands`);
    await press(bar, "Affects…");
    if (side) await tick(menu, side);
    await press(menu, `Apply to ${whom}`);
    await expect(menu).toBeHidden();
  }

  async function guard() {
    await select(gm, "Orc 12", "Shaman");
    await tick(panel, "Hold");
  }

  const rounds = [];
  async function endRound(button) {
    await (button === "Next" ? press(bar, button) : fromMenu(gm, button));
    await expect(strip).toContainText("Roll and begin");
    rounds.push({ ...(await gmSpent()), player: Math.max(...Object.values(heroes)) });
    heroes = {};
  }

  // Round 1: the charge.
  await declare("Aldric");
  await declare("Brunna", { action: "Set" });
  await declare("Corin");
  await declare("Wren", { card: "Bow", at: "Ogre" });
  await declare("Maren", { card: "Sleep" });
  const sheet = player.locator(".sheet.actor");
  await as("Tamsin", async () => {
    await token(player, "Tamsin").dblclick();
    await sheet.getByRole("button", { name: "Declare Bless" }).click();
  });

  await select(gm, ...orcs(1, 2, 3, 4, 5, 6), "Ogre");
  await tick(panel, "Charge");
  await target(gm, ...FIGHTERS);
  await select(gm, ...SHOOTERS);
  await press(panel, "Crossbow");
  await target(gm, "Wren", "Maren");
  await select(gm, ...orcs(11, 12));
  await tick(panel, "Hold");
  await select(gm, "Shaman");
  await press(panel, "Protection from Good");
  await roll(2, 6);
  expect(await moments(gm)).toEqual([
    "2 Shaman",
    "2 Orc 7, Orc 8, Orc 9, Orc 10",
    "5 Aldric, Brunna, Corin",
    "5 Orc 1, Orc 2, Orc 3, Orc 4, Orc 5, Orc 6, Ogre",
    "6 Shaman",
    "6 Maren, Tamsin",
    "6 Wren",
    "7 Maren",
  ]);

  await use(gm, "Shaman", "Protection from Good");
  await blows(["Orc 7", "Wren", 3], ["Orc 8", "Maren"], ["Orc 9", "Wren"], ["Orc 10", "Maren", 2]);
  await moveTokens(gm, MELEE);
  await blows(["Aldric", "Orc 1", 5]);
  await press(strip, "Dead");
  await blows(["Brunna", "Orc 2", 5]);
  await press(strip, "Dead");
  await blows(["Corin", "Orc 3"], ["Orc 3", "Corin", 4], ["Orc 4", "Aldric"], ["Orc 5", "Brunna"]);
  await blows(["Orc 6", "Corin"], ["Ogre", "Aldric", 6]);
  await affects("Protection from Good", "Shaman");
  await use(player, "Maren", "Sleep");
  await press(sheet.locator(".item", { hasText: "Bless" }), "Use");
  await sheet.locator("[data-action=close]").click();
  await blows(["Wren", "Ogre"]);
  await select(gm, ...SHOOTERS, "Orc 11");
  await affects("Sleep", 5);
  // Orc 12 is still on guard, so the round waits.
  await endRound("Next");

  // Round 2: the melee. The orcs' attacks stand, and Bless has taken a whole round.
  await declare("Aldric", { at: "Orc 4" });
  await declare("Brunna", { at: "Orc 5" });
  await declare("Corin", { at: "Orc 3" });
  await declare("Wren", { at: "Shaman" });
  await declare("Maren", { card: "Haste" });
  await declare("Tamsin");
  await guard();
  await roll(5, 1);
  await use(player, "Maren", "Haste");
  await blows(["Wren", "Shaman"], ["Aldric", "Orc 4", 2], ["Brunna", "Orc 5"], ["Corin", "Orc 3", 3]);
  // Wren's target was still on the shaman when Haste was cast.
  await expect(bar.locator(".blow-bar-now")).toContainText("Haste lands");
  await select(gm, ...FIGHTERS);
  await affects("Haste", 3);
  await blows(["Orc 3", "Corin"], ["Orc 4", "Aldric", 3], ["Orc 5", "Brunna", 5], ["Orc 6", "Corin"]);
  await blows(["Ogre", "Aldric"]);
  await affects("Bless", 6, "Party");
  await as("Tamsin", () => press(player.locator(".blow-bar"), "Done"));
  await expect(bar).toContainText("The round is played");
  await endRound("Next");

  // Round 3: the shaman is held, and the rest flee.
  for (const hero of [...FIGHTERS, "Wren"]) await declare(hero);
  await declare("Maren", { action: "Nothing" });
  await declare("Tamsin", { card: "Hold Person", at: "Shaman" });
  await guard();
  await roll(6, 1);
  expect((await moments(gm)).slice(1)).toEqual([
    "1 Aldric, Brunna, Corin, Wren",
    "6 Tamsin",
    "6 Orc 3, Orc 4, Orc 5, Orc 6, Ogre",
    "7 Aldric, Brunna, Corin",
  ]);
  await use(player, "Tamsin", "Hold Person");
  await blows(["Aldric", "Orc 4", 2], ["Brunna", "Orc 5", 4], ["Corin", "Orc 3"], ["Wren", "Shaman"]);
  await affects("Hold Person", "Shaman");
  await fromMenu(gm, "Out…");
  await tick(menu, "Foes");
  await press(menu, "Fled");
  // The hasted fighters have nobody left to strike.
  await endRound(/^End all/);

  const sleepers = [...SHOOTERS, "Orc 11"];
  expect(await whoIsOut(player)).toEqual([
    ...orcs(1, 2).map((name) => `${name}: dead`),
    ...orcs(3, 4, 5, 6).map((name) => `${name}: fled`),
    ...sleepers.map((name) => `${name}: Asleep`),
    ...["Orc 12: fled", "Ogre: fled", "Shaman: Held"],
  ]);
  expect(await conditions(gm)).toEqual({
    "Protection from Good until round 10": ["Shaman"],
    "Asleep until round 6": sleepers.toSorted(),
    "Hasted until round 10": FIGHTERS,
    "Blessed until round 8": HEROES.toSorted(),
    "Held until round 12": ["Shaman"],
  });

  // The targets hold even if selecting and targeting tokens for the timeline's sake is counted as ours.
  for (const [i, { clicks, selections, keys, targets, player }] of rounds.entries()) {
    expect(clicks + selections).toBeLessThanOrEqual(i === 0 ? 35 : 20);
    expect(keys + targets).toBeLessThanOrEqual(i === 0 ? 20 : 10);
    expect(player).toBeLessThanOrEqual(3);
  }
  // The README gives these.
  expect(rounds).toEqual([
    { clicks: 12, keys: 0, selections: 19, targets: 5, player: 2 },
    { clicks: 8, keys: 0, selections: 5, targets: 0, player: 2 },
    { clicks: 10, keys: 0, selections: 2, targets: 0, player: 2 },
  ]);
});
