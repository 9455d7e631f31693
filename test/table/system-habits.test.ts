// Statuses, secret names, sight, slots and initiative, as today's releases of the game systems have them.
import { describe, expect, test } from "vitest";
import { combatOf, declare, idFor, now, stored, viewOf, warnings } from "./seats.ts";
import { underSystem } from "./system-table.ts";

const creature = (client, name) => viewOf(client).creatures.find(({ id }) => id === idFor(name));
const chatOf = ({ game }) =>
  game.messages
    .filter(({ visible }) => visible)
    .map(({ content }) => content)
    .join();

test.each([
  ["dnd5e", "6.0.6", "paralysis", (actor, id) => actor.statuses.has(id)],
  ["pf2e", "7.0.0", "paralyzed", (actor, id) => actor.hasCondition(id)],
])("under %s %s a status goes on, comes off and puts a creature out", async (system, version, status, has) => {
  const { gm, must, token, settled } = await underSystem(system, { version, users: ["gm"], generation: 14 });
  const [one, two] = ["Orc 1", "Orc 2"].map((name) => token(gm, name).actor);
  await must({ type: "condition", who: [idFor("Orc 1")], label: "Held" });
  expect(has(one, status)).toBe(true);
  await must({ type: "end", who: [idFor("Orc 1")], label: "Held" });
  expect(has(one, status)).toBe(false);
  await settled(two.toggleStatusEffect(status));
  expect(creature(gm, "Orc 2").out).toMatch(/held/i);
  await must({ type: "condition", who: [idFor("Orc 1")], label: "Held", lasts: "2 rounds" });
  await settled(combatOf(gm).delete());
  expect([has(one, status), has(two, status)]).toEqual([true, true]);
  await settled(gm.game.time.advance(120));
  expect([has(one, status), has(two, status)]).toEqual([false, true]);
});

