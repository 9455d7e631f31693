import { expect, test } from "vitest";
import { MESSAGES } from "../../tools/practice/page/messages.ts";
import { sheetFor } from "../../tools/practice/page/sheets.ts";
import { withRolls } from "../../tools/practice/table.ts";
import {
  combatWrites,
  declare,
  ID,
  idFor,
  now,
  openTable,
  api,
  combatOf,
  plain,
  viewOf,
  warnings,
  worldData,
} from "./seats.ts";

const at = (column, row = 0) => ({ x: 100 * column, y: 100 * row });
const CREATURES = [
  { name: "Brunna", owner: "ann", ...at(0) },
  { name: "Mage", owner: "bob", ...at(0, 1) },
  { name: "Orc 1", actor: "Orc", ...at(1) },
  { name: "Orc 2", actor: "Orc", ...at(1, 1) },
];
const KIT = {
  dexterity: 10,
  blows: "1",
  weapons: [
    { name: "Axe", missile: false },
    { name: "Bow", missile: true },
  ],
  spells: [{ name: "Sleep", time: "4" }],
};

/** A fight under OSRIC, with sheets, that is being declared. Only the `drawn` users' tabs draw. */
async function declaring(
  system,
  { users = ["gm", "ann"], drawn = [], settings = {}, rules = "osric", ...options } = {},
) {
  const data = worldData(CREATURES, { settings });
  for (const actor of data.actors) Object.assign(actor, sheetFor(system, { friendly: actor.name !== "Orc", kit: KIT }));
  const background = users.filter((user) => !drawn.includes(user));
  const world = await openTable({
    users: [...new Set([...users, "ann", "bob"])],
    data,
    background,
    system: await withRolls({ id: system }),
    ...options,
  });
  const seats = {};
  for (const user of users) seats[user] = await world.connect(user);
  const settled = async (work) => (await Promise.all([work, world.settle()]), world.settle());
  const must = async (command) => {
    const answer = api(seats.gm).send(command, { combat: combatOf(seats.gm) });
    await world.settle();
    expect(plain(await answer)).toEqual({ ok: true });
  };
  const token = (client, name) => client.window.canvas.tokens.get(idFor(name));
  for (const user of users) if (user === "ann") await settled(seats.ann.game.settings.set(ID, "openDeclare", false));
  await must({ type: "timeline", rules });
  await must({ type: "start" });
  return {
    ...{ world, ...seats, must, token, settled },
    place: () => must({ type: "next", dice: { party: 3, foes: 2 } }),
    target: (client, name) => settled(token(client, name).setTarget()),
    roll(client, name, die, item = "Axe") {
      if (die) world.queueDice(die);
      return settled(token(client, name).actor.items.getName(item)[system === "ars" ? "runMacro" : "roll"]());
    },
    wound(name, value) {
      return settled(
        token(seats.gm, name).actor.update({ [`system.${system === "ars" ? "attributes." : ""}hp.value`]: value }),
      );
    },
    blow: (name) => viewOf(seats.gm).page.events.findLast(({ who }) => who === idFor(name)),
    declared: (name) => viewOf(seats.gm).page.declared[idFor(name)],
  };
}

const offers = ({ document }) =>
  [...document.querySelectorAll(".blow-offer-text")].map(({ textContent }) => textContent.trim());
const button = ({ document }, text) =>
  [...document.querySelectorAll(".blow-offer button")].find(({ textContent }) => textContent.startsWith(text));

