// Which roll or card each game system shows a wound to have come from.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { idFor, plain } from "./seats.ts";
import { underSystem } from "./system-table.ts";

const PROBE = mkdtempSync(join(tmpdir(), "blow-probe-"));

beforeAll(async () => {
  const lib = { entry: "test/table/probe/main.ts", formats: ["es"], fileName: () => "main.js" };
  await build({
    configFile: false,
    logLevel: "silent",
    publicDir: false,
    build: { lib, outDir: PROBE, minify: false },
  });
  const manifest = { id: "probe", title: "Probe", version: "1.0.0", esmodules: ["main.js"] };
  writeFileSync(join(PROBE, "module.json"), JSON.stringify(manifest));
});
afterAll(() => rmSync(PROBE, { recursive: true }));

/** Brunna has hit Orc 1. */
async function afterAHit(system, options = {}) {
  const table = await underSystem(system, { modules: [".", PROBE], drawn: ["gm", "ann"], ...options });
  const { gm, ann, token, itemOf } = table;
  await table.place();
  const card = await table.attack(ann, "Brunna", 15, options.targets ?? ["Orc 1"]);
  const hp = `system.${/ose|hyp3e/.test(system) ? "" : "attributes."}hp.value`;
  return {
    ...{ ...table, card },
    rolls: (client = gm) => plain(client.window.heard.rolls),
    /** The sources since it was last asked. */
    wounds: () => plain(gm.window.heard.wounds.splice(0)),
    byHand: (name) => table.settled(token(gm, name).actor.update({ [hp]: 1 })),
    hers: { speaker: expect.objectContaining({ actor: idFor("Brunna") }), item: itemOf(gm, "Brunna").id },
  };
}

test.each(["5.3.3", "6.0.6"])("dnd5e %s names the card of its attack, for that change alone", async (version) => {
  const { gm, ann, card, hers, rolls, wounds, byHand, token, itemOf, settled } = await afterAHit("dnd5e", {
    version,
    targets: ["Orc 1", "Orc 2"],
  });
  expect(rolls()).toMatchObject([0, 1].map(() => ({ card: card.id, hit: true, secret: true })));
  expect([new Set(rolls().map(({ id }) => id)).size, rolls(ann)]).toEqual([2, rolls()]);
  const message = gm.game.messages.get((await settled(itemOf(ann, "Brunna").rollDamage(card))).id);
  const { actor } = token(gm, "Orc 1");
  await settled(Promise.all([actor.applyDamage(2, { origin: message }), byHand("Orc 2")]));
  await settled(actor.applyDamage(1, { originatingMessage: message }));
  await settled(actor.applyDamage(1, { midi: { itemCardUuid: card.uuid } }));
  await settled(actor.applyDamage(1, { midi: { sourceActorUuid: token(gm, "Brunna").actor.uuid } }));
  await settled(actor.applyDamage(1));
  gm.Hooks.once("dnd5e.preApplyDamage", () => false);
  await settled(actor.applyDamage(1, { origin: message }));
  await byHand("Orc 1");
  const source = { ...hers, roll: card.id };
  expect(wounds()).toEqual([source, null, source, source, { speaker: hers.speaker }, null, null]);
});

test("Ready Set Roll's card is one attack, a changed roll replaces it, and its button names it", async () => {
  const { gm, ann, card, hers, rolls, wounds, select, press, settled, world } = await afterAHit("dnd5e", {
    guests: ["quick-rolls"],
  });
  world.queueDice(2);
  await settled(card.update({ rolls: [JSON.stringify(await ann.window.fake.roll("1d20"))] }));
  expect(rolls().map(({ card, hit, again }) => [card, hit, again])).toEqual([
    [card.id, true, undefined],
    [card.id, false, true],
  ]);
  select("Orc 1");
  await press(gm, ".usage button");
  expect(wounds()).toEqual([{ ...hers, roll: card.id }]);
});

