// Attacks and spells as today's releases of the game systems tell of them.
import { describe, expect, test } from "vitest";
import { combatOf, declare, idFor, plain, viewOf, warnings } from "./seats.ts";
import { underSystem } from "./system-table.ts";

const OPEN = { "dnd5e.attackRollVisibility": "hideAC" };
const resultOf = ({ made, hit, target }) => ({ made, hit, target });

test.each([
  ["dnd5e", "5.3.3", []],
  ["dnd5e", "6.0.6", []],
  ["dnd5e", "5.3.3", ["workflows"]],
  ["dnd5e", "6.0.6", ["workflows"]],
  ["dnd5e", "5.3.3", ["quick-rolls"]],
  ["ars", "2023.12.1", []],
  ["hyp3e", "1.9.0", []],
])("%s %s with %j gives a hit and a miss", async (system, version, guests) => {
  const { gm, ann, place, must, attack, blow } = await underSystem(system, { version, guests, settings: OPEN });
  await place();
  await attack(ann, "Brunna", 11, ["Orc 1"]);
  expect(resultOf(blow("Brunna"))).toEqual({ made: true, hit: true, target: idFor("Orc 1") });
  await must({ type: "next" });
  await attack(gm, "Orc 2", 10, ["Brunna"]);
  expect([blow("Orc 2").hit, blow("Orc 1").made, warnings(gm)]).toEqual([false, undefined, []]);
});

describe("dnd5e", () => {
  test("a weapon's card is no blow until its die is rolled, and nothing hits total cover in 6", async () => {
    const { gm, ann, place, token, attack, blow, settled } = await underSystem("dnd5e", {
      version: "6.0.6",
      settings: OPEN,
    });
    await place();
    ann.Hooks.once("dnd5e.postUseActivity", () => false);
    await settled(token(ann, "Brunna").actor.items.getName("Axe").use());
    expect(blow("Brunna").made).toBeUndefined();
    await settled(token(gm, "Orc 1").actor.toggleStatusEffect("burrow"));
    await attack(ann, "Brunna", 19, ["Orc 1"]);
    expect(blow("Brunna").hit).toBe(false);
  });

  test.each([
    ["all", 15, false],
    ["none", 15, true],
    ["none", 5, false],
  ])("where Midi checks %s hits, a roll of %i at a target in cover is %s", async (autoCheckHit, die, hit) => {
    const { gm, place, token, attack, blow, settled } = await underSystem("dnd5e", {
      users: ["gm"],
      guests: ["workflows"],
      settings: { ...OPEN, "midi-qol.ConfigSettings": { autoCheckHit } },
      prepare: ({ actors }) => (actors[1].system.attributes.ac = { value: 11 }),
    });
    await place();
    await settled(token(gm, "Orc 1").actor.toggleStatusEffect("prone"));
    await attack(gm, "Brunna", die, ["Orc 1"]);
    expect(blow("Brunna").hit).toBe(hit);
  });

  test("Midi starts and ends each creature's turn once a round, as it acts", async () => {
    const { gm, must } = await underSystem("dnd5e", { users: ["gm"], guests: ["workflows"] });
    await must({ type: "edit", edit: { [idFor("Brunna")]: { stats: { blows: "2" } } } });
    await must({ type: "next", dice: { party: 3, foes: 2 } });
    for (const type of ["next", "back", "next", "next"]) await must({ type });
    await must({ type: "next", through: "round" });
    const { overTime } = gm.window;
    const first = plain(overTime).filter((call) => call.endsWith(" 1"));
    expect(first.slice(0, 2)).toEqual(["start Brunna 1", "end Brunna 1"]);
    expect(first.slice(2).sort()).toEqual(["end Orc 1 1", "end Orc 2 1", "start Orc 1 1", "start Orc 2 1"]);

    await must({ type: "timeline", rules: null });
    overTime.length = 0;
    await Promise.all([
      combatOf(gm).update({ turn: (combatOf(gm).turn + 1) % 3, round: 3 }),
      must({ type: "timeline", rules: null }),
    ]);
    expect(overTime.length).toBeGreaterThan(2);
  });
});

test.each([
  ["dnd5e's default", "dnd5e", {}],
  [
    "Midi's whisper",
    "dnd5e",
    { guests: ["workflows"], settings: { ...OPEN, "midi-qol.ConfigSettings": { autoCheckHit: "whisper" } } },
  ],
  ["pf2e's setting", "pf2e", { settings: { "pf2e.metagame_showResults": false } }],
  ["ARS's dialog", "ars", {}],
])("%s keeps a result from players", async (_why, system, options) => {
  const { gm, ann, place, attack, blow } = await underSystem(system, options);
  await place();
  await attack(ann, "Brunna", 3, ["Orc 1"], { rollMode: "blindroll" });
  expect([blow("Brunna", gm).made, blow("Brunna", ann).hit]).toEqual([true, undefined]);
});

