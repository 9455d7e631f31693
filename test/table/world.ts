import { idFor } from "../host/harness/index.ts";

export { idFor };
export const ID = "blow-by-blow";
export const plain = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));
export const api = (client) => client.game.modules.get(ID).api;
export const combatOf = (client, name = "fight") => client.game.combats.get(idFor(name));
export const viewOf = (client, name) => plain(api(client).view(combatOf(client, name)));
/** A write's changes and options in bytes, without the message that carries them, which the host numbers. */
export const sizeOf = ({ entries, options }) => Buffer.byteLength(JSON.stringify([entries, options]));
export const warnings = (client) => [...client.notifications].map(({ text }) => text);

/** Each creature is `{ name, owner, actor, ...token data }`. Its token and combatant have `idFor(name)`. */
export function worldData(creatures, { settings = {}, scene = "scene", fight = "fight", active = true } = {}) {
  const actors = new Map();
  const tokens = creatures.map(({ name, owner, actor = name, stats: _stats, effects, ...token }) => {
    const ownership = owner ? { [idFor(owner)]: 3 } : {};
    actors.set(actor, { _id: idFor(actor), name: actor, ownership, system: { hp: 8 }, ...(effects && { effects }) });
    return { _id: idFor(name), name, actorId: idFor(actor), actorLink: actor === name, ...token };
  });
  const combatants = tokens.map(({ _id, actorId }) => ({ _id, tokenId: _id, sceneId: idFor(scene), actorId }));
  return {
    actors: [...actors.values()],
    scenes: [{ _id: idFor(scene), name: scene, active, tokens, regions: [{ _id: idFor("fire"), name: "Fire" }] }],
    combats: [{ _id: idFor(fight), active, scene: idFor(scene), combatants }],
    settings: Object.fromEntries(
      Object.entries({ welcomed: true, ...settings }).map(([key, value]) => [`${ID}.${key}`, value]),
    ),
  };
}

/** Everybody reloads with the module disabled, and after `work` with it enabled again. */
export async function withoutModule(world, work) {
  const reloadWith = async (modules) => {
    const open = world.clients.filter(({ connected }) => connected);
    await world.close();
    const before = world.server.modules.splice(0, Infinity, ...modules);
    for (const client of open) await client.reload();
    await world.settle();
    return before;
  };
  const modules = await reloadWith([]);
  await work();
  await world.settle();
  await reloadWith(modules);
}

/** A card's markup as this client draws it, which for a GM's whisper is not what is stored. */
export function drawnCard(client, message) {
  const card = client.window.document.createElement("li");
  card.innerHTML = `<div class="message-content">${message.content}</div>`;
  client.Hooks.callAll("renderChatMessageHTML", message, card, {});
  return card.firstChild.innerHTML;
}
