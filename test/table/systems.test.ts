import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { played } from "../engine/table.ts";
import { idFor, openEncounter, ownedBy, plain } from "./system-seats.ts";

const life = { system: { attributes: { hp: { value: 10, max: 10 } } } };
const questions = ({ game }) => game.modules.get("blow-by-blow").api.view().questions ?? [];

describe("adapters from other modules", () => {
  const hero = {
    name: "Hero",
    system: { agility: "15", attacks: "3 / 2", vigour: 8 },
    items: [{ name: "Maul", type: "arm", system: { drawn: true, heft: 8 } }],
  };

  test("the manual's example runs", async () => {
    const [, script] = /```js\n(.*?)```/s.exec(readFileSync("docs/adapters.md", "utf8"));
    const { statsOf } = await openEncounter({
      system: { id: "my-system", script },
      actors: [hero],
      rules: "individual",
    });
    expect(statsOf("Hero")).toEqual({ dexterity: 15, blows: "3/2", weapon: "Maul", speed: 8 });
  });

  test("one that throws is reported once, and the fight goes on", async () => {
    const { world, gm, apiOf, send, view, statsOf } = await openEncounter({ actors: [hero], rules: "multiplexor" });
    expect(() => apiOf(gm).registerAdapter({ id: "stand-in", item: 3 })).toThrow("“3” as its “item”");
    apiOf(gm).registerAdapter({ id: "stand-in", stats: () => ({ dexterity: 12 }), item: (item) => item.system.a.b });
    await send({ type: "start" });
    expect(view().now).toHaveLength(1);
    expect(statsOf("Hero")).toEqual({ dexterity: 12 });
    expect(gm.notifications.filter(({ text }) => text.includes("could not be read"))).toHaveLength(1);
    expect(world.errors).toHaveLength(1);
    gm.errors.length = 0;
  });

  test("a fight follows its sheets, and a change of rules", async () => {
    const items = [{ name: "Maul", type: "weapon", system: { equipped: true, speedFactor: 8 } }];
    const table = await openEncounter({
      system: { id: "adnd2e" },
      actors: [{ name: "Hero", items }],
      rules: "segments",
    });
    const { world, gm, send, statsOf } = table;
    expect(statsOf("Hero").speed).toBe(2);
    await gm.game.actors.getName("Hero").items.getName("Maul").update({ "system.speedFactor": 10 });
    await world.settle();
    expect(statsOf("Hero").speed).toBe(3);
    for (const type of ["start", "next"]) await send({ type });
    await send({ type: "rules", rules: "individual" });
    await send({ type: "next", through: "round" });
    expect(statsOf("Hero").speed).toBe(10);
  });
});

describe.each([13, 14])("a wounded caster in generation %i", (generation) => {
  async function casting(settings = {}) {
    const table = await openEncounter({
      generation,
      settings,
      rules: "osric",
      users: ["gm", "gm2", "player"],
      actors: [
        { name: "Goblin", ...life },
        { name: "Mage", ...life, ...ownedBy("player") },
      ],
      tokens: [{ name: "Mage", actorLink: true }, ...["Gob A", "Gob B"].map((name) => ({ name, actor: "Goblin" }))],
    });
    const { world, send, view } = table;
    const spell = { action: "cast", label: "<b>Hex</b>", time: "8" };
    await send({ type: "start" });
    await send({ type: "declare", declare: { [idFor("Mage")]: spell, [idFor("Gob A")]: spell } });
    await send({ type: "next", dice: { party: 1, foes: 1 } });
    await send({ type: "next", through: "moment" });
    const setPoints = async (name, value, client = table.gm) => {
      await client.game.combat.combatants.get(idFor(name)).actor.update({ "system.attributes.hp.value": value });
      await world.settle();
    };
    const spoiled = () => view().page.events.flatMap(({ who, lost }) => (lost?.cause === "spoiled" ? who : []));
    // Something else to wait on, so that the landings are not the present stop.
    await send({ type: "add", label: "Wind", time: 3 });
    return { ...table, setPoints, spoiled };
  }

  test("every GM is asked once, whoever did the damage", async () => {
    const { world, gm, send, setPoints, spoiled } = await casting();
    const clients = [gm, await world.connect("gm2"), await world.connect("gm"), await world.connect("player")];
    await setPoints("Mage", 7, clients[3]);
    await setPoints("Mage", 5, clients[1]);
    expect(clients.map((client) => questions(client).length)).toEqual([1, 1, 1, 0]);
    expect(gm.document.body.textContent).toContain("Mage has lost 3 hp while casting <b>Hex</b>.");
    await send({ type: "answer", question: questions(gm)[0].id, choice: "yes" }, clients[1]);
    expect(spoiled()).toEqual([idFor("Mage")]);
    await setPoints("Mage", 2);
    expect(clients.flatMap(questions)).toEqual([]);
  });

  test("only the token that was hurt counts, and healing does not", async () => {
    const { gm, send, setPoints, spoiled } = await casting();
    await setPoints("Gob B", 4);
    await setPoints("Gob A", 12);
    expect(questions(gm)).toEqual([]);
    await setPoints("Gob A", 11);
    await send({ type: "answer", question: questions(gm)[0].id, choice: "no" });
    expect([questions(gm), spoiled()]).toEqual([[], []]);
  });

  test("temporary hit points count, and a boon to the maximum that ends does not", async () => {
    const { world, gm } = await casting();
    const set = async (hp) => {
      await gm.game.actors.get(idFor("Mage")).update({ "system.attributes.hp": hp });
      await world.settle();
    };
    for (const hp of [
      { value: 14, max: 15, temp: 8 },
      { value: 9, max: 10 },
      { value: 15, max: 15 },
      { max: 10 },
      { value: 10 },
    ])
      await set(hp);
    expect(questions(gm)).toEqual([]);
    await set({ temp: 2 });
    expect(questions(gm)).toMatchObject([{ kind: "spoiled", figure: 6 }]);
  });

  test("the question goes once it is settled another way, and is not put after the landing", async () => {
    const { gm, send, setPoints } = await casting();
    await setPoints("Gob A", 4);
    expect(questions(gm)).toHaveLength(1);
    await send({ type: "hit", who: [idFor("Gob A")] });
    expect(questions(gm)).toEqual([]);
    await send({ type: "next", through: "round" });
    await setPoints("Mage", 4);
    expect(questions(gm)).toEqual([]);
  });

  test.each([
    ["always", [idFor("Gob A")]],
    ["never", []],
  ])("the setting %s asks nobody", async (spoilOnDamage, lost) => {
    const { gm, setPoints, spoiled } = await casting({ spoilOnDamage });
    await setPoints("Gob A", 4);
    expect([questions(gm), spoiled()]).toEqual([[], lost]);
  });
});

