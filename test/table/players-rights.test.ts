// What a player does in Foundry carries that player's rights, and no more.
import { expect, test } from "vitest";
import { Chance } from "../engine/random-commands.ts";
import { combatOf, declare, ID, idFor, seat, seatUnseen, viewOf } from "./seats.ts";

const creatures = [
  { name: "Ada", owner: "ann", x: 0, y: 0, stats: { blows: 2, dexterity: 18 } },
  { name: "Orc", x: 1200, y: 0, stats: { blows: 2, dexterity: 17 } },
  { name: "Ogre", x: 100, y: 0, stats: { blows: 2 } },
];
const ada = (client) => combatOf(client).combatants.get(idFor("Ada"));
const mark = (client, active?) =>
  ada(client).actor.toggleStatusEffect(client.window.CONFIG.specialStatusEffects.DEFEATED, { active });

test("a player's defeated mark is a question for the GM, and the GM's own is a ruling", async () => {
  const { world, gm, ann, must, press } = await seat({ creatures, rules: "multiplexor" });
  await press(gm, "startCombat");
  const after = async (change) => {
    await change;
    await world.settle();
    return [viewOf(gm).creatures[0].out, (viewOf(gm).questions ?? []).map(({ kind }) => kind).join()];
  };
  expect(await after(mark(ann, true))).toEqual([undefined, "dead"]);
  expect(gm.document.body.textContent).toContain("A player has marked Ada as defeated");
  expect(await after(mark(ann, false))).toEqual([undefined, ""]);
  expect(await after(mark(gm, true))).toEqual(["defeated", ""]);
  expect(await after(mark(ann, false))).toEqual(["defeated", "back"]);
  expect(gm.document.body.textContent).toContain("A player has taken the defeated mark off Ada");
  const answer = { type: "answer", question: viewOf(gm).questions[0].id, choice: "yes" };
  expect(await after(must(gm, answer))).toEqual([undefined, ""]);
});

test("a player cannot begin the fight, or say what the map measures", async () => {
  const { world, gm, ann, must } = await seatUnseen({ creatures, rules: "multiplexor" });
  await combatOf(ann).update({ round: 1 });
  await world.settle();
  expect(viewOf(gm).phase).toBe("setup");
  await must(gm, { type: "start" });
  await must(ann, declare("Ada", { target: idFor("Orc"), measured: 5 }));
  expect(viewOf(gm).page.declared[idFor("Ada")].measured).toBe(60);
});

test("a player's own sheet gives her no condition", async () => {
  const { gm, ann, press } = await seatUnseen({ creatures, rules: "multiplexor" });
  const stats = { format: 1, always: "Regenerating, +3 each round" };
  await ada(ann).actor.setFlag(ID, "stats", stats);
  await gm.game.actors.get(idFor("Ogre")).setFlag(ID, "stats", stats);
  await press(gm, "startCombat");
  await press(gm, "nextTurn");
  expect(viewOf(gm).conditions.map(({ who }) => who)).toEqual([idFor("Ogre")]);
});

const ACTS = [
  (ann) => mark(ann),
  (ann, n) => ada(ann).token.update({ x: 100 * n, y: 100 }),
  (ann, n) => ada(ann).token.update({ name: `Ada ${n}` }),
  (ann, n) => ada(ann).update({ initiative: n }),
  (ann, n) => ada(ann).actor.update({ [`flags.${ID}.stats`]: { format: 1, modifier: n } }),
  (ann, n) => ada(ann).actor.update({ "system.hp": n - 1 }),
  (ann) => combatOf(ann).nextTurn(),
  async (ann) => {
    const { tokenId, sceneId, actorId } = ada(ann);
    await ada(ann).delete();
    const back = { _id: idFor("Ada"), tokenId, sceneId, actorId };
    await combatOf(ann).createEmbeddedDocuments("Combatant", [back], { keepId: true });
  },
];

test.each([1, 2, 3, 4])(
  "nothing that a player does in Foundry drops what the GM has gone back over (%i)",
  async (seed) => {
    const chance = new Chance(seed);
    const options = { creatures, rules: "multiplexor", generation: 13 + (seed % 2) };
    const { world, gm, ann, must, press } = await seatUnseen(options);
    await press(gm, "startCombat");
    await must(gm, { type: "next", hit: true, note: "3 hp" });
    await must(gm, { type: "next", hit: false });
    await must(gm, { type: "out", who: [idFor("Ogre")], reason: "dead" });
    const ruled = () => {
      const { page, creatures } = viewOf(gm);
      return [
        page.events.flatMap(({ hit, note }) => (hit === undefined ? [] : `${hit} ${note}`)),
        creatures.map(({ out }) => out),
      ];
    };
    const before = ruled();
    await press(gm, "previousTurn", 2);
    for (let i = 0; i < 8; i++) {
      await (i < 2 ? ACTS[2 * seed - 2 + i] : chance.pick(ACTS))(ann, chance.whole(1, 6));
      await world.settle();
    }
    await press(gm, "nextTurn", 2);
    expect(ruled()).toEqual(before);
  },
);
