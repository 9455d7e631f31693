import { expect, it } from "vitest";
import { adapterFor } from "../../src/systems/index.ts";
import { MESSAGES } from "../../tools/practice/page/messages.ts";

const item = { id: "axe", type: "weapon", uuid: "Actor.a.Item.axe", actor: { id: "a", uuid: "Actor.a" } };
const target = { name: "Orc", uuid: "Scene.s.Token.t", actor: { uuid: "Scene.s.Token.t.Actor.b" } };
const read = (system, message) => adapterFor(system).used({ flavor: "", content: "", rolls: [], ...message });
const attack = (system, hit, aim?, roll = { total: hit ? 11 : 10 }) =>
  read(system, { ...MESSAGES[system].attack({ item, name: "Axe", target: aim, hit }), rolls: [roll] });

it.each([
  ["ose", { item: "axe", target: target.uuid }],
  ["dnd5e", { item: "axe", target: target.actor.uuid }],
  ["pf2e", { item: "axe", target: target.uuid }],
  ["adnd2e", { item: "axe" }],
  ["hyp3e", {}],
])("%s tells a hit from a miss, and other messages from both", (system, known) => {
  expect(attack(system, true, target)).toMatchObject({ attack: true, hit: true, ...known });
  expect(attack(system, false, target)).toMatchObject({ attack: true, hit: false });
  expect(read(system, { content: "Hits AC 4!", flavor: "Save", rolls: [{ total: 20 }] })).toBeUndefined();
});

it.each(["ose", "dnd5e", "pf2e", "hyp3e"])("%s gives no result with no target", (system) => {
  expect(attack(system, true)).toMatchObject({ attack: true, hit: undefined });
});

it.each(["ose", "dnd5e", "pf2e"])("%s names the item on a card, which is no attack", (system) => {
  const use = read(system, MESSAGES[system].card({ item, name: "Axe" }));
  expect([use.item, use.attack]).toEqual(["axe", undefined]);
});

it("dnd5e's critical hits and fumbles outrank the armour class", () => {
  const rolls = [
    { total: 2, isCritical: true },
    { total: 30, isFumble: true },
  ];
  expect(rolls.map((roll) => attack("dnd5e", true, target, roll).hit)).toEqual([true, false]);
});

it.each(["hyp3e", "adnd2e"])("%s names a spell on its card", (system) => {
  const name = "Greater (Otho&#x27;s)";
  expect(read(system, MESSAGES[system].card({ item, name }))).toEqual({ spell: name });
});

it("adnd2e tells of a creature's attack by its markup, and not of a lost spell", () => {
  const claw = { ...item, actor: { type: "creature" } };
  const uses = [true, false].map((hit) => read("adnd2e", MESSAGES.adnd2e.attack({ item: claw, hit })));
  expect(uses).toEqual([true, false].map((hit) => ({ attack: true, hit })));
  const notice = (kind) => ({ content: `<div class="adnd2e chat-card ${kind}"><h3>Otho — Web (Level 2)</h3></div>` });
  expect(["casting-notice", "casting-notice lost"].map((kind) => read("adnd2e", notice(kind)))).toEqual([
    { spell: "Web" },
    undefined,
  ]);
});
