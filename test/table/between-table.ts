// A table that plays one fight after another, with the list of what runs between them.
import { expect } from "vitest";
import { combatOf, drawnCard, idFor, plain, seatUnseen, viewOf } from "./seats.ts";

const creatures = [
  { name: "Mage", owner: "ann" },
  { name: "Thief", owner: "ann" },
  { name: "Orc", actor: "Orcs" },
];
export const give = (name, label, more = {}) => ({ type: "condition", who: [idFor(name)], label, ...more });
export const sleep = (name, lasts?) => give(name, "Asleep", { out: true, ...(lasts && { lasts }) });
export const tokenOf = ({ game }, name) => game.scenes.active.tokens.get(idFor(name));
export const actorOf = (client, name) => tokenOf(client, name).actor;
export const statuses = (client, name) => [...actorOf(client, name).statuses].sort();
export const effects = (client, name) =>
  plain(actorOf(client, name).effects.map((each) => [each.name, each.duration.remaining]));
export const outOf = (client, name, fight?) => viewOf(client, fight).creatures.find(({ id }) => id === idFor(name)).out;
export const labels = (client, fight?) => viewOf(client, fight).conditions.map(({ label }) => label);
export const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
export const listed = ({ document }) => [...document.querySelectorAll("#combat .blow-running li")].map(textOf);
export const told = (client) =>
  plain(client.game.messages.filter(({ visible }) => visible).map((each) => drawnCard(client, each)))
    .filter((content) => content.includes("Time passes"))
    .flatMap((content) => [...content.matchAll(/<span>(.*?)<\/span>/g)].map(([, text]) => text));

/** In OSRIC's first round, at its first blow. */
export async function begun(options = {}, sit = seatUnseen) {
  const table = await sit({ creatures, rules: "osric", users: ["gm"], ...options });
  const { world, gm } = table;
  const settled = async (work) => (await Promise.all([work, world.settle()]), world.settle());
  const to = async (fight, command) =>
    expect(await table.ask(gm, command, { combat: combatOf(gm, fight) })).toEqual({ ok: true });
  const place = (fight = "fight") =>
    to(fight, { type: "next", dice: Object.fromEntries(viewOf(gm, fight).wantsDice.map((side) => [side, 1])) });
  const helpers = {
    settled,
    to,
    place,
    pass: (seconds) => settled(gm.game.time.advance(seconds)),
    end: (fight?) => settled(combatOf(gm, fight).delete()),
    toggle: (client, name, id, active) => settled(actorOf(client, name).toggleStatusEffect(id, { active })),
    click: (text, client = gm) =>
      settled(
        [...client.document.querySelectorAll("#combat .blow-running button")]
          .find((each) => [textOf(each), each.getAttribute("aria-label")].includes(text))
          .click(),
      ),
    async rounds(count, fight = "fight") {
      for (let i = 0; i < count; i++) {
        if (viewOf(gm, fight).phase === "declare") await place(fight);
        await to(fight, { type: "next", through: "round" });
      }
    },
    async another(fight, names, rules = "osric") {
      const scene = idFor("scene");
      const combatants = names.map((name) => ({ _id: idFor(name), tokenId: idFor(name), sceneId: scene }));
      await settled(gm.window.Combat.create({ _id: idFor(fight), scene, active: true, combatants }, { keepId: true }));
      await to(fight, { type: "timeline", rules });
      await to(fight, { type: "start" });
    },
  };
  await to("fight", { type: "start" });
  await place();
  return { ...table, ...helpers };
}
