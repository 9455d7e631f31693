import { afterEach, expect } from "vitest";
import { idFor, openWorld } from "../host/harness/index.ts";

export { idFor };

const open = [];
afterEach(async () => {
  for (const world of open.splice(0)) {
    const errors = [...world.errors];
    await world.close();
    expect(errors).toEqual([]);
  }
});

export const plain = (value) => JSON.parse(JSON.stringify(value));
export const ownedBy = (user) => ({ ownership: { [idFor(user)]: 3 } });

/** A world with one encounter. Each of `tokens` is a token's data, with `actor` naming its actor; its combatant's id is `idFor(name)`. */
export async function openEncounter({ actors, tokens, settings = {}, rules, ...options }) {
  const world = await openWorld({
    modules: ["."],
    ...options,
    data: {
      actors: actors.map((actor) => ({ _id: idFor(actor.name), ...actor })),
      settings: Object.fromEntries(
        Object.entries({ welcomed: true, ...settings }).map(([key, value]) => [`blow-by-blow.${key}`, value]),
      ),
    },
  });
  open.push(world);
  const gm = await world.connect("gm");
  const scene = gm.game.scenes.active;
  const placed = await scene.createEmbeddedDocuments(
    "Token",
    (tokens ?? actors.map(({ name }) => ({ name, actorLink: true }))).map(({ actor, ...token }) => ({
      actorId: idFor(actor ?? token.name),
      ...token,
    })),
  );
  const combatants = placed.map(({ id, name, actorId }) => ({
    _id: idFor(name),
    tokenId: id,
    sceneId: scene.id,
    actorId,
  }));
  const combat = await gm.window.Combat.create({ active: true, scene: scene.id, combatants });
  const apiOf = (client) => client.game.modules.get("blow-by-blow").api;
  const send = async (command, client = gm) => {
    const answer = apiOf(client).send(command, { combat: client.game.combats.get(combat.id) });
    await world.settle();
    expect(plain(await answer)).toEqual({ ok: true });
  };
  if (rules) await send({ type: "timeline", rules });
  const view = () => plain(apiOf(gm).view(combat));
  const statsOf = (name) => view().creatures.find(({ id }) => id === idFor(name)).stats;
  return { world, gm, combat, send, view, statsOf, apiOf };
}
