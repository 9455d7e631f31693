import { describe, expect, test } from "vitest";
import { GENERATIONS } from "../host/harness/index.ts";
import { api, combatOf, idFor, now, seatUnseen, viewOf } from "./seats.ts";

const creatures = ["Ada", "Bors", "Orc"].map((name, i) => ({ name, stats: { blows: 2, dexterity: 18 - i } }));
const results = (client) =>
  viewOf(client).page.events.flatMap(({ hit, note = "" }) => (hit === undefined ? [] : `${hit} ${note}`));
const orc = (client) => combatOf(client).combatants.get(idFor("Orc"));
const fate = (client) => [viewOf(client).creatures.at(-1).out, orc(client).isDefeated];
const kill = { type: "out", who: [idFor("Orc")], reason: "Dead" };

describe.each(GENERATIONS)("in generation %i", (generation) => {
  async function begun() {
    const table = await seatUnseen({ generation, creatures, rules: "multiplexor", users: ["gm"] });
    await table.press(table.gm, "startCombat");
    return table;
  }

  test.each([
    { type: "next", hit: false },
    { type: "together", commands: [{ type: "next" }] },
  ])("undoing %o, given after Back, gives back all that it had dropped", async (ruling) => {
    const { gm, must, press } = await begun();
    await must(gm, { type: "next", hit: true, note: "3 hp" });
    await must(gm, { type: "next", hit: true, note: "5 hp" });
    await must(gm, kill);
    const before = viewOf(gm).page;
    await press(gm, "previousTurn", 2);
    await must(gm, ruling);
    const parted = viewOf(gm).page;
    expect(results(gm)).not.toContain("true 5 hp");

    await must(gm, { type: "undo" });
    await must(gm, { type: "redo" });
    expect(viewOf(gm).page).toEqual(parted);
    await must(gm, { type: "undo" });
    await gm.reload();
    await press(gm, "nextTurn", 2);
    expect([viewOf(gm).page, results(gm), fate(gm)]).toEqual([before, ["true 3 hp", "true 5 hp"], ["Dead", true]]);
  });

  test("the dead are marked defeated, and the mark goes back with the fight", async () => {
    const { world, gm, must, press } = await begun();
    const alive = [undefined, false];
    await press(gm, "nextTurn");
    await must(gm, { ...kill, reason: "asleep" });
    expect(fate(gm)).toEqual(["asleep", false]);
    await must(gm, { type: "undo" });
    for (const [command, expected] of [
      [kill, ["Dead", true]],
      [{ type: "undo" }, alive],
      [{ type: "redo" }, ["Dead", true]],
      [{ type: "back" }, alive],
      [{ type: "next" }, ["Dead", true]],
      [{ type: "in", who: kill.who }, alive],
      [{ type: "undo" }, ["Dead", true]],
    ]) {
      await must(gm, command);
      expect([command, fate(gm)]).toEqual([command, expected]);
    }

    const [file, stop] = [await api(gm).exportFight(combatOf(gm)), now(gm)];
    await orc(gm).update({ defeated: false });
    await orc(gm).actor.toggleStatusEffect(gm.window.CONFIG.specialStatusEffects.DEFEATED, { active: false });
    await world.settle();
    expect(fate(gm)).toEqual(alive);
    await api(gm).importFight(file, { combat: combatOf(gm) });
    await world.settle();
    expect([fate(gm), now(gm)]).toEqual([["Dead", true], stop]);
  });

  test("Undo takes back a return from defeat", async () => {
    const { world, gm, must } = await begun();
    await orc(gm).update({ defeated: true });
    await world.settle();
    await must(gm, { type: "in", who: kill.who });
    expect(fate(gm)).toEqual([undefined, false]);
    await must(gm, { type: "undo" });
    expect(fate(gm)).toEqual(["defeated", true]);
  });
});

test("a player may act after Back, unless that would drop a ruling", async () => {
  const owned = creatures.map((creature, i) => (i ? creature : { ...creature, owner: "ann" }));
  const { gm, ann, ask, must, press } = await seatUnseen({ creatures: owned, rules: "multiplexor" });
  await press(gm, "startCombat");
  const hold = { type: "hold", event: viewOf(ann).now[0].id };
  for (const type of ["next", "back"]) await must(gm, { type });
  await must(ann, hold);
  for (const command of [{ type: "undo" }, { type: "next", hit: true }, kill, { type: "back" }])
    await must(gm, command);
  expect((await ask(ann, hold)).refusal.code).toBe("goneBack");
  await press(gm, "nextRound");
  expect([combatOf(gm).round, fate(gm)]).toEqual([2, ["Dead", true]]);
});

test("a sleeper can die, by a ruling or by Foundry's mark", async () => {
  const { world, gm, must, press } = await seatUnseen({ creatures, rules: "multiplexor", users: ["gm"] });
  await press(gm, "startCombat");
  await must(gm, { ...kill, reason: "asleep" });
  await must(gm, kill);
  expect(fate(gm)).toEqual(["Dead", true]);
  await must(gm, { type: "undo" });
  expect(fate(gm)).toEqual(["asleep", false]);
  await orc(gm).update({ defeated: true });
  await world.settle();
  expect(fate(gm)).toEqual(["defeated", true]);
});

test.each(["multiplexor", "segments"])("under %s, one who joins has no part in an earlier round", async (rules) => {
  const { world, gm, must, press } = await seatUnseen({ creatures, rules, users: ["gm"] });
  await press(gm, "startCombat");
  await press(gm, "nextRound");
  await press(gm, "nextTurn");
  const [{ id, parent }] = await gm.game.scenes.active.createEmbeddedDocuments("Token", [{ name: "Wolf" }]);
  await combatOf(gm).createEmbeddedDocuments("Combatant", [{ tokenId: id, sceneId: parent.id }]);
  await world.settle();
  const wolf = () => [viewOf(gm).page.number, viewOf(gm).creatures.some(({ name }) => name === "Wolf")];
  const { page } = viewOf(gm);

  await press(gm, "previousTurn", 2);
  await gm.reload();
  await world.settle();
  expect(wolf()).toEqual([1, false]);
  await press(gm, "nextTurn", 2);
  expect([viewOf(gm).page, wolf()]).toEqual([page, [2, true]]);

  await press(gm, "previousTurn", 2);
  await must(gm, { type: "edit", edit: { [idFor("Ada")]: { stats: { dexterity: 17 } } } });
  await orc(gm).update({ name: "Old orc" });
  await world.settle();
  expect(wolf()).toEqual([1, false]);
  await press(gm, "nextRound");
  expect(wolf()).toEqual([2, true]);
});
