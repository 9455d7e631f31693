// Beside core's keys and tracker, and other people's modules, each through the fake guest with its habits.
import { expect, test } from "vitest";
import { combatOf, count, ID, idFor, now, seat, seatUnseen, warnings } from "./seats.ts";

const PORTRAITS = "test/host/guests/portraits";
const ANNOUNCER = "test/host/guests/announcer";

/** In the order that they act. Only the Lurker's token is hidden, not its combatant. */
const creatures = [
  { name: "Orc" },
  { name: "Lurker", hidden: true },
  { name: "Hero", owner: "ann" },
  { name: "Bat" },
].map((creature, i) => ({ ...creature, stats: { dexterity: 18 - i } }));
const fight = { creatures, rules: "multiplexor" };
const texts = ({ document }, selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);

function type({ window, document }, code, shiftKey = true) {
  for (const name of ["keydown", "keyup"])
    document.activeElement.dispatchEvent(new window.KeyboardEvent(name, { code, shiftKey, bubbles: true }));
}

test("a row of portraits lights whoever acts, as each viewer may know it, without a render of the tracker", async () => {
  const { gm, ann, press } = await seat({ ...fight, guests: [PORTRAITS] });
  await press(gm, "startCombat");
  const renders = count(gm, "renderCombatTracker");
  const lit = [];
  for (let i = 0; i < 3; i++) {
    await press(gm, "nextTurn");
    lit.push([gm, ann].map((client) => texts(client, "#combat-dock .active")).join(" "));
  }
  expect(lit).toEqual(["Lurker Hero", "Hero Hero", "Bat Bat"]);
  expect(texts(ann, "#combat-dock li")).toEqual(["Bat", "Hero", "", "Orc"]);
  expect(renders).toEqual([]);
});

test("a setting has Foundry's tracker drawn at each step, for any other module that waits for that", async () => {
  const { gm, press } = await seat({ ...fight, users: ["gm"], settings: { renderTracker: true } });
  await press(gm, "startCombat");
  const renders = count(gm, "renderCombatTracker");
  await press(gm, "nextTurn", 2);
  expect(renders).toHaveLength(2);
});

test("a key does one thing, whether it is a default or the user's own", async () => {
  const system = { fake: "ignores-skipped" };
  const { world, gm, press } = await seat({ ...fight, users: ["gm"], system, guests: [PORTRAITS] });
  const after = async (client, code) => (type(client, code), await world.settle(), now(client));
  await press(gm, "startCombat");
  expect([await after(gm, "Period"), await after(gm, "KeyB"), await after(gm, "Comma")]).toEqual([
    "0 Lurker:blow",
    "0 Lurker:blow",
    "0 Orc:blow",
  ]);
  expect([await after(gm, "KeyM"), await after(gm, "KeyN")]).toEqual(["0 Lurker:blow", "0 Orc:blow"]);
  expect(gm.document.querySelector(".application.blow")).toBeNull();

  await gm.game.keybindings.set(ID, "next", [{ key: "KeyN", modifiers: ["Shift"] }]);
  await gm.reload();
  await world.settle();
  expect([await after(gm, "KeyN"), await after(gm, "Period")]).toEqual(["0 Lurker:blow", "0 Lurker:blow"]);

  await gm.game.keybindings.set("system", "browse", [{ key: "Comma", modifiers: ["Shift"] }]);
  expect([await after(gm, "Comma"), gm.systemCalls.at(-1).event]).toEqual(["0 Lurker:blow", "browse"]);
});

test("Tab, Space and the arrows stay with our controls, and our own keys still work there", async () => {
  const { world, gm, press } = await seat({ ...fight, users: ["gm"] });
  await press(gm, "startCombat");
  type(gm, "KeyL");
  await world.settle();
  for (const root of [".blow-tracker", "#blow-strip", ".application.blow"]) {
    gm.document.querySelector(`${root} button:enabled:not(form *)`).focus();
    for (const code of ["Tab", "Space", "ArrowLeft"]) type(gm, code, false);
  }
  expect([...gm.record.coreKeys]).toEqual([]);
  type(gm, "Period");
  await world.settle();
  expect(now(gm)).toBe("0 Lurker:blow");
  gm.document.activeElement.blur();
  type(gm, "Space", false);
  expect([...gm.record.coreKeys]).toEqual(["pause"]);
});

test("Foundry's list stays censored when its render hook is missed", async () => {
  const { world, gm, ann, press } = await seat(fight);
  await press(gm, "startCombat");
  const other = await gm.window.Combat.create({ scene: idFor("scene") });
  await world.settle();
  const renders = count(ann, "renderCombatTracker");
  await other.update({ round: 3 });
  await world.settle();
  expect(renders).toEqual([]);
  expect(texts(ann, '#combat .combatant.active, #combat [data-action="previousTurn"]')).toEqual([]);
  expect(texts(ann, "#combat .blow-native-list .combatant")).toHaveLength(3);
});

test("a player's next combatant is never a hidden one", async () => {
  const { gm, ann, press } = await seatUnseen(fight);
  const next = () => [gm, ann].map((client) => combatOf(client).nextCombatant?.name);
  await press(gm, "startCombat");
  expect(next()).toEqual(["Lurker", "Hero"]);
  await press(gm, "nextTurn");
  expect(next()).toEqual(["Hero", "Bat"]);
});

test("an announcer calls the player's turn, and the GM is told once what to switch off in it", async () => {
  const { world, gm, ann, must, press } = await seat({ ...fight, guests: [ANNOUNCER] });
  expect(warnings(gm)).toEqual([expect.stringMatching(/An announcer.*“Roll first”.*“Next up”/)]);
  await gm.game.settings.set("monks-combat-details", "prevent-initiative", false);
  await ann.game.settings.set("monks-combat-details", "shownextup", false);
  await gm.reload();
  await world.settle();
  await must(gm, { type: "start" });
  await press(gm, "nextTurn", 3);
  expect([warnings(gm), warnings(ann)]).toEqual([[], ["Your turn, Hero"]]);
});
