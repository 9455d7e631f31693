import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { briefOf, playFightFile, readFightFile } from "../../src/engine/index.ts";
import { GENERATIONS } from "../host/harness/index.ts";
import {
  api,
  calls,
  combatOf,
  combatWrites,
  declare,
  events,
  ID,
  idFor,
  now,
  openTable,
  plain,
  seat,
  seatUnseen,
  stored,
  viewOf,
} from "./seats.ts";

const DUEL = [
  { name: "Brad", owner: "ann", stats: { blows: 6, dexterity: 20 } },
  { name: "Wilbur", stats: { blows: 5, dexterity: 12 } },
];

describe.each(GENERATIONS)("generation %i", (generation) => {
  test("an encounter with no rules does just what it does without the module", async () => {
    const run = async (modules) => {
      const { world, gm, press } = await seat({
        generation,
        modules,
        creatures: DUEL,
        system: { fake: "ignores-skipped" },
      });
      for (const method of [
        "rollAll",
        "startCombat",
        "nextTurn",
        "nextTurn",
        "nextRound",
        "previousTurn",
        "previousRound",
      ]) {
        await press(gm, method);
      }
      const writes = world.writes.filter(({ type }) => type !== "ChatMessage");
      return plain({
        writes,
        calls: gm.systemCalls,
        time: gm.game.time.worldTime,
        tracker: gm.ui.combat.element.outerHTML,
      });
    };
    expect(await run(["."])).toEqual(await run([]));
  });

  test("Foundry's own methods drive it, and its pointer follows on every client", async () => {
    const { world, gm, ann, press } = await seatUnseen({ generation, creatures: DUEL, rules: "multiplexor" });
    const pointer = (client) => {
      const { round, turn, turns, combatant } = combatOf(client);
      return [round, combatant?.name, turns[turn]?.name];
    };
    await combatOf(gm).startCombat();
    expect(now(gm)).toBe("0 Brad:blow");
    const seen = [];
    for (let i = 0; i < 4; i++) {
      await combatOf(gm).nextTurn();
      seen.push(now(gm));
      await world.settle();
      expect(pointer(ann)).toEqual(pointer(gm));
    }
    expect(seen).toEqual(["0 Wilbur:blow", "10/3 Brad:blow", "4 Wilbur:blow", "20/3 Brad:blow"]);
    await press(gm, "previousTurn");
    expect(pointer(ann)).toEqual([1, "Wilbur", "Wilbur"]);
    await press(gm, "nextRound", 2);
    await press(gm, "nextTurn");
    expect([pointer(ann), now(ann)]).toEqual([[3, "Wilbur", "Wilbur"], "0 Wilbur:blow"]);
    await press(gm, "previousRound");
    expect([pointer(ann), now(ann)]).toEqual([[2, "Brad", "Brad"], "0 Brad:blow"]);
    expect(stored(world).combatants.map(({ initiative }) => initiative)).toEqual([null, null]);
    expect(combatWrites(world).every(({ user }) => user === "gm")).toBe(true);
  });

  test("the world's default gives a new encounter its rules, and sides come from disposition", async () => {
    const creatures = [
      { name: "Squire", disposition: 1 },
      { name: "Ox", disposition: 0 },
      { name: "Orc" },
      { name: "Hero", owner: "ann" },
    ];
    const { world, gm } = await seatUnseen({ generation, creatures, settings: { defaultRules: "segments" } });
    const combat = await gm.window.Combat.create({ scene: idFor("scene") });
    await combat.createEmbeddedDocuments(
      "Combatant",
      creatures.map(({ name }) => ({ tokenId: idFor(name), sceneId: idFor("scene") })),
    );
    await world.settle();
    const view = plain(api(gm).view(combat));
    expect(view.page.rules.id).toBe("segments");
    expect(view.creatures.map(({ side }) => side)).toEqual(["party", "neutrals", "foes", "party"]);
    expect(viewOf(gm)).toBeUndefined();
  });

  test("turned off mid-fight it leaves an ordinary encounter, and it can be turned on again", async () => {
    const { gm, must, press } = await seat({ generation, creatures: DUEL, rules: "multiplexor", background: ["ann"] });
    await press(gm, "startCombat");
    await press(gm, "nextTurn", 2);
    await must(gm, { type: "timeline" });
    expect([viewOf(gm), combatOf(gm).combatant.name]).toEqual([undefined, "Brad"]);
    await must(gm, { type: "timeline", rules: "multiplexor" });
    expect(now(gm)).toBe("10/3 Brad:blow");

    await must(gm, { type: "timeline" });
    gm.systemCalls.length = 0;
    await press(gm, "nextTurn", 2);
    expect(calls(gm)).toEqual([
      "endTurn Brad",
      "startTurn Wilbur",
      "endTurn Wilbur",
      "endRound 1",
      "startRound 2",
      "startTurn Brad",
    ]);
    await must(gm, { type: "timeline", rules: "multiplexor" });
    expect([combatOf(gm).round, now(gm), events(gm, undefined, "Brad").length]).toEqual([2, "0 Brad:blow", 6]);
  });

  test("undo and redo go 100 deep across rounds, and survive a reload", async () => {
    const { gm, press } = await seatUnseen({ generation, creatures: DUEL, rules: "multiplexor" });
    await press(gm, "startCombat");
    const past = [];
    const look = () => ({ ...viewOf(gm), revision: 0, time: gm.game.time.worldTime });
    for (let i = 0; i < 170; i++) {
      past.push(look());
      await api(gm).send(i % 7 ? { type: "next" } : declare("Wilbur", { blows: 2 + (i % 3) }), {
        combat: combatOf(gm),
      });
    }
    const end = look();
    await gm.reload();
    expect(look()).toEqual(end);
    for (let i = 1; i <= 100; i++) {
      await api(gm).send({ type: "undo" }, { combat: combatOf(gm) });
      expect(look()).toEqual(past.at(-i));
    }
    await gm.reload();
    for (let i = 0; i < 100; i++) await api(gm).send({ type: "redo" }, { combat: combatOf(gm) });
    expect(look()).toEqual(end);
  }, 240_000);

  test("a write that fails leaves the fight as it was, and the queue goes on", async () => {
    const { world, gm, ann, ask, press } = await seatUnseen({ generation, creatures: DUEL, rules: "multiplexor" });
    await press(gm, "startCombat");
    const before = stored(world);
    world.failNextWrite(({ type }) => type === "Combat", "The disk is full.");
    const failed = await ask(ann, declare("Brad", { action: "move" }));
    expect(failed.message).toBe("That could not be stored, and the fight is as it was: The disk is full.");
    const veto = gm.Hooks.on("preUpdateCombat", () => false);
    expect((await ask(gm, { type: "next" })).refusal.code).toBe("writeStopped");
    gm.Hooks.off("preUpdateCombat", veto);
    expect(stored(world)).toEqual(before);
    await press(gm, "nextTurn");
    expect(now(ann)).toBe("0 Wilbur:blow");
    gm.errors.length = 0;
  });

  const each = (texts, change) => Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, change(text)]));
  test.each([
    ["a newer format", () => ({ format: 99 }), "newerFormat"],
    ["a cut-off base", ({ bases }) => ({ bases: each(bases, (text) => text.slice(0, -9)) }), "damaged"],
    ["an altered step", ({ log }) => ({ log: each(log, (text) => text.replace(":20", ":21")) }), "damaged"],
    ["a head that is no head", () => ({ head: 7 }), "damaged"],
  ])("%s is never overwritten, and the ordinary tracker goes on", async (_name, damage, code) => {
    const { world, gm, ask, press } = await seat({
      generation,
      creatures: DUEL,
      rules: "multiplexor",
      background: ["ann"],
    });
    await press(gm, "startCombat");
    await combatOf(gm).update({ flags: { [ID]: damage(stored(world).flags[ID]) } });
    await world.settle();
    const damaged = stored(world).flags[ID];
    for (const client of [gm, await world.connect("gm")]) {
      expect([...client.notifications].map(({ type }) => type)).toEqual(["error"]);
      await expect(api(client).exportFight(combatOf(client))).rejects.toThrow("has been left as it is");
    }
    expect((await ask(gm, { type: "timeline", rules: "segments" })).refusal.code).toBe(code);
    await expect(
      api(gm).importFight(readFileSync("samples/brad-and-wilbur.json", "utf8"), { combat: combatOf(gm) }),
    ).rejects.toThrow();
    await press(gm, "nextTurn", 2);
    expect([stored(world).round, stored(world).flags[ID]]).toEqual([2, damaged]);
  });

  test("a fight whose rules are not installed is kept whole, and says what is missing", async () => {
    const { world, gm, ask, must, press } = await seat({ generation, creatures: DUEL, users: ["gm"] });
    const rules = {
      id: "in-line",
      name: "In line",
      unit: "count",
      uses: [],
      clock: () => ({ length: 6, seconds: 6, segment: 1 }),
      place: (actors) => actors.map(({ id }, i) => ({ who: id, kind: "blow", time: i + 1, why: {} })),
      rank: () => [0],
    };
    api(gm).registerRules(rules);
    await must(gm, { type: "timeline", rules: "in-line" });
    await press(gm, "startCombat");
    await press(gm, "nextTurn");
    const before = stored(world).flags;
    await gm.reload();
    expect((await ask(gm, { type: "next" })).message).toContain("“in-line”, which are not installed");
    expect(stored(world).flags).toEqual(before);
    api(gm).registerRules(rules);
    expect(now(gm)).toBe("2 Wilbur:blow");
  });

  test("an export replays to the same moments, and goes on in a new world", async () => {
    const world = await openTable({ generation });
    const gm = await world.connect("gm");
    await expect(
      api(gm).importFight('{"rules": "segments", "combatants": [{"id": "a"}], "rounds": [{}]}'),
    ).rejects.toThrow("rounds[0].dice: The die for “party” is missing.");
    expect(world.writes).toEqual([]);

    const combat = await api(gm).importFight(readFileSync("samples/lizard-men.json", "utf8"));
    const view = () => plain(api(gm).view(combat));
    while (view().now[0].kind !== "effect") await combat.nextTurn();
    await combat.nextTurn();
    const sleepers = view().creatures.filter(({ name }) => /[1235]$/.test(name));
    await api(gm).send({ type: "out", who: sleepers.map(({ id }) => id), reason: "asleep" }, { combat });
    while (combat.round === 1) await combat.nextTurn();
    await combat.nextTurn();
    await combat.nextTurn();
    const file = JSON.stringify(await api(gm).exportFight(combat));
    const lines = briefOf(playFightFile(readFightFile(file).file).fight);
    const shape = (line) => line.replace(/\w+:/g, "").split(" ").sort().join();
    expect(lines.slice(0, 9).map(shape)).toEqual(
      readFileSync("samples/lizard-men.txt", "utf8").trim().split("\n").map(shape),
    );

    const elsewhere = await (await openTable({ generation, seed: 9 })).connect("gm");
    const again = await api(elsewhere).importFight(file);
    const named = (each) => {
      const text = JSON.stringify([each.round, each.now, each.page.events, each.page.dice]);
      return each.creatures.reduce((all, { id, name }) => all.replaceAll(id, name), text);
    };
    expect(named(api(elsewhere).view(again))).toBe(named(view()));
    expect([again.round, again.combatant.name]).toEqual([2, combat.combatant.name]);
  });
});
