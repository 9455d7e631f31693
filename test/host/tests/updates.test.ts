import { describe, expect, it } from "vitest";
import { GENERATIONS } from "../harness/index.ts";
import { fightOf, table, watch } from "./table.ts";

const flagged = { round: 1, turn: 0, flags: { world: { map: { a: 1, b: 2 }, list: [1, 2] }, core: { other: true } } };

describe.each(GENERATIONS)("updates in Foundry %i", (generation) => {
  it("merges objects, replaces arrays, expands dotted keys, and sends only the difference", async () => {
    const { world, combat } = await table({ generation }, flagged);
    const player = await world.connect("player");
    const seen = [];
    player.Hooks.on("updateCombat", (_combat, diff, options, userId) => seen.push([diff, options.mine, userId]));
    await combat.update({ turn: 0, "flags.world": { map: { a: 1, "Actor.x": 3 }, list: [9] } }, { mine: 7 });
    await world.settle();
    const diff = { _id: combat.id, flags: { world: { map: { Actor: { x: 3 } }, list: [9] } } };
    expect(seen).toEqual([[diff, 7, "gm00000000000000"]]);
    const merged = { map: { a: 1, b: 2, Actor: { x: 3 } }, list: [9] };
    for (const copy of [combat, fightOf(player), world.read(combat.uuid)]) expect(copy.flags.world).toEqual(merged);
  });

  it("sends nothing for an empty or vetoed update, and resolves undefined", async () => {
    const { world, gm, combat } = await table({ generation }, flagged);
    const seen = watch(gm, "preUpdateCombat", "updateCombat");
    expect(await combat.update({ turn: 0, "flags.world.list": [1, 2] })).toBeUndefined();
    gm.Hooks.once("preUpdateCombat", () => false);
    expect(await combat.update({ turn: 1 })).toBeUndefined();
    expect([seen, world.writes]).toEqual([["preUpdateCombat", "preUpdateCombat"], []]);
    expect(await combat.update({ turn: 0 }, { diff: false })).toBe(combat);
  });

  it("deletes and replaces in this generation's spelling only", async () => {
    const { world, gm, combat } = await table({ generation }, flagged);
    const keys = { flags: { world: { "-=list": null, "==map": { c: 3 } } } };
    if (generation === 13) {
      expect(() => gm.foundry.data.operators).toThrow("foundry.data.operators is not modelled");
      await combat.update(keys);
    } else {
      const { _del, _replace } = gm.window;
      await expect(combat.update(keys)).rejects.toThrow("deprecated in Foundry 14");
      await expect(combat.setFlag("world", "map", _replace({ a: _del }))).rejects.toThrow("inside a replacement");
      await combat.update({ flags: { world: { list: _del, map: _replace({ c: 3 }) } } });
    }
    for (const copy of [combat, world.read(combat.uuid)]) expect(copy.flags.world).toEqual({ map: { c: 3 } });
  });

  it("wipes other packages' flags under recursive: false", async () => {
    const { world, combat } = await table({ generation }, flagged);
    await combat.update({ flags: { world: { only: 1 } } }, { recursive: false });
    for (const copy of [combat, world.read(combat.uuid)]) expect(copy.flags).toEqual({ world: { only: 1 } });
  });

  it("stores flags as JSON, null included, in an active scope", async () => {
    const { combat } = await table({ generation }, flagged);
    await combat.setFlag("world", "odd", { none: null, lost: undefined, set: new Set([1]), far: Infinity });
    expect(combat.getFlag("world", "odd")).toEqual({ none: null, set: {}, far: null });
    await combat.unsetFlag("world", "map.a");
    expect(combat.getFlag("world", "map")).toEqual({ b: 2 });
    expect(combat.getFlag("world", "map")).toBe(combat.flags.world.map);
    expect(() => combat.getFlag("absent", "key")).toThrow('scope "absent" is not valid');
  });

  it("lets the last write win, on every client", async () => {
    const { world, gm, combat } = await table({ generation, users: ["gm", "gm2"] });
    const other = await world.connect("gm2");
    gm.hold("outgoing");
    const late = combat.setFlag("world", "who", "first to ask");
    await fightOf(other).setFlag("world", "who", "first to arrive");
    gm.release();
    await late;
    await world.settle();
    expect([gm, other].map((client) => fightOf(client).getFlag("world", "who"))).toEqual([
      "first to ask",
      "first to ask",
    ]);
  });

  it("refuses values and fields that a document cannot hold", async () => {
    const { world, combat } = await table({ generation });
    await expect(combat.update({ round: 1.5 })).rejects.toThrow("Combat validation failed: round");
    await expect(combat.update({ turn: -1 })).rejects.toThrow("Combat validation failed: turn");
    await expect(combat.update({ tick: 1 })).rejects.toThrow('Combat has no field "tick"');
    await expect(combat.updateEmbeddedDocuments("Combatant", [{ _id: "nobody" }])).rejects.toThrow("does not exist");
    expect(world.writes).toEqual([]);
    const named = await combat.update({ name: "Ambush" }).then(
      () => true,
      () => false,
    );
    expect(named).toBe(generation === 14);
  });

  it("leaves alone the flags that an update does not name", async () => {
    const { combat } = await table({ generation }, flagged);
    let reads = 0;
    for (const { world } of [combat.flags, combat._source.flags]) {
      Object.defineProperty(world, "large", { enumerable: true, get: () => ++reads });
    }
    await combat.update({ turn: 1, "flags.world.list": [3] });
    expect([reads, combat.flags.world.list]).toEqual([0, [3]]);
  });

  it.each([true, false])("spares the tracker under render: false: %s", async (renderFalseSparesTracker) => {
    const { world, gm, combat } = await table({ generation, switches: { renderFalseSparesTracker } });
    const seen = watch(gm, "renderCombatTracker");
    await combat.update({ turn: 1 }, { render: false });
    await world.settle();
    expect(seen).toHaveLength(renderFalseSparesTracker ? 0 : 1);
  });
});
