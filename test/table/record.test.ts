// The record where it meets Foundry: several tabs, GMs and fights, reloads, languages and the windows that show it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GM, pageOf, viewOf as engineView } from "../../src/engine/index.ts";
import { Journal } from "../../src/history/index.ts";
import { sheetFor } from "../../tools/practice/page/sheets.ts";
import { withRolls } from "../../tools/practice/table.ts";
import { CAST, UntidyTable } from "../engine/untidy-table.ts";
import {
  api,
  combatOf,
  declare,
  ID,
  idFor,
  now,
  openTable,
  plain,
  stored,
  viewOf,
  warnings,
  worldData,
} from "./seats.ts";

const KIT = {
  dexterity: 10,
  blows: "1",
  hitPoints: 300,
  weapons: ["Axe", "Claw", "Bite"].map((name) => ({ name, missile: false })),
  spells: ["Fireball", "Bless"].map((name) => ({ name, time: "4" })),
};

/** Under an imitation of OSE and default settings, being declared. */
async function declaring({ rules = "osric", users = ["gm", "ann"], drawn = [], settings, ...options } = {}) {
  const creatures = CAST.map(({ id: name, side }) => ({
    name,
    ...(side === "party" ? { owner: "ann", disposition: 1 } : { actor: `${name} sheet`, disposition: -1 }),
  }));
  const data = worldData(creatures, { settings: { askEachRound: true, ...settings } });
  for (const actor of data.actors)
    Object.assign(actor, sheetFor("ose", { friendly: !/sheet/.test(actor.name), kit: KIT }));
  for (const { system } of data.actors) system.hp.max = 900;
  const background = users.filter((user) => !drawn.includes(user));
  const world = await openTable({
    users: ["gm", "gm2", "ann"],
    data,
    background,
    system: await withRolls({ id: "ose" }),
    ...options,
  });
  const seats = {};
  for (const user of users) seats[user] = await world.connect(user);
  const settled = async (work) => (await Promise.all([work, world.settle()]), world.settle());
  const must = async (command, client = seats.gm, fight?) => {
    const answer = api(client).send(command, { combat: combatOf(client, fight) });
    await world.settle();
    expect(plain(await answer)).toEqual({ ok: true });
  };
  const actorOf = (client, name) => combatOf(client).combatants.get(idFor(name)).actor;
  if (seats.ann) await settled(seats.ann.game.settings.set(ID, "openDeclare", false));
  await must({ type: "timeline", rules });
  await must({ type: "start" });
  return {
    ...{ world, ...seats, must, settled, actorOf },
    /** Only those who are declared for act: the party in segment 2, and the foes in 3. */
    async place(declared) {
      const all = CAST.map(({ id }) => [idFor(id), declared[id] ?? "none"]);
      await must({ type: "declare", declare: Object.fromEntries(all) });
      await must({ type: "next", dice: { party: 3, foes: 2 } });
    },
    /** At the blow's own target, unless one is given. That is set without its hook, so that it aims nobody. */
    roll(client, name, die, item = "Axe", target?) {
      const blow = viewOf(client).page.events.find(({ who, state }) => who === idFor(name) && state !== "played");
      const token = client.window.canvas.tokens.get(target ?? blow?.target ?? "");
      client.game.user.targets.clear();
      if (token) client.game.user.targets.add(token);
      if (die) world.queueDice(die);
      return settled(actorOf(client, name).items.getName(item).roll());
    },
    change(client, name, points) {
      const actor = actorOf(client, name);
      return settled(actor.update({ "system.hp.value": actor.system.hp.value - points }));
    },
    blow: (name, client = seats.gm, fight?) => viewOf(client, fight).page.events.find(({ who }) => who === idFor(name)),
  };
}

const at = (name, more = {}) => ({ target: idFor(name), ...more });
const MELEE = { Brunna: at("Orc 1"), "Orc 1": at("Maren"), "Orc 2": at("Maren") };
const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