test("targets, rolls and damage each become one command, with two GMs, and can leave the marker", async () => {
  const table = await declaring("ose", { users: ["gm", "gm2", "ann"], drawn: ["gm2"], settings: { moveOn: false } });
  const { world, gm, gm2, ann, must, token, target, roll, wound, blow, declared, settled } = table;
  await target(ann, "Orc 1");
  for (const name of ["Orc 1", "Orc 2"]) token(gm2, name).control({ releaseOthers: false });
  await target(gm2, "Brunna");
  expect(["Brunna", "Orc 1", "Orc 2"].map((name) => declared(name).target)).toEqual(
    ["Orc 1", "Brunna", "Brunna"].map(idFor),
  );
  expect(offers(gm2)).toEqual(["Orc 1, Orc 2: aimed at Brunna"]);
  await must(declare("Mage", "none"));
  await table.place();

  const writes = combatWrites(world).length;
  await roll(ann, "Brunna", 15);
  await wound("Orc 1", 4);
  expect(combatWrites(world).length - writes).toBe(2);
  expect([now(gm), offers(gm2)]).toEqual(["2 Brunna:blow", ["Brunna hits Orc 1, 6 hp"]]);
  await must({ type: "undo" });
  expect(offers(gm2)).toEqual(["Brunna hits Orc 1"]);

  await must({ type: "next" });
  await roll(gm2, "Orc 2", 3);
  expect(offers(gm2)).toEqual(["Orc 2 misses Brunna"]);
  await wound("Mage", 7);
  expect([offers(gm2), blow("Orc 1").hit]).toEqual([["Mage loses 3 hp"], undefined]);

  await wound("Mage", 0);
  expect(offers(gm2)).toEqual(["Mage is down to 0 hp", "Mage loses 7 hp"]);
  await settled(button(gm2, "Dead").click());
  expect(viewOf(gm).creatures.find(({ name }) => name === "Mage").out).toBe("dead");

  await must({ type: "back" });
  await wound("Orc 1", 3);
  await target(gm2, "Mage");
  expect(offers(gm2)).toEqual([expect.stringContaining("since going back: 1. You have gone back")]);
  await settled(button(gm2, "1 of 2").click());
  expect(offers(gm2)).toEqual([expect.stringContaining("aimed at Mage. You have gone back")]);
  await must({ type: "next" });
  expect(viewOf(gm).creatures.find(({ name }) => name === "Mage").out).toBe("dead");
  const alone = viewOf(gm).page.observations.filter(({ who }) => who[0] === idFor("Orc 1"));
  expect([blow("Brunna").damage, alone.map(({ amount }) => amount)]).toEqual([undefined, [6, 1]]);
});

test("a round is played from sheets alone", async () => {
  const table = await declaring("ars", { generation: 14 });
  const { gm, ann, must, target, roll, wound, blow } = table;
  await must(declare("Mage", { action: "cast", label: "Sleep", time: 4 }));
  await table.place();
  await target(ann, "Orc 2");
  await roll(ann, "Brunna", 15);
  await must({ type: "undo" });
  expect(now(gm)).toBe("2 Mage:begin");
  await must({ type: "redo" });
  await wound("Orc 2", 8);
  expect(blow("Brunna")).toMatchObject({ state: "played", hit: true, damage: 2, target: idFor("Orc 2") });

  await target(gm, "Brunna");
  await roll(gm, "Orc 1", 3);
  expect([now(gm), blow("Orc 1").made, blow("Orc 1").hit]).toEqual(["3 Orc 2:blow", true, false]);
  await target(gm, "Mage");
  await roll(gm, "Orc 2", 18);
  await wound("Mage", 9);
  expect(blow("Mage").lost).toMatchObject({ cause: "spoiled" });
});

test("each way of following can be turned off, and a private roll keeps its result", async () => {
  const settings = { followTargets: false, followRolls: false, followWounds: false, measureDistance: false };
  const { world, gm, ann, must, place, target, roll, wound, blow, declared, settled } = await declaring("ose", {
    settings,
  });
  await must(declare("Brunna", { target: idFor("Orc 1") }));
  expect(declared("Brunna").measured).toBeUndefined();
  await place();
  const writes = combatWrites(world).length;
  await target(gm, "Orc 2");
  await roll(gm, "Brunna", 15);
  await wound("Orc 1", 4);
  expect(combatWrites(world).length).toBe(writes);

  await settled(gm.game.settings.set(ID, "followRolls", true));
  await settled(gm.game.settings.set("core", "rollMode", "blindroll"));
  await roll(gm, "Brunna", 15);
  const hers = viewOf(ann).page.events.find(({ id }) => id === blow("Brunna").id);
  expect([blow("Brunna").hit, hers.made, hers.hit, hers.outcomes[0].hit]).toEqual([true, true, undefined, undefined]);
});

test("distance follows the tokens until the round is placed, and a mover sees feet used", async () => {
  const { gm, ann, must, place, token, target, declared, settled, blow } = await declaring("ose", { drawn: ["ann"] });
  const orc = token(gm, "Orc 1").document;
  await settled(orc.update({ ...at(10), width: 2, height: 2 }));
  await target(ann, "Orc 1");
  await must(declare("Mage", { target: idFor("Orc 1"), distance: 5 }));
  expect(declared("Brunna").measured).toBe(50);
  await settled(gm.game.scenes.active.update({ grid: { distance: 1.5, units: "m" } }));
  await settled(orc.move(at(-9)));
  expect([declared("Brunna").measured, declared("Mage").distance]).toEqual([40, 5]);
  await must({ type: "undo" });
  expect([declared("Brunna").measured, declared("Mage")]).toEqual([40, undefined]);

  await must(declare("Mage", "none"));
  await place();
  expect(blow("Brunna").kind).toBe("move");
  for (const column of [-3, -7]) await settled(token(ann, "Brunna").document.move(at(column)));
  expect(declared("Brunna").measured).toBe(40);
  const tags = ann.window.canvas.interface.getChildByName("tags", true).children;
  expect(tags.map(({ name }) => name)).toContain("35/120 ft");
});