test.each([
  [{ id: "splittermond" }, 1],
  [{ id: "homebrew", fake: "rerolls" }, 1],
  [{ id: "ose", fake: "rerolls" }, 0],
  [{ id: "homebrew", fake: "plain" }, 0],
])("under %j the GM is told of another clock %i time(s)", async (system, times) => {
  const { world, gm, send, apiOf } = await openEncounter({ system, actors: [{ name: "Orc" }] });
  const told = (client) => client.notifications.filter(({ text }) => text.includes("its own way of moving")).length;
  expect(told(gm)).toBe(0);
  await send({ type: "timeline", rules: "multiplexor" });
  await send({ type: "start" });
  expect(told(gm)).toBe(times);
  await gm.disconnect();
  const again = await world.connect("gm");
  await send({ type: "next" }, again);
  expect([told(again), apiOf(again).view().round]).toEqual([0, 2]);
});

test("a sheet of the older kind gets the button, for its owner only", async () => {
  const { world, gm } = await openEncounter({ actors: [{ name: "Orc" }] });
  const buttonsOn = (client) => {
    const buttons = [];
    client.Hooks.call("getActorSheetHeaderButtons", { document: client.game.actors.getName("Orc") }, buttons);
    return buttons;
  };
  expect(buttonsOn(await world.connect("player"))).toEqual([]);
  buttonsOn(gm)[0].onclick();
  await world.settle();
  expect(gm.document.querySelector(".blow-stats .window-title").textContent).toBe("Timeline stats: Orc");
});

test("adnd2e spoils a spell that it is tracking, so the GM is not asked", async () => {
  const system = { ...life.system, options: { spellsAndMagic: { casting: { hp: 10 } } } };
  const table = await openEncounter({ system: { id: "adnd2e" }, rules: "osric", actors: [{ name: "Mage", system }] });
  const { world, gm, send, view } = table;
  await send({ type: "start" });
  await send({ type: "declare", declare: { [idFor("Mage")]: { action: "cast", time: "8" } } });
  await send({ type: "next", dice: { foes: 1 } });
  await send({ type: "add", label: "Wind", time: 3 });
  await send({ type: "next" });
  await gm.game.actors
    .getName("Mage")
    .update({ "system.attributes.hp.value": 4, "system.options.spellsAndMagic.casting": null });
  await world.settle();
  expect([questions(gm), view().page.events.at(-1).lost?.cause]).toEqual([[], "spoiled"]);
});

test("an unknown weapon is middling at the table and in its export, and a claw has no speed", async () => {
  const actors = ["Whip", "Claw"].map((name) => ({
    name,
    items: [{ name, type: "weapon", system: { equipped: true } }],
  }));
  const { gm, combat, send, view, apiOf } = await openEncounter({ actors, rules: "individual" });
  await send({ type: "start" });
  await send({ type: "next", dice: { [idFor("Whip")]: 1, [idFor("Claw")]: 1 } });
  const times = (events) => events.map(({ label, time }) => `${label} ${time}`);
  expect(times(view().page.events)).toEqual(["Claw 1", "Whip 6"]);
  const { unknownFactor, ...file } = plain(await apiOf(gm).exportFight(combat));
  expect(times(played({ unknownFactor, ...file }).round.events)).toEqual(["Claw 1", "Whip 6"]);
  expect(times(played(file).round.events)).toEqual(["Whip 1", "Claw 1"]);
});
