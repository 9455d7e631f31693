import { expect, test } from "vitest";
import { briefOf } from "../../src/engine/index.ts";
import { played } from "../engine/table.ts";
import { api, combatOf, declare, events, idFor, plain, seat, seatUnseen, viewOf, warnings } from "./seats.ts";
import { openEncounter } from "./system-seats.ts";

const orcs = [1, 2, 3].map((n) => ({ name: `Orc ${n}` }));
const declared = (client, name) => viewOf(client).page.declared[idFor(name)];

/** Uses a client's page as a user would. */
function hands(world, client) {
  const find = (selector) => client.window.document.querySelector(selector);
  const settled = (work) => async (selector, value) => {
    work(find(selector), value);
    await world.settle();
  };
  const type = settled((field, value) => {
    field.value = value;
    field.dispatchEvent(new client.window.Event("input", { bubbles: true }));
  });
  const open = settled(() => client.game.modules.get("blow-by-blow").api.open("declare"));
  return { find, type, click: settled((button) => button.click()), open: () => open("body") };
}

test("what the GM has typed is used, a caster is kept, and surprise opens the panel", async () => {
  const creatures = [{ name: "Ada", owner: "ann", stats: { weapon: "bow", blows: 2 } }, ...orcs];
  const { world, gm, ann, must, press } = await seat({ creatures, rules: "segments" });
  const [his, hers] = [hands(world, gm), hands(world, ann)];
  await must(gm, { type: "surprise", dice: { party: 5, foes: 1 } });
  await press(gm, "startCombat");
  expect(hers.find(".blow-panel").textContent).toContain("free segments of surprise");
  await press(gm, "nextRound");

  await hers.click("[data-action=more]");
  await hers.type(".blow-panel [name=weapon]", "dagger");
  await hers.click("[data-action=ready]");
  await his.click(".blow-group [data-action=openGroup]");
  await his.click(".blow-panel [data-action=more]");
  await his.type(".blow-panel [name=routine]", "claw, bite");
  await must(gm, declare("Orc 1", { action: "cast", label: "Web", time: "2 rounds" }));
  await his.type("[data-die=initiative][data-key=party]", "9");
  await press(gm, "nextTurn");
  expect(viewOf(gm).phase, "a bad die stops the roll").toBe("declare");
  await his.type("[data-die=initiative][data-key=party]", "4");
  await press(gm, "nextTurn");
  expect(events(gm, undefined, "Ada")).toEqual(["4 Ada:blow"]);
  expect([declared(gm, "Orc 1").label, declared(gm, "Orc 2").routine]).toEqual(["Web", ["claw", "bite"]]);

  await hers.open();
  expect(hers.find("[data-action=same]").textContent, "the round in play").toContain("Dagger");
  await press(gm, "nextRound");
  await his.click(".blow-group [data-action=unfold]");
  expect(his.find(`[data-declarer="${idFor("Orc 1")}"]`).textContent).toContain("Casting Web");
});

test("a reminder and a refusal tell namesakes apart", async () => {
  const creatures = [{ name: "Ada", owner: "ann" }, { name: "Bea", owner: "ann" }, orcs[0]];
  const { world, gm, ask, must, press } = await seat({ creatures, rules: "segments" });
  const twins = ["Ada", "Bea"].map((name) => ({ _id: idFor(name), name: "Guard" }));
  await combatOf(gm).updateEmbeddedDocuments("Combatant", twins);
  await press(gm, "startCombat");
  const { id, name } = viewOf(gm).creatures.find((each) => each.id === idFor("Bea"));
  expect(name).toMatch(/^Guard \d$/);

  await must(gm, declare("Ada", "attack"));
  await hands(world, gm).click("[data-action=remind]");
  expect(warnings(gm).at(-1)).toBe(`Reminder sent for ${name}.`);
  await press(gm, "nextTurn");
  await must(gm, { type: "out", who: [id] });
  expect((await ask(gm, { type: "add", who: id })).refusal).toMatchObject({ code: "isOut", data: { name } });
});

test("a new defence does not trigger a used item again", async () => {
  const creatures = [{ name: "Wilbur", owner: "ann", stats: { blows: 4 } }, orcs[0]];
  const { world, gm, ann, must, press } = await seat({ creatures, rules: "multiplexor" });
  const hers = hands(world, ann);
  await must(gm, declare("Wilbur", { action: "trigger", label: "Rune", time: 1 }));
  await press(gm, "startCombat");
  await press(gm, "nextTurn", 3);
  await hers.open();
  await hers.click("[data-action=more]");
  await hers.type(".blow-panel [name=defence]", "Parry");
  await hers.click("[data-action=ready]");
  expect(declared(gm, "Wilbur")).toMatchObject({ action: "attack", defence: "Parry" });
  expect(events(gm, "coming", "Wilbur")).toEqual(["10 Wilbur:blow", "15 Wilbur:blow"]);
});