test.each([
  ["osric", true, 1],
  ["multiplexor", true, 2],
  ["count-down", false, 3],
])("an untidy table under %s, with reloads and a second GM, records nothing false", async (rules, rolls, seed) => {
  const table = await declaring({ rules, users: ["gm", "gm2", "ann"], settings: { followRolls: rolls } });
  const { world, gm, gm2, ann, settled } = table;
  const nameOf = (id) => CAST.find((each) => idFor(each.id) === id).id;
  const fight = () => new Journal(stored(world).flags[ID]).head.value.fight;
  let hand = gm;
  const seatOf = (id) => (CAST.find((each) => idFor(each.id) === id).side === "party" ? ann : hand);
  const seat = {
    view: () => viewOf(hand),
    pages: (known = fight()) => engineView(known).pages.map((number) => pageOf(known, GM, number)),
    id: idFor,
    send: (command) => table.must(command, hand),
    roll: ({ who, weapon, target, hit }) => table.roll(seatOf(who), nameOf(who), hit ? 19 : 2, weapon, target),
    use: ({ who, weapon }) => table.roll(seatOf(who), nameOf(who), 0, weapon),
    change: (who, points) => table.change(seatOf(who), nameOf(who), points),
    async between(chance) {
      hand = chance.pick([gm, gm2]);
      if (chance.next() < 0.1) await settled(chance.pick([gm, gm2]).reload());
    },
  };
  const { blows, whole } = await new UntidyTable(seat, seed, { rolls }).play(2);
  expect(blows).toBeGreaterThan(8);
  if (rolls) expect(whole / blows).toBeGreaterThanOrEqual(0.9);
});

test("a question outlasts a reload, reaches every GM, is answered once and follows Undo", async () => {
  const { world, gm, gm2, must, place, roll, change, settled, blow } = await declaring({ users: ["gm", "gm2"] });
  await place(MELEE);
  await roll(gm2, "Brunna", 19);
  await change(gm2, "Orc 1", 303);
  await settled(gm.reload());
  const [question] = viewOf(gm).questions;
  expect([question, viewOf(gm2).questions]).toMatchObject([{ kind: "dead", figure: -3 }, [question]]);
  const answers = [gm, gm2].map((each) => api(each).send({ type: "answer", question: question.id, choice: "yes" }));
  await world.settle();
  expect((await Promise.all(answers)).map(({ refusal }) => refusal?.code)).toEqual([undefined, "answered"]);
  expect([blow("Brunna").damage, combatOf(gm).combatants.get(idFor("Orc 1")).defeated]).toEqual([303, true]);
  await must({ type: "undo" });
  expect([viewOf(gm).questions, combatOf(gm).combatants.get(idFor("Orc 1")).defeated]).toEqual([[question], false]);
});

test("what a GM's newer tab sees counts once, while the older is stalled and after it wakes", async () => {
  const { world, gm, place, roll, change, blow } = await declaring({ users: ["gm"] });
  await place(MELEE);
  await world.advance(1000);
  const newer = await world.connect("gm");
  await world.advance(1000);
  gm.hold();
  await roll(newer, "Brunna", 19);
  await change(newer, "Orc 1", 4);
  await world.advance(5000);
  expect(blow("Brunna", newer)).toMatchObject({ hit: true, damage: 4 });
  gm.release();
  await world.advance(5000);
  expect([blow("Brunna", newer).damage, viewOf(newer).page.observations, now(gm)]).toEqual([4, [], "3 Orc 1:blow"]);
});

test("a hit keeps its damage when the marker has moved on to a spell that wounds nobody", async () => {
  const { gm, place, roll, change, blow } = await declaring({ users: ["gm"] });
  await place({ ...MELEE, Maren: { action: "cast", label: "Sleep", time: 1 } });
  await roll(gm, "Brunna", 19);
  await change(gm, "Orc 1", 4);
  expect([now(gm), blow("Brunna").damage]).toEqual(["3 Maren:effect", 4]);
});