test("an ARS attack with no target is made, with no result", async () => {
  const { gm, place, attack, blow } = await underSystem("ars", { users: ["gm"] });
  await place();
  await attack(gm, "Brunna", 15, []);
  expect([blow("Brunna").made, blow("Brunna").hit]).toEqual([true, undefined]);
});

test.each(["ose", "hyp3e", "dnd5e"])("%s's card of a spell that rolls marks it as cast", async (system) => {
  const { gm, place, itemOf, blow, settled } = await underSystem(system, {
    users: ["gm"],
    version: system === "dnd5e" ? "6.0.6" : "1.0.0",
  });
  await place({ action: "cast", label: "Sleep", time: 4 });
  await settled(itemOf(gm, "Brunna", "Sleep").use());
  expect(blow("Brunna").made).toBe(true);
});

describe("under Dice So Nice", () => {
  const land = (table) => table.settled([table.gm, table.ann].forEach(({ game }) => game.dice3d.land()));

  test.each([
    ["dnd5e", []],
    ["dnd5e", ["quick-rolls"]],
    ["pf2e", []],
    ["ars", []],
  ])("%s with %j shows no result until the die has landed", async (system, guests) => {
    const table = await underSystem(system, { guests: [...guests, "dice-3d"], settings: OPEN });
    await table.place();
    await table.attack(table.ann, "Brunna", 15, ["Orc 1"]);
    expect(table.blow("Brunna").made).toBeUndefined();
    await land(table);
    expect(table.blow("Brunna").hit).toBe(true);
  });

  test("a card with no dice is not waited for", async () => {
    const { ann, place, attack, blow } = await underSystem("ose", { guests: ["dice-3d"] });
    await place();
    await attack(ann, "Brunna", 15, ["Orc 1"]);
    expect(blow("Brunna").hit).toBe(true);
  });

  test("the order shows once our own dice have landed, and their card is posted once", async () => {
    const table = await underSystem("ose", { guests: ["dice-3d"] });
    const { world, ann, send } = table;
    const state = () => [viewOf(ann).phase, ann.game.messages.filter(({ isRoll }) => isRoll).length];
    const answer = send({ type: "next" });
    await world.settle();
    expect(state()).toEqual(["declare", 1]);
    await land(table);
    expect([plain(await answer), ...state()]).toEqual([{ ok: true }, "play", 1]);
  });
});

describe("an adapter that may be out of date", () => {
  const trustOf = (gm) => gm.game.settings.get("blow-by-blow", "adapterTrust");

  test("is told of once for a newer release, and trusted again when it understands an attack", async () => {
    const { world, gm, ann, place, must, attack, blow } = await underSystem("dnd5e", {
      version: "7.0.0",
      settings: OPEN,
    });
    expect([warnings(gm), warnings(ann)]).toEqual([[expect.stringContaining("dnd5e 7.0.0 is newer")], []]);
    await gm.reload();
    await world.settle();
    await place();
    expect([warnings(gm), trustOf(gm)]).toEqual([[], "dnd5e 7.0.0 doubted"]);
    await attack(ann, "Brunna", 15, ["Orc 1"]);
    await must({ type: "next" });
    expect([blow("Brunna").hit, trustOf(gm)]).toEqual([true, "dnd5e 7.0.0 proved"]);
  });

  test("is noticed when a round's attack rolls go by unread, but not for saves or beside one that is read", async () => {
    const { gm, must, token, attack, settled } = await underSystem("ose", { users: ["gm"] });
    const unread = async (name) => {
      const speaker = gm.window.ChatMessage.getSpeaker({ token: token(gm, name).document });
      await settled((await new gm.window.Roll("1d20").evaluate()).toMessage({ speaker }));
    };
    async function round(...steps) {
      await must(declare("Brunna", { target: idFor("Orc 1") }));
      await must({ type: "next", dice: { party: 3, foes: 2 } });
      for (const step of steps) await step();
      await must({ type: "next", through: "round" });
      return warnings(gm).length;
    }
    const [hers, saves] = [() => unread("Brunna"), () => unread("Orc 1")];
    expect(await round(hers, saves, saves)).toBe(0);
    expect(await round(hers, hers, () => attack(gm, "Brunna", 3, ["Orc 1"]))).toBe(0);
    expect([await round(hers, hers), await round(hers, hers)]).toEqual([1, 1]);
    expect([warnings(gm)[0], trustOf(gm)]).toEqual([expect.stringContaining("understood none"), "ose 1.0.0 doubted"]);
  });
});
