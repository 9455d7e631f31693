import { describe, expect, it } from "vitest";
import { GENERATIONS, idFor } from "../harness/index.ts";
import { fightOf, table, watch } from "./table.ts";

describe.each(GENERATIONS)("documents in Foundry %i", (generation) => {
  it("gives each unlinked token an actor of its own, over the world's", async () => {
    const { world, gm, combat } = await table({ generation });
    const player = await world.connect("player");
    const seen = watch(gm, "preUpdateActor", "updateActor");
    const [, b, c, d] = combat.turns.map(({ actor }) => actor);
    await b.update({ "system.hp": 1 });
    expect(seen).toEqual(["preUpdateActor", "updateActor"]);
    await b.items.getName("Club").update({ name: "Mace" });
    await c.items.getName("Club").delete();
    await d.toggleStatusEffect("dead");
    await gm.game.actors.getName("Goblin").update({ system: { hp: 7, ac: 4 } });
    await world.settle();
    const goblins = (client) =>
      fightOf(client)
        .turns.slice(1)
        .map(({ actor, isDefeated }) => [actor.system, actor.items.map(({ name }) => name), isDefeated]);
    const expected = [
      [{ hp: 1, ac: 4 }, ["Mace"], false],
      [{ hp: 7, ac: 4 }, [], false],
      [{ hp: 7, ac: 4 }, ["Club"], true],
    ];
    expect([goblins(gm), goblins(player)]).toEqual([expected, expected]);
    expect(goblins(await player.reload())).toEqual(expected);
    expect(gm.window.fromUuidSync(b.uuid)).toBe(b);
    expect(combat.turns[0].actor).toBe(gm.game.actors.getName("Hero"));
  });

  it("falls back when a combatant has no token or actor, and drops one whose token is deleted", async () => {
    const { world, gm, combat } = await table({ generation });
    const id = idFor("trap");
    const [trap] = await combat.createEmbeddedDocuments("Combatant", [{ _id: id, name: "Trap" }], { keepId: true });
    expect(trap).toMatchObject({ id, name: "Trap", actor: null, token: null, img: "icons/svg/mystery-man.svg" });
    await expect(combat.createEmbeddedDocuments("Combatant", [{ _id: id }], { keepId: true })).rejects.toThrow(
      "already exists",
    );
    await gm.game.actors.getName("Goblin").delete();
    expect(combat.turns[1]).toMatchObject({ name: "B", actor: null, isDefeated: false });
    await combat.turns[2].token.delete();
    await world.settle();
    expect(combat.turns.map(({ name }) => name)).toEqual(["A", "B", "D", "Trap"]);
  });

  it("runs a batch's hooks before the parent sorts again", async () => {
    const { world, gm, combat } = await table({ generation });
    const seen = [];
    gm.Hooks.on("createCombatant", ({ name }) => seen.push(`created ${name} among ${combat.turns.length}`));
    combat._onEnter = async ({ name }) => seen.push(`${name} entered among ${combat.turns.length}`);
    await combat.createEmbeddedDocuments("Combatant", [{ name: "E" }, { name: "F" }]);
    await world.settle();
    expect(seen).toEqual(["created E among 4", "created F among 4", "E entered among 6", "F entered among 6"]);
    expect(world.writes).toHaveLength(1);
  });

  it("rolls sums and pools", async () => {
    const { world, gm } = await table({ generation });
    const { Roll } = gm.window;
    world.queueDice(4, 3, 2, 5, 6);
    const pool = await new Roll("{1d6, 1d6}").evaluate();
    expect([pool.total, pool.terms[0].values, pool.dice.map(({ total }) => total)]).toEqual([7, [4, 3], [4, 3]]);
    expect((await new Roll("2d6[fire] - @dex * (d8 + -4)", { dex: 3 }).evaluate()).total).toBe(1);
    await expect(pool.evaluate()).rejects.toThrow("already been evaluated");
    expect(() => new Roll("1d6 +")).toThrow("cannot read the dice formula");
  });

  it("sends a blind roll to everyone and shows it to the GM, by this generation's names", async () => {
    const { world, gm } = await table({ generation });
    const player = await world.connect("player");
    const modes = [{ rollMode: "blindroll" }, { messageMode: "blind" }];
    const [right, wrong] = generation === 13 ? modes : modes.toReversed();
    const roll = new player.window.Roll("1d6");
    await expect(roll.toMessage({}, wrong)).rejects.toThrow(`Foundry ${generation} takes`);
    await roll.toMessage({}, right);
    await gm.window.ChatMessage.create({ content: "Aside", whisper: [gm.game.user.id] });
    await world.settle();
    const shown = ({ game }) => game.messages.map((message) => [message.visible, message.isContentVisible]);
    expect(shown(player)).toEqual([
      [true, false],
      [false, false],
    ]);
    expect(shown(gm)).toEqual([
      [true, true],
      [true, true],
    ]);
    expect(gm.game.messages.contents[0].rolls[0].total).toBe(roll.total);
  });

  it("throws on what is not modelled, and on what this generation has deprecated", async () => {
    const { gm, combat } = await table({ generation });
    for (const read of [
      () => combat.nope,
      () => gm.game.nope,
      () => gm.CONFIG.Combat.nope,
      () => gm.window.Combat.nope,
    ]) {
      expect(read).toThrow("nope is not modelled");
    }
    expect("nope" in combat).toBe(false);
    if (generation === 14) expect(() => combat.getCombatantByToken).toThrow("deprecated");
    else expect(() => gm.window.ActiveEffect.registry).toThrow("not modelled");
  });
});
