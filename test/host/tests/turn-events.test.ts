import { describe, expect, it } from "vitest";
import { GENERATIONS, idFor } from "../harness/index.ts";
import { fightOf, table, takeCalls, watch } from "./table.ts";

const skipped = (...names) => names.flatMap((name) => [`startTurn ${name}?`, `endTurn ${name}?`]);

describe.each(GENERATIONS)("turn events in Foundry %i", (generation) => {
  it("follows each kind of move of the pointer", async () => {
    const { world, gm, combat } = await table({ generation }, {});
    const after = async (write) => {
      await write;
      await world.settle();
      return takeCalls(gm);
    };
    expect(await after(combat.startCombat())).toEqual(["startRound 1", "startTurn A"]);
    expect(await after(combat.nextTurn())).toEqual(["endTurn A", "startTurn B"]);
    expect(await after(combat.update({ turn: 0 }))).toEqual([]);
    expect(await after(combat.update({ turn: 3 }))).toEqual(["endTurn A", ...skipped("B", "C"), "startTurn D"]);
    expect(await after(combat.update({ turn: 1 }))).toEqual([]);
    expect(await after(combat.update({ round: 2, turn: 1 }))).toEqual([
      "endTurn B",
      ...skipped("C", "D"),
      "endRound 1",
      "startRound 2",
      ...skipped("A"),
      "startTurn B",
    ]);
    expect(await after(combat.setInitiative(idFor("C"), 35))).toEqual(["endTurn B", "startTurn C"]);
    expect(await after(combat.update({ round: 1, turn: 3 }))).toEqual([]);
    expect(await after(combat.update({ turn: null }))).toEqual([]);
    expect(await after(combat.previousRound())).toEqual([]);
    expect([combat.round, combat.turn, combat.started]).toEqual([0, null, false]);
  });

  it.each([true, false])("walks from null: %s", async (walkFromNull) => {
    const { world, gm, combat } = await table({ generation, switches: { walkFromNull } }, { round: 1 });
    await combat.update({ turn: 2 });
    await world.settle();
    expect(takeCalls(gm)).toEqual([...(walkFromNull ? skipped("A", "B") : []), "startTurn C"]);
  });

  it("orders one step's hooks, on the caller and on others", async () => {
    const { world, gm, combat } = await table({ generation });
    const player = await world.connect("player");
    const hooks = [
      "combatTurn",
      "combatRound",
      "preUpdateCombat",
      "updateWorldTime",
      "updateCombat",
      "combatTurnChange",
    ];
    const [onGM, onPlayer] = [watch(gm, ...hooks), watch(player, ...hooks)];
    gm.CONFIG.time.turnTime = 2;
    gm.Hooks.on("updateCombat", () => void onGM.push(`${gm.systemCalls.length} calls at ${gm.game.time.worldTime}`));
    gm.Hooks.on("combatTurnChange", () => void onGM.push(`${gm.systemCalls.length} calls`));
    await combat.nextTurn();
    await world.settle();
    expect(onGM).toEqual([
      "combatTurn",
      "preUpdateCombat",
      "updateWorldTime",
      "updateCombat",
      "0 calls at 2",
      "combatTurnChange",
      "2 calls",
    ]);
    expect(onPlayer).toEqual(["updateWorldTime", "combatTurnChange", "updateCombat"]);
    expect(takeCalls(player)).toEqual([]);
    expect(fightOf(player).previous).toMatchObject({ round: 1, turn: 0, combatantId: idFor("A") });
    expect(fightOf(player).combatant.name).toBe("B");
  });

  it("skips the defeated, fires only combatRound at the list's end, and counts the time", async () => {
    const { gm, combat } = await table({ generation }, { round: 1, turn: 2 });
    Object.assign(gm.CONFIG.time, { roundTime: 6, turnTime: 1 });
    await gm.game.settings.set("core", "combatTrackerConfig", { ...combat.settings, skipDefeated: true });
    await combat.turns[3].actor.toggleStatusEffect("dead");
    const seen = watch(gm, "combatTurn", "combatRound");
    await combat.nextTurn();
    expect([seen, combat.round, combat.turn, gm.game.time.worldTime]).toEqual([["combatRound"], 2, 0, 8]);
    await combat.previousTurn();
    expect([combat.round, combat.turn, gm.game.time.worldTime]).toEqual([1, 2, 0]);
    expect(combat.getTimeDelta(0, null, 1, 0)).toBe(0);
  });

  it.each([true, false])("is silent under turnEvents: false (hook and marker: %s)", async (on) => {
    const switches = { turnChangeHookWithoutEvents: on, markerFollowsWithoutEvents: on };
    const { world, gm, combat } = await table({ generation, switches });
    const seen = watch(gm, "updateCombat", "combatTurnChange", "combatTurn");
    combat._updateTurnMarkers = () => seen.push("marker");
    await combat.update({ turn: 2 }, { turnEvents: false });
    await world.settle();
    expect(takeCalls(gm)).toEqual([]);
    expect(seen).toEqual([...(on ? ["combatTurnChange", "marker"] : []), "updateCombat"]);
  });

  it.each([true, false])("applies combatTurn on a Combatant write (stored: %s)", async (combatTurnPersists) => {
    const { world, combat } = await table({ generation, switches: { combatTurnPersists } });
    await combat.turns[3].update({ initiative: 99 }, { combatTurn: 1 });
    expect(combat.combatant.name).toBe("A");
    expect(world.read(combat.uuid).turn).toBe(combatTurnPersists ? 1 : 0);
  });

  it("runs callbacks on one GM, in each of that GM's tabs, and on nobody with no GM", async () => {
    const { world, gm } = await table({ generation, users: ["assistant", "gm", "player"] });
    const [assistant, player, secondTab] = [
      await world.connect("assistant"),
      await world.connect("player"),
      await world.connect("gm"),
    ];
    const step = async () => {
      await fightOf(player).nextTurn();
      await world.settle();
      return [gm, secondTab, assistant, player].map((client) => takeCalls(client).length);
    };
    expect(await step()).toEqual([2, 2, 0, 0]);
    await gm.disconnect();
    expect(await step()).toEqual([0, 2, 0, 0]);
    await secondTab.disconnect();
    expect(await step()).toEqual([0, 0, 2, 0]);
    await assistant.disconnect();
    expect(await step()).toEqual([0, 0, 0, 0]);
    expect(player.game.users.activeGM).toBeNull();
  });

  it("clears movement and tells regions from its own wrappers only", async () => {
    const { world, gm, combat } = await table({ generation });
    const { token } = combat.turns[1];
    await token.update({ x: 100, _regions: [idFor("fire")] });
    await combat._onStartTurn(combat.turns[1], { round: 1, turn: 1, skipped: false });
    expect([token.movementHistory.length, gm.regionEvents.length]).toEqual([2, 0]);
    await combat.nextTurn();
    await world.settle();
    expect(token.movementHistory).toEqual([]);
    expect(gm.regionEvents).toMatchObject([{ region: "Fire", name: "tokenTurnStart", token: "B" }]);
  });

  it("expires effects in generation 14 only", async () => {
    const { world, combat } = await table({ generation });
    const duration = generation === 14 ? { value: 1, units: "rounds", expiry: "turnStart" } : { rounds: 1 };
    const { actor } = combat.combatant;
    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Bless", duration }]);
    await combat.nextTurn();
    await world.settle();
    expect([effect.duration.remaining, actor.temporaryEffects.length]).toEqual([1, 1]);
    await combat.nextRound();
    await world.settle();
    expect([effect.duration.remaining, actor.temporaryEffects.length]).toEqual([0, generation === 14 ? 0 : 1]);
  });

  it("rolls initiative in one silent write, keeping the turn and hiding hidden rolls", async () => {
    const { world, gm, combat } = await table({ generation });
    await combat.resetAll();
    await combat.combatants.get(idFor("D")).update({ hidden: true });
    world.writes.length = 0;
    world.queueDice(1, 2, 3, 4);
    await combat.rollAll();
    await world.settle();
    expect(combat.turns.map(({ name }) => name).join("")).toBe("DCBA");
    expect(combat.combatant.name).toBe("A");
    expect(world.writes.map(({ type }) => type)).toEqual(["Combatant", "ChatMessage"]);
    expect(gm.game.messages.map(({ whisper }) => whisper.length)).toEqual([0, 0, 0, 1]);
    expect(takeCalls(gm)).toEqual([]);
  });
});

it.each([true, false])("expires an effect on a package's own refresh: %s", async (manualRefreshExpires) => {
  const { gm, combat } = await table({ generation: 14, switches: { manualRefreshExpires } });
  const duration = { value: 1, units: "rounds", expiry: "turnStart" };
  const [effect] = await combat.combatant.actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Bless", duration }]);
  await combat.update({ round: 2 }, { turnEvents: false });
  expect(effect.duration.expired).toBe(false);
  await gm.window.ActiveEffect.registry.refresh("turnStart", { combat });
  expect(effect.duration.expired).toBe(manualRefreshExpires);
});
