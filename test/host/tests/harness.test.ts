import { expect, it } from "vitest";
import { fightOf, table, testWorld } from "./table.ts";

it("collects each client's errors apart, and a throwing hook stops nothing", async () => {
  const { world, gm, combat } = await table({});
  const player = await world.connect("player");
  player.window.eval(`
    Hooks.on("updateCombat", () => { throw new Error("in a hook"); });
    Hooks.on("updateCombat", async () => { throw new Error("in a promise"); });
    Hooks.on("updateCombat", () => setTimeout(() => { throw new Error("in a timer"); }, 50));`);
  await combat.nextTurn();
  await world.settle();
  expect(player.errors.splice(0)).toEqual(
    ["a hook", "a promise", "a timer"].map((text) => expect.stringContaining(text)),
  );
  expect(gm.errors).toEqual([]);
});

it("fails one write, and logs each with its user and size", async () => {
  const { world, combat } = await table({});
  world.failNextWrite(({ type }) => type === "Combat");
  await combat.turns[0].update({ initiative: 41 });
  await expect(combat.update({ turn: 1 })).rejects.toThrow("could not store");
  await combat.setFlag("world", "long", "x".repeat(1000));
  expect(combat.turn).toBe(0);
  expect(world.writes.map(({ user, bytes, error }) => [user, bytes > 1000, Boolean(error)])).toEqual([
    ["gm", false, false],
    ["gm", false, true],
    ["gm", true, false],
  ]);
});

it("delays messages by the seed, keeping each connection's order", async () => {
  const arrivals = async (seed) => {
    const { world, gm } = await table({ seed, maxDelay: 10, users: ["gm", "gm2"] });
    const clients = [gm, await world.connect("gm2")];
    const writes = [1, 2, 3, 4, 5].flatMap((n) =>
      clients.map((client) => fightOf(client).setFlag("world", client.user, n)),
    );
    await Promise.all(writes);
    return world.writes.map(({ user, entries }) => [user, entries[0].flags.world[user]]);
  };
  const first = await arrivals(1);
  expect(first.filter(([user]) => user === "gm2").map(([, n]) => n)).toEqual([1, 2, 3, 4, 5]);
  expect(await arrivals(1)).toEqual(first);
  expect(await arrivals(2)).not.toEqual(first);
});

it("holds messages until released, and loses held ones with the tab", async () => {
  const { world, gm, combat } = await table({});
  const player = await world.connect("player");
  player.hold();
  await combat.nextTurn();
  await world.settle();
  expect(fightOf(player).turn).toBe(0);
  player.release();
  await world.settle();
  expect(fightOf(player).turn).toBe(1);
  gm.hold();
  void combat.nextTurn();
  await world.settle();
  expect(fightOf(await gm.reload()).turn).toBe(1);
});

it("runs frames when it settles, and long timers only when asked", async () => {
  const world = await testWorld({});
  const { window } = await world.connect("gm");
  const seen = [];
  window.requestAnimationFrame(() => window.requestAnimationFrame(() => seen.push("frame")));
  window.setTimeout(() => window.setTimeout(() => seen.push("timer"), 600_000), 600_000);
  await world.advance(1_199_999);
  expect(seen).toEqual(["frame"]);
  await world.advance(1);
  expect(seen).toEqual(["frame", "timer"]);
});