test("a card declares the sheet's weapon, and later changes to the sheet and the rules count", async () => {
  const weapon = (name, speed) => ({
    name,
    type: "weapon",
    flags: { "blow-by-blow": { stats: { format: 1, action: "attack", speed } } },
  });
  const actors = [{ name: "Ada", items: [weapon("Cleaver", 7), weapon("Fang", 1)] }];
  const { world, gm, send, view } = await openEncounter({ actors, rules: "segments", system: { fake: "plain" } });
  const his = hands(world, gm);
  const fang = gm.game.actors.getName("Ada").items.getName("Fang");
  await send({ type: "start" });
  await his.open();
  await his.click(`[data-action=pick][data-value="${fang.id}"]`);
  await his.click("[data-action=ready]");
  expect(view().page.declared[idFor("Ada")]).toEqual({ action: "attack", weapon: "Fang", item: fang.id, lookUp: true });
  await fang.setFlag("blow-by-blow", "stats.speed", 10);
  await world.settle();
  await send({ type: "next", dice: { foes: 2 } });
  expect(view().page.events.map(({ time, label }) => `${time} ${label}`)).toEqual(["5 Fang"]);

  await send({ type: "timeline", rules: "individual" });
  await send({ type: "next", through: "round" });
  await send({ type: "next", dice: { [idFor("Ada")]: 2 } });
  expect(view().page.events.map(({ time, label }) => `${time} ${label}`)).toEqual(["12 Fang"]);
});

test("a bow that is never declared shoots, and a mixed selection keeps its own weapons", async () => {
  const creatures = [
    { name: "Ada", stats: { weapon: "Long bow" } },
    { name: "Brin", stats: { weapon: "Mace" } },
    { name: "Cole", stats: { weapon: "Sling" } },
    { name: "Dara", stats: { weapon: "Short bow" } },
    orcs[0],
  ];
  const { world, gm, must, press } = await seat({ creatures, rules: "osric", users: ["gm"] });
  const token = (name) => gm.window.canvas.tokens.get(idFor(name));
  await press(gm, "startCombat");
  await must(gm, declare("Cole", { weapon: "Dagger", lookUp: true }));
  for (const name of ["Ada", "Brin", "Cole"]) token(name).control({ releaseOthers: false });
  await world.settle();
  await hands(world, gm).open();
  token("Orc 1").setTarget();
  await world.settle();
  await press(gm, "nextTurn");
  const deeds = (name) =>
    viewOf(gm)
      .page.events.filter(({ who }) => who === idFor(name))
      .map(({ action, label, target }) => `${action} ${label}${target === idFor("Orc 1") ? " at the orc" : ""}`);
  expect(["Ada", "Brin", "Cole", "Dara"].map(deeds)).toEqual([
    ["missile Long bow at the orc", "missile Long bow at the orc"],
    ["attack Mace at the orc"],
    ["attack Dagger at the orc"],
    ["missile Short bow", "missile Short bow"],
  ]);
});

test("a player's open panel turns to the token that they select, so a target is for that creature", async () => {
  const creatures = [{ name: "Ada", owner: "ann" }, { name: "Brin", owner: "ann" }, orcs[0]];
  const { world, gm, ann, press } = await seat({ creatures, rules: "osric" });
  const token = (name) => ann.window.canvas.tokens.get(idFor(name));
  await press(gm, "startCombat");
  token("Brin").control();
  await world.settle();
  token("Orc 1").setTarget();
  await world.settle();
  expect(["Ada", "Brin"].map((name) => declared(gm, name)?.target)).toEqual([undefined, idFor("Orc 1")]);
});

test("an imported file keeps its blows, and bows shoot afterwards unless that would have changed them", async () => {
  const { world, gm } = await seatUnseen({ creatures: [], users: ["gm"] });
  const imported = async (declared) => {
    const combatants = [{ id: "ada", side: "party", weapon: "bow" }];
    const file = { rules: "segments", combatants, rounds: [{ dice: { party: 4 }, declare: declared }] };
    const importing = api(gm).importFight(file, { upTo: "end" });
    await world.settle();
    const exported = await api(gm).exportFight(await importing);
    return [briefOf(played(plain(exported))).length, exported.bowsShoot];
  };
  expect(await imported({})).toEqual([1, undefined]);
  expect(await imported({ ada: "attack" })).toEqual([1, true]);
});