test("a weapon or spell is declared from its sheet, by our button or by a drop on the strip, and nothing is rolled", async () => {
  const { gm, ann, place, token, declared, settled } = await declaring("ars", { drawn: ["ann"] });
  const { actor } = token(ann, "Brunna");
  await settled(actor.sheet.render({ force: true }));
  const control = (item) =>
    ann.document.querySelector(`[data-item-id="${actor.items.getName(item).id}"] .blow-sheet-declare`);
  const drop = (text) => {
    const event = Object.assign(new ann.window.Event("drop"), { dataTransfer: { getData: () => text } });
    return settled(ann.document.getElementById("blow-strip").dispatchEvent(event));
  };
  await settled(control("Bow").click());
  expect(declared("Brunna")).toMatchObject({ action: "missile", weapon: "Bow" });
  expect(["Axe", "Bow"].map((item) => control(item).ariaPressed)).toEqual(["false", "true"]);
  await drop(JSON.stringify({ type: "Item", uuid: actor.items.getName("Sleep").uuid }));
  expect(declared("Brunna")).toMatchObject({ action: "cast", label: "Sleep", time: "4 segment" });
  expect(gm.game.messages.size).toBe(0);

  await drop("any text");
  await drop(JSON.stringify({ type: "Item", uuid: token(ann, "Mage").actor.items.getName("Axe").uuid }));
  expect(warnings(ann)).toEqual([
    expect.stringContaining("Axe is not on the sheet of a creature that you can declare for"),
  ]);
  await place();
  expect(control("Bow")).toBeNull();
});

test("a spell whose sheet gives no time opens the panel, and a sleeper at 0 is offered Dead", async () => {
  const { gm, must, token, wound, declared, settled } = await declaring("ose", { users: ["gm"], drawn: ["gm"] });
  const { actor } = token(gm, "Orc 1");
  // The table of spells would know how long Sleep takes.
  await settled(actor.items.getName("Sleep").update({ name: "Drowse" }));
  await settled(actor.sheet.render({ force: true }));
  await settled(
    gm.document.querySelector(`[data-item-id="${actor.items.getName("Drowse").id}"] button:last-child`).click(),
  );
  expect(declared("Orc 1")).toBeUndefined();
  expect(["spell", "time"].map((name) => gm.document.querySelector(`.blow-panel [name=${name}]`).value)).toEqual([
    "Drowse",
    "",
  ]);

  await must({ type: "out", who: [idFor("Brunna")], reason: "asleep" });
  await wound("Brunna", 0);
  await settled(button(gm, "Dead").click());
  expect(viewOf(gm).creatures.find(({ name }) => name === "Brunna").out).toBe("dead");
});

test.each(["hyp3e", "adnd2e"])("%s's card marks the spell that it names, and no other", async (system) => {
  const { gm, must, place, token, blow, settled } = await declaring(system, { users: ["gm"] });
  const { actor } = token(gm, "Mage");
  await settled(actor.items.getName("Sleep").update({ name: "Otho's Sleep" }));
  await must(declare("Mage", { action: "cast", label: "Otho's Sleep", time: 4 }));
  await place();
  const speaker = gm.window.ChatMessage.getSpeaker({ actor });
  const begin = () => viewOf(gm).page.events.find(({ id }) => id === blow("Mage").begin);
  const made = [];
  for (const name of ["Web", "Otho&#x27;s Sleep"]) {
    await settled(gm.window.ChatMessage.create({ speaker, ...MESSAGES[system].card({ name }) }));
    made.push(begin().made);
  }
  expect(made).toEqual([undefined, true]);
});

