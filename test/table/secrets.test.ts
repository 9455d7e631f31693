// What a player's client is sent of a secret, and what becomes of a fight when its key does not come.
import { describe, expect, test } from "vitest";
import { api, combatOf, declare, ID, idFor, seat, seatUnseen, stored, viewOf, warnings } from "./seats.ts";

const creatures = [{ name: "Mage", owner: "ann" }, { name: "Thief", owner: "bob" }, { name: "Orc" }];
const [mage, orc] = ["Mage", "Orc"].map(idFor);
const users = ["gm", "gm2", "ann", "bob"];
const secret = (label) => ({ action: "cast", label, time: "10 s", target: idFor("Thief"), secret: true });
const labelOf = (client, who) => viewOf(client).page.declared[who]?.label;
const PACK = `world.${ID}-keys`;

/** Everything that the server sends to this user from now on. */
function overheard(world, user) {
  const heard = [];
  const session = world.server.connect(user, (text) => heard.push(text));
  return () => (session.close(), heard.join("\n"));
}

async function withSecrets(options, open = seatUnseen) {
  const table = await open({ creatures, users, rules: "multiplexor", ...options });
  const { world, gm, ann, must } = table;
  const heard = overheard(world, "bob");
  await must(ann, declare("Mage", { ...secret("Web"), defence: "Duck" }));
  await must(gm, [declare("Orc", secret("Fireball")), { type: "start" }]);
  await must(gm, { type: "add", label: "Pit trap", after: "30 rounds", secret: true });
  await must(gm, { type: "condition", who: [orc], label: "Cursed", lasts: "20 rounds", secret: true });
  return { ...table, heard };
}

describe.each([13, 14])("in generation %i", (generation) => {
  test("another player is sent no word of a secret, nor the key, even after the fight has ended", async () => {
    const { world, gm, gm2, ann, bob, must, heard } = await withSecrets({ generation });
    expect([labelOf(ann, mage), labelOf(gm2, mage), labelOf(gm2, orc), labelOf(ann, orc)]).toEqual([
      "Web",
      "Web",
      "Fireball",
      undefined,
    ]);
    await must(gm, { type: "undo" });
    await must(gm, { type: "redo" });
    const { key } = world.server.packs[0].documents[0].flags[ID];
    await expect(bob.game.packs.get(PACK).getDocuments()).rejects.toThrow("permission");
    await combatOf(gm).delete();
    await world.settle();
    const running = gm.game.settings.get(ID, "running");
    expect(JSON.parse(running)).toHaveLength(2);
    expect(heard()).not.toMatch(new RegExp(`Web|Duck|Fireball|Pit trap|Cursed|${key}`));
    await gm.reload();
    await gm.game.time.advance(3600);
    await world.advance(500);
    expect(warnings(gm).join()).toMatch(/Cursed.*Pit trap/);
  });
});

test("a player reads their own after a reload with no GM, and in a new browser once a GM is there", async () => {
  const { world, gm, gm2, ann } = await withSecrets();
  const other = await world.connect("ann");
  await world.settle();
  await gm.disconnect();
  await gm2.disconnect();
  await ann.reload();
  expect([labelOf(ann, mage), labelOf(other, mage)]).toEqual(["Web", "Web"]);
});

test("a GM's new browser has the key from the compendium, and an old one puts a deleted compendium back", async () => {
  const { world, gm, gm2, must } = await withSecrets();
  const fresh = await world.connect("gm2");
  await world.settle();
  expect(JSON.stringify(await api(fresh).exportFight(combatOf(fresh)))).toMatch(/Fireball.*Pit trap/);
  const [pack] = world.server.packs.splice(0);
  await Promise.all([fresh, gm2].map((each) => each.disconnect()));
  await gm.reload();
  await world.advance(200);
  await must(gm, declare("Orc", secret("Sleep")));
  expect(world.server.packs.map(({ ownership, documents }) => [ownership.PLAYER, documents[0].flags])).toEqual([
    ["NONE", pack.documents[0].flags],
  ]);
});

test("if no key can be made, the secret is stored openly and the GM is told once", async () => {
  const { world, gm, must } = await seatUnseen({ creatures, rules: "multiplexor" });
  gm.foundry.documents.collections.CompendiumCollection.createCompendium = () => Promise.reject(new Error("No room."));
  for (const label of ["Fireball", "Sleep"]) await must(gm, declare("Orc", secret(label)));
  expect(JSON.stringify(stored(world))).toContain("Sleep");
  expect(warnings(gm)).toEqual([expect.stringMatching(/No key could be made.*No room/)]);
});

test("if the key is lost, the fight opens, the GM is asked for the names, and it plays on", async () => {
  const { world, must } = await withSecrets({ users: ["gm", "ann", "bob"], background: ["ann", "bob"] }, seat);
  await world.close();
  world.server.packs.length = 0;
  const gm = await world.connect("gm");
  await world.advance(200);
  const rows = [...gm.document.querySelectorAll(".dialog label")];
  expect(rows.map(({ textContent }) => textContent.trim())).toEqual([
    "Mage's action",
    "Orc's action",
    expect.stringMatching(/^An event in round 3\d/),
    "A condition on Orc",
  ]);
  ["Web", "Fireball", "Pit", "Curse"].forEach((value, i) => (rows[i].querySelector("input").value = value));
  gm.document.querySelector(".dialog [data-action=ok]").click();
  await world.settle();
  await must(gm, { type: "next", through: "round" });
  const { page, conditions } = viewOf(gm);
  expect([page.events.at(-1).label, conditions[0].label]).toEqual(["Pit", "Curse"]);
  expect([...gm.game.messages].map(({ content }) => content).join()).toMatch(/Web.*Fireball/s);
  expect(JSON.stringify(stored(world))).not.toMatch(/Pit|Curse/);
  expect(JSON.stringify(await api(gm).exportFight(combatOf(gm)))).toContain('"rounds"');
});

test("a whisper is sealed, and a GM reads it in a new browser too", async () => {
  const { world, gm, must } = await withSecrets({ users: ["gm", "ann", "bob"], background: ["ann", "bob"] }, seat);
  await must(gm, { type: "add", label: "Gas", time: 1, secret: true });
  await must(gm, { type: "next", through: "round" });
  const fresh = await world.connect("gm");
  await world.settle();
  expect(JSON.stringify([...gm.game.messages].map((each) => each.toObject()))).not.toContain("Gas");
  for (const each of [gm, fresh])
    expect(each.document.querySelector(".chat-message.whisper").textContent).toContain("Gas");
});

test("a server that does not refuse a player gives them the key, which the first run checks", async () => {
  const { bob } = await withSecrets({ switches: { packRefusesPlayers: false } });
  expect(await bob.game.packs.get(PACK).getDocuments()).toHaveLength(1);
  expect(labelOf(bob, orc)).toBeUndefined();
});