test("a player who rolls with no GM connected is told", async () => {
  const { gm, ann, place, roll, settled } = await declaring();
  await place(MELEE);
  await settled(gm.disconnect());
  await roll(ann, "Brunna", 19);
  expect(warnings(ann)).toEqual([expect.stringContaining("has not recorded")]);
});

test("neither a copy nor a paused fight takes a wound", async () => {
  const { gm, must, place, roll, change, blow, settled } = await declaring({ users: ["gm"] });
  await place({ ...MELEE, Maren: { action: "cast", label: "Bless", time: 6 } });
  await must({ type: "next", through: "moment" });
  const copy = (name, active) =>
    gm.window.Combat.create({ ...combatOf(gm).toObject(), _id: idFor(name), active }, { keepId: true });
  await settled(copy("paused", false));
  await settled(copy("copy", true));
  await settled(combatOf(gm).update({ active: true }));
  const revisions = () => ["paused", "copy"].map((name) => viewOf(gm, name).revision);
  const before = revisions();
  await roll(gm, "Brunna", 2);
  await roll(gm, "Orc 1", 19);
  await change(gm, "Maren", 3);
  expect([blow("Orc 1").damage, revisions()]).toEqual([3, before]);

  await settled(combatOf(gm, "paused").activate());
  await change(gm, "Wren", 2);
  expect([viewOf(gm).page.observations, viewOf(gm, "paused").page.observations.length]).toEqual([[], 1]);
});

test("a roll after Back replaces the one that was gone back over, and keeps the later ones for their blows", async () => {
  const { gm, must, place, roll, change, blow } = await declaring({ users: ["gm"] });
  await place(MELEE);
  await roll(gm, "Brunna", 2);
  await roll(gm, "Orc 1", 19);
  await change(gm, "Maren", 3);
  await must({ type: "back" });
  await must({ type: "back" });
  await roll(gm, "Brunna", 19);
  expect([blow("Brunna").hit, now(gm), blow("Orc 1")]).toMatchObject([
    true,
    "3 Orc 1:blow",
    { damage: 3, early: true },
  ]);
});

test("a mistake that was put back at a later stop stays so after Back", async () => {
  const { gm, must, place, roll, change, blow } = await declaring({ users: ["gm"] });
  await place(MELEE);
  await roll(gm, "Brunna", 19);
  await change(gm, "Orc 1", 4);
  await must({ type: "next" });
  await change(gm, "Orc 1", -4);
  await must({ type: "back" });
  await must({ type: "condition", who: [idFor("Wren")], label: "Blessed" });
  expect([blow("Brunna").hit, blow("Brunna").damage]).toEqual([true, undefined]);
});

test("hit points that Undo or Back has left changed stay on the record", async () => {
  const { gm, must, place, roll, change, blow } = await declaring({ users: ["gm"] });
  const alone = () => viewOf(gm).page.observations.map(({ amount, takenBack }) => (takenBack ? 0 : amount));
  await place({ ...MELEE, Ghoul: at("Wren", { move: 4 }) });
  await roll(gm, "Brunna", 19);
  await change(gm, "Orc 1", 4);
  await must({ type: "undo" });
  await change(gm, "Orc 1", 1);
  expect([blow("Brunna").damage, alone()]).toEqual([undefined, [4, 1]]);
  await change(gm, "Wren", 2);
  await must({ type: "undo" });
  await change(gm, "Wren", -2);
  expect(alone()).toEqual([4, 1, 0]);

  const burning = { who: [idFor("Wren")], label: "Burning" };
  await must({ type: "condition", ...burning, every: "1 segment", amount: -3 });
  await must({ type: "next", through: "moment" });
  await must({ type: "next" });
  await must({ type: "back" });
  await must({ type: "end", ...burning });
  expect(alone()).toEqual([4, 1, 0, 3]);
});