test("OSE's button names the attack, and its menu the spell's card", async () => {
  const { gm, card, hers, wounds, byHand, select, press, itemOf, settled } = await afterAHit("ose");
  select("Orc 1", "Orc 2");
  await press(gm, ".damage-roll button");
  await byHand("Orc 1");
  const source = { ...hers, roll: card.id };
  expect(wounds()).toEqual([source, source, null]);

  const sleep = itemOf(gm, "Brunna", "Sleep");
  const { id } = await settled(sleep.use());
  select("Orc 2");
  gm.document.querySelector(`[data-message-id="${id}"]`).dispatchEvent(new gm.window.MouseEvent("contextmenu"));
  await settled(gm.document.querySelector("#context-menu").click());
  expect(wounds()).toEqual([{ roll: id, speaker: hers.speaker, item: sleep.id }]);
});

test("hyp3e's damage, rolled by a player and applied by the GM to each token in turn, names the attack", async () => {
  const { gm, ann, card, hers, wounds, byHand, select, press, token, settled } = await afterAHit("hyp3e");
  await press(ann, ".dmg-roll-button button");
  select("Orc 1", "Orc 2");
  await press(gm, ".damage-button button");
  const source = { ...hers, roll: card.id };
  expect(wounds()).toEqual([source, source]);

  // Its armour stops the damage, and then the GM types a figure.
  await settled(token(gm, "Orc 1").actor.update({ "system.soaks": true }));
  select("Orc 1");
  await press(gm, ".damage-button button");
  await byHand("Orc 2");
  gm.document.body.dispatchEvent(new gm.window.KeyboardEvent("keydown", { code: "Digit1" }));
  await byHand("Orc 1");
  expect(wounds()).toEqual([null, null, null]);
});

test("pf2e's damage names its speaker and weapon", async () => {
  const { gm, ann, hers, wounds, select, press, itemOf, settled } = await afterAHit("pf2e");
  await settled(itemOf(ann, "Brunna").rollDamage());
  select("Orc 1");
  await press(gm, ".damage-application button");
  expect(wounds()).toEqual([hers]);
});

test("ARS names who dealt the damage, whether a GM or a player rolled it", async () => {
  const { gm, ann, hers, wounds, byHand, token, settled } = await afterAHit("ars");
  const deal = (client, from, to) =>
    settled(
      client.game.ars.combatManager.sendHealthAdjustChatCard(token(client, from).actor, token(client, to), true, {}, 2),
    );
  await deal(ann, "Brunna", "Orc 1");
  await byHand("Orc 1");
  await deal(gm, "Orc 2", "Brunna");
  await byHand("Brunna");
  expect(wounds()).toEqual([
    { speaker: hers.speaker },
    null,
    { speaker: { token: idFor("Orc 2"), actor: idFor("Orc") } },
    null,
  ]);
});

test("a spell's card says that it is harmless, where its sheet does", async () => {
  const { gm, rolls, itemOf, settled } = await afterAHit("dnd5e");
  const sleep = itemOf(gm, "Brunna", "Sleep");
  for (const parts of [[], [{ number: 1 }]]) {
    await settled(sleep.update({ "system.activities": { a: { type: "save", damage: { parts } } } }));
    await settled(sleep.use());
  }
  expect(rolls().map(({ harmless }) => harmless)).toEqual([undefined, true, undefined]);
});

test("nothing relies on the rolls of a newer release until one has been understood", async () => {
  const { gm, ann, place, attack } = await underSystem("dnd5e", { modules: [".", PROBE], version: "7.0.0" });
  const reports = () => [gm, ann].flatMap(({ window }) => [...window.heard.reports()]);
  await place();
  expect(reports()).toEqual([false, false, false, false]);
  await attack(ann, "Brunna", 15, ["Orc 1"]);
  expect(reports()).toEqual([true, true, true, true]);
});
