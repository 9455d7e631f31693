// What real game systems do round the Combat, each through the fake system with its habits.
import { describe, expect, test } from "vitest";
import { GENERATIONS } from "../host/harness/index.ts";
import { api, combatOf, declare, idFor, plain, seat, seatUnseen, viewOf } from "./seats.ts";

const PF2E = { id: "pf2e", fake: "acts-on-update" };
const OSE = { id: "ose", fake: "rolls-for-groups" };
const HYP3E = { id: "hyp3e", fake: "needs-actors" };

/** They act in the reverse of the order of Foundry's list. */
const TRIO = ["Ash", "Bat", "Cur"].map((name, i) => ({ name, stats: { dexterity: 8 + i } }));
const alone = (system, more = {}) =>
  seatUnseen({ users: ["gm"], system, creatures: TRIO, rules: "multiplexor", ...more });
const recorded = (client, wanted) =>
  [...client.systemCalls].flatMap(({ event, name, round = "" }) => (event === wanted ? `${name ?? ""}${round}` : []));

describe("pf2e", () => {
  test.each(GENERATIONS)("starts and ends each creature's turn once a round, in generation %i", async (generation) => {
    const { gm, must, press } = await alone(PF2E, { generation });
    await must(gm, declare("Bat", { action: "none" }));
    await press(gm, "startCombat");
    await press(gm, "nextTurn", 2);
    await press(gm, "previousTurn");
    await press(gm, "nextTurn");
    const names = (event) => recorded(gm, event).map((call) => call.slice(0, 3));
    expect(names("automation")).toEqual(["Cur", "Ash", "Bat", "Cur"]);
    expect(recorded(gm, "automationEnd")).toEqual(["Cur1", "Ash1", "Bat1"]);
    // In 13, the turn that Bat was given as round 1 closed does not count as round 2's.
    if (generation === 13) expect(combatOf(gm).combatants.get(idFor("Bat")).flags.pf2e.roundOfLastTurn).toBe(1);
  });

  test("keeps its own way with turns in an encounter without the timeline", async () => {
    const { gm, press } = await alone(PF2E, { rules: undefined });
    await press(gm, "startCombat");
    await press(gm, "nextTurn");
    expect(recorded(gm, "automation")).toEqual(["Ash1", "Bat1"]);
  });

  test("gives players no name that it keeps from them, in the view or in chat", async () => {
    const creatures = [{ name: "Hero", owner: "ann" }, { name: "Boss" }, { name: "Guard", displayName: 50 }];
    const { world, gm, ann, must } = await seatUnseen({ system: PF2E, creatures, rules: "individual" });
    const names = (client) => viewOf(client).creatures.map(({ name }) => name);
    await combatOf(gm).combatants.get(idFor("Boss")).token.update({ name: "Lich" });
    await must(gm, { type: "start" });
    expect(names(ann)).toEqual(["Hero", "Lich", "Guard"]);
    await gm.game.settings.set("pf2e", "metagame_tokenSetsNameVisibility", true);
    await world.settle();
    await must(gm, { type: "next" });
    expect([names(ann), names(gm)]).toEqual([
      ["Hero", "Unknown creature", "Guard"],
      ["Hero", "Lich", "Guard"],
    ]);
    const chat = ann.game.messages.filter(({ visible }) => visible).map(({ content }) => content);
    expect(chat.join()).toContain("Unknown creature");
    expect(JSON.stringify([chat, viewOf(ann)])).not.toContain("Lich");
  });
});

test.each([PF2E, HYP3E])("under $id, a fight with a creature that has no token is refused whole", async (system) => {
  const { world, gm } = await alone(system, { rules: undefined });
  const file = { rules: "multiplexor", combatants: [{ id: "Ash" }, { id: "Ghost" }], rounds: [{}] };
  const refused = expect(api(gm).importFight(file)).rejects.toThrow(/token.*Ghost/);
  await world.settle();
  await refused;
  expect(plain(gm.game.combats.map(({ combatants }) => combatants.size))).toEqual([3]);
});