test("a death is known in any language, and so is one that the last release stored in words", async () => {
  const { gm, must, place } = await declaring({ users: ["gm"] });
  await place(MELEE);
  gm.game.i18n.translations.BLOW.ruling.reason.dead = "tot";
  await must({ type: "out", who: [idFor("Orc 1")], reason: "Tot" });
  await must({ type: "out", who: [idFor("Orc 2")], reason: "dead" });
  const marked = combatOf(gm).combatants.filter(({ defeated }) => defeated);
  expect([marked.length, viewOf(gm).conditions.map(({ label }) => label)]).toEqual([2, ["dead", "dead"]]);

  const { flags } = JSON.parse(readFileSync("test/fixtures/format-3/history.json", "utf8")).world.combats[0];
  const labelsWith = (dead) => {
    const { versions } = new Journal(flags[ID], { dead, defeated: "besiegt", counter: "Konter" });
    return [
      ...new Set([...versions.values()].flatMap(({ value }) => value.fight.conditions.map(({ label }) => label))),
    ];
  };
  // The fixture's "Held" stands for a word for dead in another language.
  expect([labelsWith("tot"), labelsWith("held")]).toEqual([
    ["Asleep", "Dead", "Hasted", "Held"],
    ["Asleep", "Dead", "Hasted", "dead"],
  ]);
});

test("Roll goes through a routine, a player sees that an early roll has counted, and History joins a wound", async () => {
  const { gm, ann, must, place, roll, change, blow, settled, world } = await declaring({ drawn: ["gm", "ann"] });
  await place({
    Ghoul: at("Maren", { routine: "claw/claw/bite" }),
    Wren: at("Ghoul", { move: 4 }),
    Brunna: at("Ghoul", { move: 6 }),
  });
  await roll(ann, "Wren", 19);
  expect(textOf(ann.document.body)).toContain("Wren hits Ghoul. Kept for segment 6");
  for (const die of [19, 2, 2]) {
    world.queueDice(die);
    await world.advance(1000);
    await settled(gm.document.querySelector(".blow-bar [data-action=roll]").click());
  }
  expect(blow("Ghoul").outcomes.map(({ weapon }) => weapon)).toEqual(["Claw", "Claw", "Bite"]);

  await change(gm, "Brunna", 3);
  await settled(api(gm).open("history"));
  const line = (text) =>
    [...gm.document.querySelectorAll(".blow-history li")].find((each) => textOf(each).includes(text));
  const move = async (from, to) => {
    await settled(line(from).querySelector("[data-action=move]").click());
    await settled(
      [...gm.document.querySelectorAll(".blow-menu button")].find((each) => textOf(each).includes(to)).click(),
    );
  };
  await move("Brunna loses 3 hp", "Ghoul: Claw");
  expect([line("loses"), textOf(line("Ghoul: Claw"))]).toEqual([
    undefined,
    expect.stringContaining("Brunna: Hit, 3 hp"),
  ]);
  await must({ type: "next" });
  await move("Wren: ", "No blow");
  expect([blow("Wren").hit, !!line("Wren rolls")]).toEqual([undefined, true]);
});

test("the board gives each result with its own target, and a finished page has the dead", async () => {
  const { gm, must, place, roll, change, settled } = await declaring({ users: ["gm"], drawn: ["gm"] });
  await place({ Wren: at("Orc 1", { action: "missile", weapon: "Bow", blows: 2 }) });
  await roll(gm, "Wren", 19);
  await change(gm, "Orc 1", 9);
  await must({ type: "aim", who: [idFor("Wren")], target: idFor("Orc 2") });
  await roll(gm, "Wren", 19);
  await change(gm, "Orc 2", 300);
  await must({ type: "answer", question: viewOf(gm).questions[0].id, choice: "yes" });
  await must(declare("Wren", "none"));
  await settled(api(gm).open("board"));
  await settled(gm.document.querySelector("[data-action=earlier]").click());
  const heading = (name) =>
    textOf(gm.document.querySelector(`.blow-board-heading:has([data-creature="${idFor(name)}"])`));
  expect(heading("Wren")).toMatch(/^Bow ×2 Axe → Orc 1: Hit, 9 hp; Axe → Orc 2: Hit, 300 hp/);
  expect(heading("Orc 2")).toContain("Dead");
});
