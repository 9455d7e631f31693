// The fight follows Foundry's documents, and loses nothing by it.
import { expect, test } from "vitest";
import { api, combatOf, declare, events, idFor, now, plain, seatUnseen, viewOf, warnings } from "./seats.ts";

const creatures = [{ name: "Mage", owner: "ann" }, { name: "Orc", stats: { blows: 2 } }, { name: "Wolf" }];

/** The mage is casting at the orc, and the marker is on the orc's first blow. */
async function casting(more = []) {
  const table = await seatUnseen({ creatures: [...creatures, ...more], rules: "osric" });
  const { gm, must, press } = table;
  await must(gm, declare("Mage", { action: "cast", label: "Web", time: 6, target: idFor("Orc") }));
  await press(gm, "startCombat");
  await must(gm, { type: "next", dice: { party: 4, foes: 1 } });
  await press(gm, "nextTurn");
  return table;
}

/** All that the GM sees, with names in place of ids. */
function named(client, combat = combatOf(client)) {
  const { creatures, page, now, round } = plain(api(client).view(combat));
  const text = JSON.stringify({ creatures, page, now, round, time: client.game.time.worldTime });
  return JSON.parse(creatures.reduce((all, { id, name }) => all.replaceAll(id, name), text));
}

const creature = (client, name) => viewOf(client).creatures.find((each) => each.name === name);
const tokenOf = (client, name) => client.game.scenes.get(idFor("scene")).tokens.get(idFor(name));
const enter = (gm, token) =>
  combatOf(gm).createEmbeddedDocuments("Combatant", [{ tokenId: token.id, sceneId: idFor("scene") }]);

test("a copy of the encounter with new combatant ids is the same fight, and can be undone", async () => {
  const { world, gm, press } = await casting();
  const earlier = named(gm);
  await press(gm, "nextTurn");
  const before = named(gm);
  const data = plain(combatOf(gm).toObject());
  data.combatants.forEach((each, i) => (each._id = idFor(`Copy ${i}`)));
  const copy = await gm.window.Combat.create(data);
  await world.settle();
  expect([named(gm, copy), copy.combatant.name]).toEqual([before, combatOf(gm).combatant.name]);
  await api(gm).send({ type: "undo" }, { combat: copy });
  expect({ ...named(gm, copy), time: 0 }).toEqual({ ...earlier, time: 0 });
});

test.each(["taken out of the encounter", "deleted"])(
  "a token that is %s and put back goes on where it was",
  async (how) => {
    const { world, gm } = await casting();
    const before = named(gm);
    const told = gm.systemCalls.length;
    let token = tokenOf(gm, "Mage");
    await combatOf(gm).deleteEmbeddedDocuments("Combatant", [idFor("Mage")]);
    if (how === "deleted") {
      await token.delete();
      [token] = await token.parent.createEmbeddedDocuments("Token", [token.toObject()]);
    }
    await world.settle();
    expect(events(gm, "lost")).toEqual(["7 Mage:effect"]);
    await enter(gm, token);
    await world.settle();
    expect([named(gm), gm.systemCalls.length]).toEqual([before, told]);
  },
);

test("a token that is put back before the first event has its stats and its declaration", async () => {
  const { world, gm, must, press } = await seatUnseen({ creatures, rules: "osric" });
  await press(gm, "startCombat");
  await must(gm, declare("Orc", { action: "cast", label: "Hex", time: 2, target: idFor("Mage") }));
  await combatOf(gm).deleteEmbeddedDocuments("Combatant", [idFor("Orc")]);
  await world.settle();
  await enter(gm, tokenOf(gm, "Orc"));
  await world.settle();
  expect([creature(gm, "Orc").ownStats, named(gm).page.declared.Orc]).toMatchObject([
    { blows: "2" },
    { label: "Hex", target: "Mage" },
  ]);
});

test("a reinforcement with the name of one who died is a new creature", async () => {
  const { world, gm, must } = await casting();
  await must(gm, { type: "out", who: [idFor("Wolf")], reason: "Dead" });
  const old = tokenOf(gm, "Wolf");
  await combatOf(gm).deleteEmbeddedDocuments("Combatant", [idFor("Wolf")]);
  await old.delete();
  await enter(gm, (await old.parent.createEmbeddedDocuments("Token", [{ name: "Wolf" }]))[0]);
  await world.settle();
  expect(
    viewOf(gm)
      .creatures.filter(({ like }) => like === "Wolf")
      .map(({ out }) => out),
  ).toEqual(["Dead", undefined]);
});

test("the dead stay out when their mark cannot be set, and it is set later", async () => {
  const { world, gm, must } = await casting();
  const wolf = () => combatOf(gm).combatants.get(idFor("Wolf"));
  for (let i = 0; i < 2; i++) world.failNextWrite(({ type }) => type === "Combatant");
  await must(gm, { type: "out", who: [idFor("Wolf")], reason: "Dead" });
  gm.errors.length = 0;
  await gm.reload();
  await world.settle();
  expect([creature(gm, "Wolf").out, wolf().isDefeated]).toEqual(["Dead", false]);
  await gm.game.actors.get(idFor("Orc")).update({ "system.hp": 3 });
  await world.settle();
  expect([creature(gm, "Wolf").out, wolf().isDefeated]).toEqual(["Dead", true]);

  await wolf().update({ defeated: false });
  await wolf().actor.toggleStatusEffect("dead", { active: false });
  await world.settle();
  expect(creature(gm, "Wolf").out).toBeUndefined();
  gm.errors.length = 0;
});

test("a side follows disposition and owner, also after Undo, unless the GM chose it", async () => {
  const { world, gm, must, press } = await casting();
  const sides = async () => {
    await world.settle();
    return ["Orc", "Wolf"].map((name) => creature(gm, name).side);
  };
  await must(gm, { type: "edit", edit: { [idFor("Orc")]: { side: "rebels" } } });
  await press(gm, "nextTurn");
  for (const name of ["Orc", "Wolf"]) await tokenOf(gm, name).update({ disposition: 0 });
  expect(await sides()).toEqual(["rebels", "neutrals"]);
  await must(gm, { type: "undo" });
  expect(await sides()).toEqual(["rebels", "neutrals"]);
  await gm.game.actors.get(idFor("Wolf")).update({ ownership: { [idFor("ann")]: 3 } });
  expect(await sides()).toEqual(["rebels", "party"]);
});

test("a number in Foundry's initiative field is the die, or the GM is told why not", async () => {
  const { world, gm, press } = await seatUnseen({ creatures, rules: "osric" });
  await press(gm, "startCombat");
  const type = async (...entries) => {
    const updates = entries.map(([name, initiative]) => ({ _id: idFor(name), initiative }));
    await combatOf(gm).updateEmbeddedDocuments("Combatant", updates);
    await world.settle();
    return viewOf(gm).page.dice;
  };
  expect(await type(["Mage", 2], ["Wolf", 3])).toEqual({});
  expect(await type(["Orc", 5])).toEqual({ foes: 5 });
  expect([await type(["Mage", 17]), warnings(gm), now(gm)]).toEqual([
    { foes: 5 },
    [expect.stringContaining("17")],
    "declare",
  ]);
});

test("players neither see nor can target a token whose disposition is secret", async () => {
  const { ann, ask } = await casting([{ name: "Mimic", disposition: -2 }]);
  expect(JSON.stringify(viewOf(ann))).not.toContain("Mimic");
  const aimed = await ask(ann, { ...declare("Mage", { target: idFor("Mimic") }), nextRound: true });
  expect(aimed.refusal.code).toBe("nobody");
});
