// Opening or importing a fight never changes it.
import { expect, test } from "vitest";
import { Chance } from "../engine/random-commands.ts";
import { api, combatOf, declare, events, ID, idFor, plain, seatUnseen, viewOf, withoutModule } from "./seats.ts";

const CREATURES = [
  { name: "Ada", owner: "ann", x: 0, y: 0, stats: { blows: 2, dexterity: 18 } },
  { name: "Orc", x: 1200, y: 0, stats: { blows: 2 } },
  { name: "Ogre", x: 100, y: 0 },
];
const token = (client, name) => client.game.scenes.active.tokens.get(idFor(name));
const moves = (client) => events(client, undefined, "Ada").filter((event) => event.endsWith("move")).length;

test("a round that was played without measuring is not measured, on loading or importing, and the next one is", async () => {
  const settings = { measureDistance: false };
  const { world, gm, must, press } = await seatUnseen({ creatures: CREATURES, rules: "multiplexor", settings });
  await must(gm, declare("Ada", { target: idFor("Orc") }));
  await press(gm, "startCombat");
  await press(gm, "nextTurn");
  const [round, file] = [events(gm), plain(await api(gm).exportFight(combatOf(gm)))];
  await gm.game.settings.set(ID, "measureDistance", true);
  await gm.reload();
  await press(gm, "nextTurn");
  expect(events(gm)).toEqual(round);
  await api(gm).importFight(file, { combat: combatOf(gm) });
  await world.settle();
  expect(plain(await api(gm).exportFight(combatOf(gm)))).toEqual(file);
  await press(gm, "nextRound");
  expect(moves(gm)).toBe(11);
});

test("an imported fight's living stay so until the next command, whatever their tokens say", async () => {
  const { world, gm, must, press } = await seatUnseen({ creatures: CREATURES, rules: "multiplexor", users: ["gm"] });
  await press(gm, "startCombat");
  const [round, file] = [events(gm, "coming"), await api(gm).exportFight(combatOf(gm))];
  await must(gm, { type: "out", who: [idFor("Orc")], reason: "dead" });
  await api(gm).importFight(file, { combat: combatOf(gm) });
  await world.settle();
  expect([events(gm, "coming"), viewOf(gm).creatures[1].out]).toEqual([round, undefined]);
  await must(gm, { type: "next", hit: true });
  expect([viewOf(gm).page.events[0].hit, viewOf(gm).creatures[1].out]).toEqual([true, "defeated"]);
});

const CHANGES = {
  moved: (gm) => token(gm, "Orc").update({ x: 100, y: 100 }),
  renamed: (gm) => combatOf(gm).combatants.get(idFor("Orc")).update({ name: "Grub" }),
  marked: (gm) => combatOf(gm).combatants.get(idFor("Ogre")).update({ defeated: true }),
  quickened: (gm) => token(gm, "Ogre").actor.update({ [`flags.${ID}.stats`]: { format: 1, blows: 3 } }),
  turned: (gm) => token(gm, "Orc").update({ disposition: 1 }),
  joined: (gm) => combatOf(gm).createEmbeddedDocuments("Combatant", [{ name: "Wolf" }]),
};
const HAS = {
  moved: ({ page }) => page.declared[idFor("Ada")].measured === 5,
  renamed: ({ creatures }) => creatures[1].name === "Grub",
  marked: ({ creatures }) => creatures[2].out === "defeated",
  quickened: ({ creatures }) => creatures[2].stats.blows === "3",
  turned: ({ creatures }) => creatures[1].side === "party",
  joined: ({ creatures }) => creatures.length === 4,
};

test.each([1, 2, 3])(
  "whatever changed meanwhile, loading writes nothing, and the next command counts it (%i)",
  async (seed) => {
    const chance = new Chance(seed);
    const options = { creatures: CREATURES, rules: "osric", generation: 13 + (seed % 2) };
    const { world, gm, ann, must, press } = await seatUnseen(options);
    await press(gm, "startCombat");
    await must(gm, declare("Ada", { target: idFor("Orc") }));
    for (const command of [declare("Orc", "hold"), { type: "undo" }]) await must(gm, command);
    const changes = Object.keys(CHANGES).filter(() => seed === 1 || chance.next() < 0.5);
    let writes;
    await withoutModule(world, async () => {
      for (const change of changes) await CHANGES[change](gm);
      await world.settle();
      writes = world.writes.length;
    });
    expect(world.writes.length).toBe(writes);
    const { revision } = viewOf(gm);
    await token(ann, "Ada").actor.update({ img: "ada.png" });
    await world.settle();
    expect(viewOf(gm).revision).toBe(revision);

    await must(gm, seed === 3 ? { type: "redo" } : { type: "next", dice: { party: 2, foes: 3 } });
    expect(Object.keys(HAS).filter((change) => HAS[change](viewOf(gm)))).toEqual(changes);
  },
);
