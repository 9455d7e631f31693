import { describe, expect, it } from "vitest";
import { GENERATIONS, idFor } from "../harness/index.ts";
import { fightOf, table } from "./table.ts";

const refused = (write) => expect(write).rejects.toThrow("User player lacks permission");

describe.each(GENERATIONS)("a player in Foundry %i", (generation) => {
  const seat = async (switches = {}) => {
    const { world, gm } = await table({ generation, switches });
    const player = await world.connect("player");
    return { world, gm, player, combat: fightOf(player) };
  };

  it("moves round and turn, but loses the whole write if it holds anything else", async () => {
    const { world, player, combat } = await seat();
    await refused(combat.update({ turn: 1, "flags.world.x": 1 }));
    await refused(combat.update({ turn: 1, system: { x: 1 } }));
    await refused(combat.delete());
    expect(world.read(combat.uuid).turn).toBe(0);
    expect(player.notifications.map(({ type }) => type)).toEqual(["error", "error", "error"]);
    await combat.update({ turn: 1 });
    await combat.update({ round: 2, turn: 2 });
    expect(world.read(combat.uuid)).toMatchObject({ round: 2, turn: 2 });
  });

  it("needs the current combatant, and cannot mark defeat, when the switches say so", async () => {
    const { combat } = await seat({ playerNeedsCurrentTurn: true, ownerMaySetDefeated: false });
    await combat.nextTurn();
    await refused(combat.nextTurn());
    await refused(combat.turns[0].update({ defeated: true }));
  });

  it("writes to an owned Combatant only, and a batch fails whole", async () => {
    const { world, combat } = await seat();
    const [mine, theirs] = combat.turns;
    expect([mine.isOwner, mine.isNPC, mine.players.length, theirs.isOwner, theirs.isNPC]).toEqual([
      true,
      false,
      1,
      false,
      true,
    ]);
    await mine.update({ initiative: 50, defeated: true, "flags.world.x": 1, "system.y": 2 });
    await refused(mine.update({ hidden: true }));
    await refused(theirs.delete());
    await refused(
      combat.updateEmbeddedDocuments(
        "Combatant",
        [mine, theirs].map(({ id }) => ({ _id: id, initiative: 1 })),
      ),
    );
    await refused(combat.createEmbeddedDocuments("Combatant", [{ actorId: idFor("goblin") }]));
    await refused(theirs.actor.update({ "system.hp": 0 }));
    expect(world.read(mine.uuid).initiative).toBe(50);
    const [twin] = await combat.createEmbeddedDocuments("Combatant", [{ actorId: idFor("hero") }]);
    expect(await twin.delete()).toBe(twin);
  });

  it("receives a hidden Combatant, marked as not visible", async () => {
    const { world, gm, combat } = await seat();
    await fightOf(gm).turns[1].update({ hidden: true });
    await world.settle();
    expect(combat.turns[1]).toMatchObject({ name: "B", visible: false, token: { hidden: false } });
    expect(fightOf(gm).turns[1].visible).toBe(true);
  });

  it("writes user and client settings but not the world's", async () => {
    const { world, gm, player } = await seat();
    const scopes = ["world", "user", "client"];
    const changes = [];
    const register = ({ game, user }) => {
      for (const scope of scopes) {
        const onChange = (value) => changes.push(`${user} ${scope} ${value}`);
        game.settings.register("world", scope, { scope, type: Number, default: 0, onChange });
      }
    };
    const values = ({ game }) => scopes.map((scope) => game.settings.get("world", scope));
    [gm, player].forEach(register);
    await refused(player.game.settings.set("world", "world", 1));
    await refused(player.game.time.advance(5));
    await player.game.settings.set("world", "user", "2");
    await player.game.settings.set("world", "client", 3);
    await gm.game.settings.set("world", "world", 4);
    await world.settle();
    expect(changes).toEqual(["player user 2", "player client 3", "gm world 4", "player world 4"]);
    register(await player.reload());
    expect([values(gm), values(player)]).toEqual([
      [4, 0, 0],
      [4, 2, 3],
    ]);
    expect(() => gm.game.settings.get("world", "other")).toThrow("not a registered game setting");
  });
});
