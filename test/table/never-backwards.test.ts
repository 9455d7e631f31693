// A fight never goes backwards unless the GM took it there.
import { describe, expect, test } from "vitest";
import {
  api,
  calls,
  combatOf,
  count,
  declare,
  events,
  now,
  seatUnseen,
  stored,
  viewOf,
  warnings,
  withoutModule,
} from "./seats.ts";

const creatures = [
  { name: "Mage", owner: "ann", stats: { dexterity: 18 } },
  { name: "Orc", stats: { blows: 2 } },
];

async function begun(options) {
  const table = await seatUnseen({ creatures, rules: "multiplexor", ...options });
  await table.press(table.gm, "startCombat");
  return table;
}

describe("a stalled tab's write", () => {
  const look = (client) => {
    const { round, turn } = combatOf(client);
    return { ...viewOf(client), revision: 0, pointer: [round, turn], time: client.game.time.worldTime };
  };

  /** The older tab hears nothing while the newer takes over, and goes on for `steps`. */
  async function stalled(steps, generation = 13) {
    const table = await begun({ generation });
    const { world, gm } = table;
    const newer = await world.connect("gm");
    gm.hold();
    void combatOf(newer).nextTurn();
    await world.settle();
    await newer.advance(2000);
    await world.settle();
    for (let i = 1; i < steps; i++) await combatOf(newer).nextTurn();
    await world.settle();
    return { ...table, newer };
  }

  test.each([
    [1, 13],
    [9, 14],
    [140, 13],
  ])("is passed over by every client, after %i steps", async (steps, generation) => {
    const { world, gm, ann, newer, must } = await stalled(steps, generation);
    const [before, told, stepHooks] = [look(ann), calls(gm), count(ann, "blowByBlow.step")];
    const shown = new Set();
    ann.Hooks.on("updateCombat", () => void shown.add(`${viewOf(ann).round} ${now(ann)}`));
    gm.release();
    await world.advance(3000);
    expect([look(ann), shown.size, stepHooks, calls(gm)]).toEqual([before, 1, [], told]);
    expect([look(gm), warnings(newer)]).toEqual([look(newer), [expect.stringContaining("fallen behind")]]);
    await ann.reload();
    expect(look(ann)).toEqual(before);
    await must(gm, { type: "undo" });
  });

  test.each([13, 14])("costs nothing if no tab that saw it stays open, in generation %i", async (generation) => {
    const { world, gm, ann, newer, must } = await stalled(20, generation);
    const before = look(ann);
    await newer.disconnect();
    await ann.disconnect();
    void combatOf(gm).nextRound();
    gm.release("outgoing");
    await world.settle();
    await gm.disconnect();
    expect(stored(world).round).toBeLessThan(before.round - 4);
    await ann.reload();
    expect({ ...viewOf(ann), revision: 0 }).toEqual({ ...before, pointer: undefined, time: undefined });
    await gm.reload();
    await world.advance(200);
    expect(look(ann)).toEqual(before);
    await must(gm, { type: "undo" });
  });

  test("loses neither a write that crosses it, nor its own command, and reaches whoever loads meanwhile", async () => {
    const { world, gm, ann, must } = await begun();
    const newer = await world.connect("gm");
    gm.hold();
    const added = api(gm).send({ type: "add", label: "Fuse", after: "9 rounds" });
    void combatOf(newer).nextRound();
    await world.settle();
    await newer.advance(2000);
    await world.settle();
    await must(newer, { type: "next" });
    newer.hold();
    void combatOf(newer).nextTurn();
    gm.release("outgoing");
    await world.settle();
    await ann.reload();
    newer.release();
    gm.release();
    await world.advance(3000);
    expect((await added).ok).toBe(true);
    expect([stored(world).round, now(ann), events(ann).at(-1)]).toEqual([2, "10 Orc:blow", "10 event:effect"]);
    expect([events(ann).length, ann.game.time.worldTime]).toEqual([4, 30]);
  });
});

describe("when the encounter moves on without the timeline", () => {
  async function withSpellAndFuse() {
    const table = await seatUnseen({ creatures, rules: "segments" });
    const { gm, must, press } = table;
    await must(gm, declare("Mage", { action: "cast", label: "Gate", time: "1 turn" }));
    await press(gm, "startCombat");
    await must(gm, { type: "next", dice: { party: 1, foes: 6 } });
    await must(gm, { type: "add", label: "Fuse", time: 9 });
    return table;
  }
  const pending = (client) =>
    viewOf(client).page.events.flatMap(({ kind, label, round }) => (kind === "effect" ? `${label} ${round}` : []));

  test("the fight follows it to round 5 with the next command, tells the GM, and can be undone", async () => {
    const { world, gm, ann, must, ask } = await withSpellAndFuse();
    const [before, time] = [events(gm), gm.game.time.worldTime];
    let writes;
    await withoutModule(world, async () => {
      await combatOf(gm).update({ round: 5, turn: 0 });
      writes = world.writes.length;
    });
    expect([world.writes.length, events(gm)]).toEqual([writes, before]);
    await must(gm, { type: "next" });
    expect([stored(world).round, viewOf(ann).round, pending(ann)]).toEqual([5, 5, ["Fuse 5", "Gate 11"]]);
    expect([warnings(gm), calls(gm), gm.game.time.worldTime]).toEqual([
      [expect.stringContaining("with your next command"), expect.stringContaining("has now followed it")],
      [],
      time,
    ]);
    expect((await ask(gm, { type: "back" })).refusal.code).toBe("cannotGoBack");
    await must(gm, { type: "undo" });
    expect([stored(world).round, events(gm), gm.game.time.worldTime]).toEqual([1, before, time]);
  });

  test("the GM is told if only the turn has moved, and the marker stays", async () => {
    const { world, gm, must, press } = await begun();
    await press(gm, "nextTurn");
    const before = [viewOf(gm).now, stored(world).turn];
    const told = () => warnings(gm).filter((text) => text.includes("The turn was changed")).length;
    const turn = () => combatOf(gm).update({ turn: 1 - before[1] });
    for (const [moves, work] of [
      [0, async () => {}],
      [1, turn],
    ]) {
      await withoutModule(world, work);
      expect([told(), stored(world).turn]).toEqual([moves, moves ? 1 - before[1] : before[1]]);
      await must(gm, { type: "timeline" });
      await work();
      await must(gm, { type: "timeline", rules: "multiplexor" });
      expect([told(), viewOf(gm).now, stored(world).turn]).toEqual([2 * moves, ...before]);
    }
  });

  test("a spell and a fuse are still pending when it is turned on again, in a later round or an earlier", async () => {
    const { world, gm, must, press } = await withSpellAndFuse();
    for (const [method, round] of [
      ["nextRound", 2],
      ["previousRound", 1],
    ]) {
      await must(gm, { type: "timeline" });
      await press(gm, method);
      await must(gm, { type: "timeline", rules: "segments" });
      expect([stored(world).round, viewOf(gm).round]).toEqual([round, round]);
      if (round === 2) expect(pending(gm)).toEqual(["Fuse 2", "Gate 11"]);
    }
    await must(gm, { type: "undo" });
    expect(pending(gm)).toEqual(["Fuse 2", "Gate 11"]);
  });
});

test("Back after an import says why it goes no further", async () => {
  const { world, gm, press } = await begun();
  await press(gm, "nextTurn", 2);
  const combat = await api(gm).importFight(JSON.stringify(await api(gm).exportFight(combatOf(gm))));
  await combat.previousTurn();
  await world.settle();
  expect(warnings(gm)).toEqual([expect.stringContaining("what came before was imported")]);
});
