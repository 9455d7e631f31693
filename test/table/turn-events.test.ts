import { describe, expect, test } from "vitest";
import { FLIPPED_SWITCHES, GENERATIONS } from "../host/harness/index.ts";
import { calls, combatOf, count, declare, events, idFor, now, seat, seatUnseen, stored, viewOf } from "./seats.ts";

const SYSTEMS = ["ignores-skipped", "acts-on-update", "own-tracker", "rerolls"];
const NAMES = ["Fighter", "Orc1", "Orc2", "Orc3", "Witch"];
const CREATURES = [
  { name: "Fighter", owner: "ann", stats: { blows: 3 }, _regions: [idFor("fire")], _movementHistory: [{ x: 1, y: 1 }] },
  ...NAMES.slice(1).map((name) => ({ name, stats: { speed: { Orc1: 1, Orc2: 3, Orc3: 3, Witch: 0 }[name] } })),
];

describe.each(GENERATIONS)("generation %i", (generation) => {
  describe.each([
    ["as they are", {}],
    ["flipped", FLIPPED_SWITCHES],
  ])("the host's switches %s", (_name, switches) => {
    test.each(SYSTEMS)("%s sees one turn for each creature in each round", async (fake) => {
      const { world, gm, ann, must, press } = await seat({
        background: fake === "own-tracker" ? [] : ["gm", "ann"],
        generation,
        switches,
        system: { fake },
        creatures: CREATURES,
        rules: "segments",
      });
      const { actor, token } = combatOf(gm).combatants.get(idFor("Fighter"));
      await press(gm, "startCombat");
      const duration = generation === 14 ? { value: 1, units: "rounds", expiry: "turnStart" } : { rounds: 1 };
      const start = generation === 14 ? { start: { combatant: idFor("Fighter") } } : {};
      const [buff] = await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Bless", duration, ...start }]);
      await must(gm, declare("Witch", { action: "trigger", label: "Fuse", time: 10, move: 3 }));
      await must(gm, { type: "next", dice: { party: 1, foes: 4 } });
      expect(events(gm)).toEqual([
        "1 Fighter:blow",
        "3 Fighter:blow",
        "5 Fighter:blow",
        "5 Orc1:blow",
        "7 Witch:begin",
        "7 Orc2:blow",
        "7 Orc3:blow",
        "7 Witch:effect",
      ]);

      // The last row acts now, and the marker then comes back to the second.
      await must(gm, { type: "next" });
      await must(gm, { type: "act", event: viewOf(gm).page.events[6].id });
      await press(gm, "nextTurn");
      expect(now(gm)).toBe("3 Fighter:blow");
      const turns = () => calls(gm).filter((call) => /Turn |Round /.test(call) && !call.startsWith("next"));
      expect(turns()).toEqual([
        "startRound 1",
        "startTurn Fighter",
        "endTurn Fighter",
        "startTurn Orc3",
        "endTurn Orc3",
      ]);
      expect([buff.active, token.movementHistory.length]).toEqual([true, 0]);
      while (combatOf(gm).round === 1) await press(gm, "nextTurn");
      await press(gm, "previousTurn", 3);
      await press(gm, "nextTurn", 3);
      expect(ann.game.time.worldTime).toBe(60);
      await must(gm, { type: "next", dice: { party: 2, foes: 2 } });
      expect([now(ann), events(ann, undefined, "Witch")]).toEqual([
        "1 Fighter:blow",
        ["2 Witch:blow", "7 Witch:effect"],
      ]);
      expect(buff.active).toBe(generation === 13 || switches.manualRefreshExpires === false);
      while (combatOf(gm).round === 2) await press(gm, "nextTurn");

      const times = (event, name) =>
        gm.systemCalls.filter((call) => call.event === event && call.name === name).map(({ round }) => round);
      for (const name of NAMES) {
        for (const event of ["startTurn", "endTurn", ...(fake === "rerolls" ? [] : ["automation"])]) {
          expect([name, event, ...times(event, name)]).toEqual([name, event, 1, 2]);
        }
      }
      expect([[...times("startRound")], [...times("endRound")], [...ann.systemCalls]]).toEqual([[1, 2, 3], [1, 2], []]);
      expect([...gm.regionEvents].map(({ name, event }) => name ?? event).slice(0, 4)).toEqual([
        "tokenRoundStart",
        "tokenTurnStart",
        "tokenTurnEnd",
        "tokenRoundEnd",
      ]);
      expect(ann.game.time.worldTime).toBe(120);
      expect(stored(world).combatants.map(({ initiative }) => initiative)).toEqual(NAMES.map(() => null));
      expect([now(ann), stored(world).turn, ann.game.messages.filter(({ isRoll }) => isRoll).length]).toEqual([
        "declare",
        null,
        0,
      ]);
    });

    test("the turn hooks tell of each rules turn once, and the token's marker follows every stop", async () => {
      const { gm, ann, press } = await seatUnseen({
        generation,
        switches,
        creatures: CREATURES.slice(0, 2),
        rules: "multiplexor",
      });
      const [changes, turns, rounds] = [
        count(ann, "combatTurnChange"),
        count(gm, "combatTurn"),
        count(gm, "combatRound"),
      ];
      await press(gm, "startCombat");
      await press(gm, "nextTurn");
      expect(changes.flatMap(([, , { combatantId }]) => combatantId ?? [])).toEqual([idFor("Fighter"), idFor("Orc1")]);
      await press(gm, "nextTurn", 3);
      expect([turns.length, rounds.length, combatOf(ann).round]).toEqual([3, 1, 2]);
    });
  });

  test("world time follows the marker in whole seconds, without drift, unless it is turned off", async () => {
    const creatures = [{ name: "Brad", stats: { blows: 6 } }];
    const { gm, ann, press } = await seatUnseen({
      generation,
      creatures,
      rules: "multiplexor",
      system: { fake: "ignores-skipped" },
    });
    await press(gm, "startCombat");
    const times = [];
    for (let i = 0; i < 12; i++) times.push(await press(gm, "nextTurn").then(() => ann.game.time.worldTime));
    expect(times).toEqual([3, 6, 10, 13, 16, 20, 23, 26, 30, 33, 36, 40]);
    await press(gm, "previousRound");
    expect(ann.game.time.worldTime).toBe(20);
    await gm.game.settings.set("blow-by-blow", "worldTime", false);
    await press(gm, "nextRound");
    expect(ann.game.time.worldTime).toBe(20);
  });

  test("whoever never acts has a turn as the round closes, and with the setting off nobody has one", async () => {
    const { gm, must, press } = await seatUnseen({
      generation,
      creatures: CREATURES.slice(0, 3),
      rules: "multiplexor",
    });
    await must(gm, declare("Orc1", { action: "none" }));
    await must(gm, { type: "out", who: [idFor("Orc2")] });
    await press(gm, "startCombat");
    await press(gm, "nextTurn", 3);
    expect([...gm.systemCalls].slice(3, 8).map(({ event, name, skipped }) => [event, name, skipped])).toEqual([
      ["startTurn", "Orc1", false],
      ["endTurn", "Orc1", false],
      ["startTurn", "Orc2", true],
      ["endTurn", "Orc2", true],
      ["endRound", undefined, false],
    ]);
    await gm.game.settings.set("blow-by-blow", "turnEvents", "none");
    gm.systemCalls.length = 0;
    await press(gm, "nextRound", 2);
    expect(calls(gm)).toEqual([]);
  });

  test("a callback that throws, or never returns, does not stop the fight", async () => {
    const { gm, press } = await seatUnseen({ generation, creatures: CREATURES.slice(0, 2), rules: "multiplexor" });
    combatOf(gm)._onStartTurn = async ({ name }) => {
      throw new Error(`${name} bleeds badly`);
    };
    await press(gm, "startCombat");
    await press(gm, "nextTurn", 2);
    expect(calls(gm)).toEqual(["startRound 1", "endTurn Fighter", "endTurn Orc1"]);
    expect(gm.errors.splice(0)).toEqual([
      expect.stringContaining("Fighter bleeds"),
      expect.stringContaining("Orc1 bleeds"),
    ]);
    combatOf(gm)._onEndRound = () => new Promise(() => {});
    await press(gm, "nextRound", 2);
    expect(combatOf(gm).round).toBe(3);
  });

  test("another package's writes to the pointer and to initiative do not move the marker", async () => {
    const { world, gm, ann, press } = await seatUnseen({
      generation,
      creatures: CREATURES.slice(0, 3),
      rules: "multiplexor",
    });
    await press(gm, "startCombat");
    await press(gm, "nextTurn");
    const told = calls(gm);
    await combatOf(ann).update({ turn: 0 });
    await combatOf(gm).update({ round: 4, turn: 2, sort: 1 }, { worldTime: { delta: 18 } });
    await combatOf(gm).setInitiative(idFor("Orc2"), 20);
    await world.settle();
    const { turns, turn, round } = combatOf(ann);
    expect([now(ann), turns[turn].name, round, ann.game.time.worldTime, calls(gm)]).toEqual([
      "0 Orc1:blow",
      "Orc1",
      1,
      0,
      told,
    ]);
  });
});