test("a sheet of the old application class gets Declare, and wrong damage is put right in the blow's menu", async () => {
  const table = await declaring("ose", { users: ["gm"], drawn: ["gm"] });
  const { gm, must, place, token, wound, blow, declared, settled } = table;
  const { actor } = token(gm, "Brunna");
  const find = (selector) => gm.document.querySelector(selector);
  // The host has no such class. Its `element` is a jQuery list, and each render replaces what is inside.
  const sheet = gm.document.body.appendChild(gm.document.createElement("div"));
  for (const item of ["Bow", "Axe"]) {
    sheet.innerHTML = `<form><li data-item-id="${actor.items.getName(item).id}"><h4 class="item-name"></h4></li></form>`;
    await settled(gm.Hooks.callAll("renderActorSheet", { actor, element: [sheet] }, [sheet.firstChild], {}));
    await settled(sheet.querySelector(".blow-sheet-declare").click());
    expect(declared("Brunna").weapon).toBe(item);
  }

  await must(declare("Brunna", { target: idFor("Orc 1") }));
  await must(declare("Mage", "none"));
  await place();
  await must({ type: "report", event: blow("Brunna").id, hit: true });
  await wound("Orc 1", 4);
  const correct = async (value) => {
    for (const action of find(".blow-menu") ? [] : ["menu", "event"])
      await settled(find(`[data-action=${action}]`).click());
    find(".blow-menu [name=damage]").value = value;
    await settled(find(".blow-menu [data-action=damage]").click());
    return blow("Brunna").damage;
  };
  expect([await correct("lots"), find("#blow-menu-damage-error").textContent]).toEqual([
    6,
    expect.stringContaining("lots"),
  ]);
  expect([await correct(" 3 "), await correct(""), blow("Brunna").hit]).toEqual([3, undefined, true]);
});

test.each([13, 14])(
  "with no grid or with one, size and height count, and the Multiplexor closes the gap (%i)",
  async (generation) => {
    const { gm, must, token, declared, settled } = await declaring("ose", {
      users: ["gm"],
      rules: "multiplexor",
      generation,
    });
    const orc = token(gm, "Orc 1").document;
    const aimed = async (changes) => {
      await settled(orc.update(changes));
      await must(declare("Brunna", { target: idFor("Orc 1") }));
      return declared("Brunna").measured;
    };
    expect(await aimed({ ...at(1, -2), width: 3, height: 3 })).toBe(5);
    expect(await aimed({ ...at(3, -2), elevation: 20 })).toBe(20);
    // Brunna is beside the head of a giant in a pit, and then a flyer is in the next square.
    expect(await aimed({ ...at(1, -2), elevation: -15 })).toBe(5);
    expect(await aimed({ ...at(1, 0), width: 1, height: 1, elevation: 10 })).toBe(10);
    const { ALTERNATING_1, ILLEGAL } = gm.window.CONST.GRID_DIAGONALS;
    await gm.game.settings.set("core", "gridDiagonals", ALTERNATING_1);
    expect(await aimed(at(2, 0))).toBe(15);
    await gm.game.settings.set("core", "gridDiagonals", ILLEGAL);
    expect(await aimed({ ...at(2, 1), width: 3, height: 3 })).toBe(25);
    await settled(gm.game.scenes.active.update({ grid: { type: 0 } }));
    // The centres are 3, 4 and so 5 spaces apart, and the orc reaches 1 further than a small token.
    expect(await aimed({ ...at(2, 3), elevation: 0 })).toBe(20);
    const hers = viewOf(gm).page.events.filter(({ who, round }) => who === idFor("Brunna") && round === 1);
    expect(hers.map(({ kind, time }) => `${kind} ${time}`)).toEqual(["move 1", "move 2", "move 3"]);
  },
);

test("a player sees that an early roll has counted, and is called until a routine's last part is rolled", async () => {
  const { gm, ann, must, roll, settled } = await declaring("ose", { drawn: ["ann"], settings: { moveOn: false } });
  const text = (selector) => ann.document.querySelector(selector).textContent.trim();
  await must(declare("Brunna", { action: "attack", target: idFor("Orc 1") }));
  await must({ type: "next", dice: { party: 1, foes: 5 } });
  await roll(ann, "Brunna", 1);
  expect([text(".blow-strip-you"), text(".blow-row[data-yours] .blow-result")]).toEqual([
    "Your roll counts at segment 5",
    expect.stringMatching(/^(Miss|Rolled)$/),
  ]);

  await settled(combatOf(gm).nextRound());
  await must(declare("Brunna", { action: "attack", routine: "Axe, Axe", target: idFor("Orc 1") }));
  await must({ type: "next", dice: { party: 5, foes: 1 } });
  await roll(ann, "Brunna", 1);
  expect([text(".blow-strip-you"), text(".blow-bar .is-primary")]).toEqual([
    "Your blow!",
    expect.stringMatching(/^Roll/),
  ]);
  await roll(ann, "Brunna", 1);
  expect(text(".blow-strip-you")).toMatch(/^You: (Miss|Rolled)$/);
});