describe("ARS", () => {
  const unidentified = (document, alias) => {
    document.system.alias = alias;
    document.system.attributes = { ...document.system.attributes, identified: false };
  };

  test("players get a monster's and a weapon's alias, in the view and in chat", async () => {
    const prepare = ({ actors: [brunna, orc], scenes }) => {
      unidentified(orc, "Pale man");
      scenes[0].tokens[1].name = scenes[0].tokens[2].name = "Vampire";
      brunna.items[0].name = "Cursed Sword -2";
      unidentified(brunna.items[0], "Old sword");
      orc.items[0].name = "Life drain";
      unidentified(orc.items[0], "");
    };
    const { gm, ann, must, token, settled } = await underSystem("ars", { prepare });
    await must({ type: "timeline", rules: "individual" });
    await must({ type: "next" });
    await must({ type: "next", through: "round" });
    await must({ type: "next" });
    const known = JSON.stringify([viewOf(ann), chatOf(ann)]);
    expect(known).not.toMatch(/Vampire|Cursed|drain/);
    expect([chatOf(ann), known]).toEqual([expect.stringContaining("Pale man"), expect.stringContaining("Old sword")]);
    expect(creature(gm, "Orc 1")).toMatchObject({ name: "Vampire 1", stats: { weapon: "Unknown weapon" } });
    await settled(token(gm, "Orc 1").actor.update({ "system.attributes.identified": true }));
    expect(creature(ann, "Orc 1").name).toBe("Vampire");
  });

  test("a memorised spell of the world's is declared from its row, and cast by spending its slot", async () => {
    const web = { _id: idFor("Web"), name: "Web", type: "spell", system: { castingTime: "2" } };
    const slot = { id: web._id, uuid: `Item.${web._id}`, name: "Web", cast: false };
    const prepare = (data) => {
      data.items = [web];
      data.actors[0].system.spellInfo = {
        memorization: { arcane: { 2: { 0: { ...slot, cast: true }, 1: slot, 2: { name: null } } } },
      };
    };
    const { gm, must, token, blow, settled } = await underSystem("ars", { prepare, users: ["gm"], drawn: ["gm"] });
    const { actor } = token(gm, "Brunna");
    const sheet = gm.document.body.appendChild(gm.document.createElement("div"));
    sheet.innerHTML = `<li class="item" data-id="${web._id}"></li>`;
    await settled(gm.Hooks.callAll("renderActorSheet", { actor, element: [sheet] }, [sheet], {}));
    await settled(sheet.querySelector(".blow-sheet-declare").click());
    expect(viewOf(gm).page.declared[idFor("Brunna")]).toMatchObject({
      action: "cast",
      label: "Web",
      time: "2 segment",
    });
    await must({ type: "next", dice: { party: 3, foes: 2 } });
    await settled(actor.update({ "system.spellInfo.memorization": actor.system.spellInfo.memorization, img: "a.svg" }));
    expect(blow("Brunna").made).toBeUndefined();
    await settled(gm.game.items.get(web._id).runMacro({ actor, type: "arcane", level: 2, index: 1 }));
    expect(blow("Brunna").made).toBe(true);
  });

  test("its side initiative fills none of our dice, and `turn` stays while nobody acts", async () => {
    const { world, gm, place, must } = await underSystem("ars", { settings: { "ars.initSideVSide": true } });
    expect([viewOf(gm).wantsDice, warnings(gm)]).toEqual([["party", "foes"], []]);
    await place();
    const { turn } = stored(world);
    await must({ type: "back" });
    expect([now(gm), stored(world).turn, combatOf(gm).turn]).toEqual(["declare", turn, null]);
    await must({ type: "next" });
    expect(combatOf(gm).turns[combatOf(gm).turn].name).toBe("Brunna");
  });

  test("a player's list and the public cards have only what is in sight, and their Done still counts", async () => {
    const prepare = ({ scenes: [scene] }) => {
      scene.tokenVision = true;
      scene.tokens[0].sight = { enabled: true, range: 20 };
      scene.tokens[2].x = 2000;
    };
    const { world, gm, ann, must, token, settled } = await underSystem("ars", { prepare, drawn: ["ann"] });
    const names = () => viewOf(ann).creatures.map(({ name }) => name);
    expect(names()).toEqual(["Brunna", "Orc 1"]);
    await gm.reload();
    await world.settle();
    await must(declare("Orc 1", "none"));
    await must({ type: "next", dice: { party: 1, foes: 5 } });
    expect([now(gm), now(ann)]).toEqual(["1 Orc 2:blow", "5 Brunna:blow"]);
    await settled(combatOf(ann).nextTurn());
    expect(warnings(ann)).toEqual([]);

    await must({ type: "timeline", rules: "individual" });
    await must({ type: "next", through: "round" });
    await must({ type: "next" });
    expect([chatOf(ann).includes("Orc 1"), chatOf(ann).includes("Orc 2")]).toEqual([true, false]);
    await settled(token(gm, "Orc 2").document.update({ x: 200 }));
    expect(names()).toEqual(["Brunna", "Orc 1", "Orc 2"]);
  });
});

test("a distance is measured to where a token is going, and an undone move gives its feet back", async () => {
  const { gm, ann, must, token, settled } = await underSystem("ose", { drawn: ["ann"] });
  await must(declare("Brunna", { target: idFor("Orc 1") }));
  await settled(token(gm, "Orc 1").document.move({ x: 1000, y: 0 }));
  expect(viewOf(gm).page.declared[idFor("Brunna")].measured).toBe(50);

  await must({ type: "next", dice: { party: 3, foes: 2 } });
  const { document } = token(ann, "Brunna");
  const tags = () => ann.window.canvas.interface.getChildByName("tags", true).children.map(({ name }) => name);
  for (const x of [200, 500]) await settled(document.move({ x, y: 0 }));
  expect(tags()).toContain("25/120 ft");
  await settled(document.revertRecordedMovement(document.movement.id));
  expect(tags()).toContain("10/120 ft");
});
