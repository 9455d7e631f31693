// A fight under an imitation of a real game system, with its sheets, rolls and cards.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { sheetFor } from "../../tools/practice/page/sheets.ts";
import { api, combatOf, declare, ID, idFor, openTable, plain, viewOf, worldData } from "./seats.ts";

const scriptOf = (name) => readFileSync(new URL(`../host/systems/scripts/${name}.js`, import.meta.url), "utf8");

const CREATURES = [
  { name: "Brunna", owner: "ann", x: 0, y: 0 },
  { name: "Orc 1", actor: "Orc", x: 100, y: 0 },
  { name: "Orc 2", actor: "Orc", x: 100, y: 100 },
];
const KIT = {
  dexterity: 10,
  blows: "1",
  weapons: [{ name: "Axe", missile: false }],
  spells: [{ name: "Sleep", time: "4" }],
};

/** Under OSRIC, being declared. `prepare` may change the world's data, and only the `drawn` users' tabs draw. */
export async function underSystem(
  id,
  { version, guests = [], users = ["gm", "ann"], drawn = [], settings = {}, prepare = () => {}, ...options } = {},
) {
  const data = worldData(CREATURES, { settings: { moveOn: false } });
  for (const actor of data.actors) Object.assign(actor, sheetFor(id, { friendly: actor.name !== "Orc", kit: KIT }));
  Object.assign(data.settings, settings);
  prepare(data);
  const world = await openTable({
    users: ["gm", "ann"],
    data,
    background: users.filter((user) => !drawn.includes(user)),
    system: { id, version, script: scriptOf("common") + scriptOf(id) },
    guests: guests.map((guest) => `test/host/guests/${guest}`),
    ...options,
  });
  const seats = {};
  for (const user of users) seats[user] = await world.connect(user);
  const { gm } = seats;
  const settled = async (work) => {
    const [result] = await Promise.all([work, world.settle()]);
    await world.settle();
    return result;
  };
  const send = (command, client = gm) => api(client).send(command, { combat: combatOf(client) });
  const must = async (command, client) => expect(plain(await settled(send(command, client)))).toEqual({ ok: true });
  const token = (client, name) => client.window.canvas.tokens.get(idFor(name));
  const itemOf = (client, name, item = "Axe") => token(client, name).actor.items.getName(item);
  if (seats.ann) await settled(seats.ann.game.settings.set(ID, "openDeclare", false));
  await must({ type: "timeline", rules: "osric" });
  await must({ type: "start" });
  return {
    ...{ world, ...seats, send, must, token, itemOf, settled },
    /** Brunna strikes first, at Orc 1 unless she has declared otherwise. */
    async place(declaration = { target: idFor("Orc 1") }) {
      await must(declare("Brunna", declaration));
      await must({ type: "next", dice: { party: 3, foes: 2 } });
    },
    async attack(client, name, die, targets, ...args) {
      await settled(client.window.canvas.tokens.setTargets(targets.map(idFor)));
      world.queueDice(die);
      return settled(itemOf(client, name)[id === "ars" ? "runMacro" : "use"](...args));
    },
    select(...names) {
      names.forEach((name, i) => token(gm, name).control({ releaseOthers: i === 0 }));
    },
    /** The last such button in chat. */
    press: (client, selector) => settled([...client.document.querySelectorAll(`.chat-log ${selector}`)].at(-1).click()),
    blow: (name, client = gm) => viewOf(client).page.events.find(({ who }) => who === idFor(name)),
  };
}