test("under hyp3e, a fight goes on when a creature's actor is deleted", async () => {
  const { world, gm, press } = await alone(HYP3E);
  await press(gm, "startCombat");
  await gm.game.actors.get(idFor("Bat")).delete();
  await world.settle();
  await press(gm, "nextTurn");
  expect(combatOf(gm).combatant.name).toBe("Bat");
});

test.each([OSE, HYP3E])("under $id, the GM's word stands over 0 hit points", async (system) => {
  const { world, gm, must, press } = await alone(system);
  const bat = combatOf(gm).combatants.get(idFor("Bat"));
  const state = () => [viewOf(gm).creatures[1].out !== undefined, bat.defeated];
  const wound = (value) => bat.actor.update({ "system.hp": { value } }).then(() => world.settle());
  await press(gm, "startCombat");
  await wound(0);
  expect(state()).toEqual([true, false]);
  await must(gm, { type: "in", who: [bat.id] });
  await press(gm, "nextTurn");
  expect(state()).toEqual([false, false]);
  await must(gm, { type: "out", who: [bat.id], reason: "dead" });
  expect(state()).toEqual([true, true]);
  await must(gm, { type: "in", who: [bat.id] });
  expect(state()).toEqual([false, false]);
  await wound(3);
  await wound(0);
  expect(state()).toEqual([true, false]);
  await must(gm, { type: "out", who: [bat.id], reason: "dead" });
  expect(state()).toEqual([true, true]);
});

test("ose rolls for its groups only without the timeline", async () => {
  const { gm, must, press } = await alone(OSE);
  await press(gm, "startCombat");
  await press(gm, "nextRound");
  expect(recorded(gm, "reroll")).toEqual([]);
  await must(gm, { type: "timeline", rules: null });
  await press(gm, "smartRerollInitiative");
  expect(recorded(gm, "reroll")).toEqual(["2"]);
});

test("dnd5e recovers on-initiative uses once, as the fight starts or a creature joins", async () => {
  const { world, gm, must, press } = await alone({ id: "dnd5e", fake: "ignores-skipped" });
  await must(gm, { type: "out", who: [idFor("Cur")], reason: "dead" });
  await press(gm, "startCombat");
  await press(gm, "nextRound");
  await combatOf(gm).createEmbeddedDocuments("Combatant", [{ name: "Latecomer", actorId: idFor("Ash") }]);
  await world.settle();
  expect(recorded(gm, "recover")).toEqual(["Ash", "Bat", "Latecomer"]);
});

test("the turn marker goes with the encounter", async () => {
  const { world, gm, press } = await seat({ users: ["gm"], creatures: TRIO, rules: "multiplexor" });
  const marked = () => gm.document.querySelectorAll(".turn-marker").length;
  await press(gm, "startCombat");
  expect(marked()).toBe(1);
  await combatOf(gm).delete();
  await world.settle();
  expect(marked()).toBe(0);
});

test("in generation 14 a row shows core's icons, and the menu has no initiative entries", async () => {
  const effect = (name, showIcon, value = null) => ({ name, showIcon, img: `icons/${name}.svg`, duration: { value } });
  const { world, gm, press } = await seat({ generation: 14, users: ["gm"], creatures: TRIO, rules: "multiplexor" });
  await press(gm, "startCombat");
  const effects = [effect("always", 2), effect("passive", 1), effect("timed", 1, 60), effect("never", 0, 60)];
  await combatOf(gm).combatant.actor.createEmbeddedDocuments("ActiveEffect", effects);
  await world.settle();
  const all = (selector) => [...gm.document.querySelectorAll(selector)];
  const icons = all(".blow-tracker img").map((img) => /icons\/(\w+)\.svg/.exec(img.src)?.[1]);
  expect(icons.filter(Boolean)).toEqual(["always", "timed"]);

  all(".combat-tracker .combatant")[0].dispatchEvent(new gm.window.MouseEvent("contextmenu", { bubbles: true }));
  const entries = all("#context-menu li").map(({ textContent }) => textContent);
  expect(entries).toContain("Remove Combatant");
  expect(entries.join()).not.toContain("Initiative");
});