const mob = [
  ...["Ada", "Brin", "Cole", "Dara"].map((name) => ({ name, owner: name === "Ada" ? "ann" : "bob" })),
  ...[1, 2, 3, 4].map((n) => ({ name: `Orc ${n}` })),
];

/** The GM at the first declarations. `target` toggles a token, as Foundry's T and Shift+T do. */
async function withMob(users = ["gm", "ann", "bob"]) {
  const table = await seat({ creatures: mob, rules: "osric", users });
  const { world, gm, press } = table;
  await press(gm, "startCombat");
  const token = (name) => gm.window.canvas.tokens.get(idFor(name));
  const select = async (names, releaseOthers = true) => {
    names.forEach((name, i) => token(name).control({ releaseOthers: releaseOthers && i === 0 }));
    await world.settle();
  };
  const target = async (...names) => {
    for (const [i, name] of names.entries()) {
      token(name).setTarget(!gm.game.user.targets.has(token(name)), { releaseOthers: i === 0 });
      await world.settle();
    }
  };
  return { ...table, select, target, his: hands(world, gm) };
}

test("each squad gets the targets that were picked for it, and its line names the living", async () => {
  const { gm, must, select, target, his } = await withMob();
  await select(["Orc 1", "Orc 2"]);
  await target("Ada", "Brin", "Cole");
  await select(["Orc 3", "Orc 4"]);
  await target("Ada", "Dara");
  expect(declared(gm, "Orc 3").targets).toEqual(["Ada", "Dara"].map(idFor));
  await must(gm, { type: "out", who: [idFor("Ada")], reason: "dead" });
  expect(his.find(".blow-group:nth-child(2) .blow-declarer-detail").textContent).toBe("Attack → Dara");
});

test("a token that is added to the selection joins in what has been chosen", async () => {
  const { gm, select, his } = await withMob();
  await select(["Orc 1", "Orc 2"]);
  await his.click(".blow-panel [value=hold]");
  await select(["Orc 3"], false);
  await his.click("[data-action=ready]");
  expect([1, 2, 3, 4].map((n) => declared(gm, `Orc ${n}`)?.action)).toEqual(["hold", "hold", "hold", undefined]);
});

test("the GM sees the foes first, and one Remind reaches all who are late", async () => {
  const { world, gm, ann, bob, must, his } = await withMob();
  const all = (client, selector) => [...client.document.querySelectorAll(selector)].map((each) => each.textContent);
  expect([gm, ann].map((client) => all(client, ".blow-declaring-side .blow-label"))).toEqual([
    ["Foes", "Party"],
    ["Party"],
  ]);
  for (const client of [ann, bob]) await hands(world, client).click("[data-action=dismiss]");
  await must(gm, declare("Brin", "attack"));
  expect(his.find(".blow-bar-now").textContent.trim()).toBe("Waiting for Ada, Cole, Dara");
  expect(all(gm, "[data-action=remind]")).toHaveLength(1);
  await his.click("[data-action=remind]");
  expect([ann, bob].map((client) => all(client, ".blow-panel-note"))).toEqual(
    ["Ada", "Cole"].map((name) => [`The GM is waiting for ${name} to declare.`]),
  );
});

test.each([
  [700, {}, "declare"],
  [100, {}, "play"],
  [700, { measureDistance: false }, "play"],
])("Begin under the Multiplexor, with the enemy %i pixels off and %j, goes to %s", async (x, settings, phase) => {
  const creatures = [
    { name: "Ada", owner: "ann" },
    { name: "Orc 1", x },
  ];
  const { gm, press } = await seatUnseen({ creatures, rules: "multiplexor", settings });
  await press(gm, "startCombat");
  expect(viewOf(gm).phase).toBe(phase);
  await press(gm, "nextRound");
  expect(viewOf(gm)).toMatchObject({ round: 2, phase: "play" });
});

test("a target from the last round is released, so that it can be picked again, and a new one is kept", async () => {
  const { gm, press, select, target } = await withMob();
  await target("Ada");
  await select(["Orc 1"]);
  expect(gm.game.user.targets.size).toBe(1);
  await press(gm, "nextTurn");
  await target("Brin");
  await press(gm, "nextRound");
  await select(["Orc 2"]);
  await target("Brin");
  expect(declared(gm, "Orc 2").target).toBe(idFor("Brin"));
});
