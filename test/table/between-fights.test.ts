import { describe, expect, test } from "vitest";
import { GENERATIONS } from "../host/harness/index.ts";
import {
  actorOf,
  begun,
  effects,
  give,
  labels,
  listed,
  outOf,
  sleep,
  statuses,
  textOf,
  tokenOf,
  told,
} from "./between-table.ts";
import { api, combatOf, ID, idFor, plain, seat, stored, viewOf, warnings } from "./seats.ts";

describe.each(GENERATIONS)("in generation %i", (generation) => {
  test("Bless runs on by the world's clock, and the next fight takes up what is left", async () => {
    const { gm, must, rounds, end, pass, another, to } = await begun({ generation });
    await must(gm, give("Mage", "Blessed", { lasts: "6 turns" }));
    await must(gm, sleep("Orc", "5 rounds"));
    expect(effects(gm, "Mage")).toEqual([["Blessed", 3600]]);
    await rounds(1);
    await end();
    await pass(600);
    expect([effects(gm, "Mage"), statuses(gm, "Mage")]).toEqual([[["Blessed", 2940]], ["bless"]]);
    expect([effects(gm, "Orc"), told(gm)]).toEqual([[], ["Asleep ends: Orc"]]);

    await another("second", ["Mage", "Orc"]);
    expect(viewOf(gm, "second").conditions).toMatchObject([{ label: "Blessed", until: { round: 50, time: "1" } }]);
    await to("second", { type: "undo" });
    await to("second", { type: "start" });
    await rounds(2, "second");
    await end("second");
    await another("third", ["Mage"], "multiplexor");
    expect(viewOf(gm, "third").conditions).toMatchObject([{ label: "Blessed", until: { round: 142, time: "0" } }]);
    await to("third", { type: "end", who: [idFor("Mage")], label: "Blessed" });
    await end("third");
    await another("fourth", ["Mage"]);
    expect([labels(gm, "fourth"), effects(gm, "Mage"), told(gm).length]).toEqual([[], [], 1]);
  });

  test("only our own effect is taken off, and the loss of another's ends nothing", async () => {
    const { gm, must, rounds, settled } = await begun({ generation });
    const potion = () =>
      settled(actorOf(gm, "Mage").createEmbeddedDocuments("ActiveEffect", [{ name: "Potion", statuses: ["bless"] }]));
    await potion();
    await must(gm, give("Mage", "Blessed", { lasts: "1 round" }));
    await settled(actorOf(gm, "Mage").effects.getName("Potion").delete());
    expect([labels(gm), statuses(gm, "Mage")]).toEqual([["Blessed"], ["bless"]]);
    await potion();
    await must(gm, { type: "extend", who: [idFor("Mage")], label: "Blessed", by: "1 round" });
    expect(effects(gm, "Mage")[0]).toEqual(["Blessed", 120]);
    await rounds(3);
    expect([labels(gm), effects(gm, "Mage")]).toEqual([[], [["Potion", null]]]);
  });
});

describe("between fights", () => {
  test("the tracker lists what runs, moves the clock, and asks once about what was passed", async () => {
    const { gm, ann, must, end, click, another } = await begun(
      { users: ["gm", "ann"], system: { id: "ose", fake: "plain" } },
      seat,
    );
    await actorOf(gm, "Thief").update({ "system.hp": { value: 8, max: 8 } });
    const poison = { lasts: "20 rounds", secret: true, then: { label: "Held", out: true, lasts: "3 turns" } };
    await must(gm, give("Mage", "Spider venom", poison));
    await must(gm, give("Thief", "Bleeding", { lasts: "3 rounds", every: "1 round", amount: -1 }));
    await must(gm, { type: "add", label: "The roof falls", after: "3 rounds", secret: true });
    await end();
    expect(listed(gm)).toEqual(["Bleeding Thief 3 min", "The roof falls 3 min", "Spider venom Mage 20 min"]);
    expect([listed(ann), effects(ann, "Mage")]).toEqual([[], []]);

    await click("+10 min");
    expect(told(gm)).toEqual(["Bleeding ends: Thief", "The roof falls is due"]);
    expect(listed(gm)).toEqual(["Thief · Bleeding: 3 × −1 hp ApplySkip", "Spider venom Mage 10 min"]);
    const apply = gm.document.querySelector(".blow-running [value=apply]");
    apply.click();
    await click("Apply");
    expect(actorOf(gm, "Thief").system.hp.value).toBe(5);

    await click("To the next");
    await gm.reload();
    await click("Held");
    expect([listed(gm), statuses(ann, "Mage"), told(ann)]).toEqual([["Held Mage 30 min"], ["paralysis"], []]);
    await another("second", ["Mage", "Orc"]);
    expect([outOf(gm, "Mage", "second"), listed(gm)]).toEqual(["Held", []]);
  });

  test("an event and an ongoing effect keep their time in the next fight", async () => {
    const { gm, must, end, pass, another } = await begun();
    await must(gm, { type: "add", label: "Fuse", after: "3 rounds" });
    await must(gm, give("Mage", "Fever", { every: "4 rounds", amount: -1 }));
    await end();
    await pass(60);
    await another("second", ["Mage"]);
    const seen = [];
    for (let view; (view = viewOf(gm, "second")).page.number < 5;) {
      seen.push(...view.now.flatMap(({ label, kind }) => (kind === "blow" ? [] : `${view.page.number} ${label}`)));
      await api(gm).send({ type: "next" }, { combat: combatOf(gm, "second") });
    }
    expect(seen).toEqual(["3 Fuse", "4 Fever"]);
  });

  test("one who is still down starts the next fight out, but not one who fled or has been healed", async () => {
    const { gm, must, end, another, settled } = await begun({ system: { id: "ose", fake: "plain" } });
    const setPoints = (name, value) => settled(actorOf(gm, name).update({ "system.hp": { value, max: 8 } }));
    for (const name of ["Mage", "Thief"]) await setPoints(name, -2);
    await must(gm, { type: "out", who: [idFor("Mage"), idFor("Thief")], reason: "down" });
    await must(gm, { type: "out", who: [idFor("Orc")], reason: "fled" });
    await end();
    await setPoints("Mage", 3);
    expect(effects(gm, "Mage")).toEqual([]);
    await another("second", ["Mage", "Thief", "Orc"]);
    expect(["Mage", "Thief", "Orc"].map((name) => outOf(gm, name, "second"))).toEqual([undefined, "down", undefined]);
  });

  test("a sleeper that leaves the encounter wakes on time, whether or not it is put back", async () => {
    const { gm, must, rounds, settled } = await begun();
    for (const name of ["Mage", "Orc"]) await must(gm, sleep(name, "2 rounds"));
    await settled(combatOf(gm).deleteEmbeddedDocuments("Combatant", [idFor("Mage"), idFor("Orc")]));
    await rounds(1);
    await settled(
      combatOf(gm).createEmbeddedDocuments("Combatant", [{ tokenId: idFor("Orc"), sceneId: idFor("scene") }]),
    );
    expect([effects(gm, "Mage"), effects(gm, "Orc"), labels(gm)]).toEqual([
      [["Asleep", 60]],
      [["Asleep", 60]],
      ["Asleep"],
    ]);
    await rounds(2);
    expect([effects(gm, "Mage"), effects(gm, "Orc"), told(gm)]).toEqual([[], [], ["Asleep ends: Mage"]]);
  });

  test("a sleeping token that is deleted leaves nothing on the actor that it was made from", async () => {
    const { gm, must, settled, end } = await begun();
    await must(gm, sleep("Orc", "2 rounds"));
    await settled(tokenOf(gm, "Orc").delete());
    await end();
    expect([gm.game.actors.get(idFor("Orcs")).effects.size, gm.game.settings.get(ID, "running")]).toEqual([0, "[]"]);
  });

  test("a sleeper that is killed loses its icon, and no more is heard of its sleep", async () => {
    const { gm, must, toggle, end, pass } = await begun();
    for (const name of ["Mage", "Orc"]) await must(gm, sleep(name, "5 rounds"));
    await toggle(gm, "Mage", "dead", true);
    await must(gm, { type: "out", who: [idFor("Orc")], reason: "dead" });
    expect([statuses(gm, "Mage"), statuses(gm, "Orc")]).toEqual([["dead"], ["dead"]]);
    await end();
    await pass(600);
    expect(told(gm)).toEqual([]);
  });

  test("no effect gives away a length that the GM rolled, in this fight or the next", async () => {
    const { gm, must, end, another } = await begun();
    await must(gm, give("Mage", "Held", { out: true, lasts: "7 turns", rolled: true }));
    const seen = [effects(gm, "Mage")];
    await end();
    seen.push(effects(gm, "Mage"));
    await another("second", ["Mage", "Orc"]);
    expect([...seen, effects(gm, "Mage")]).toEqual(Array(3).fill([["Held", null]]));
    expect(viewOf(gm, "second").conditions[0].until.round).toBe(71);
  });

  test.each(["individual", "count-down", "count-up", "phases"])("under %s the time left stays whole", async (rules) => {
    const { gm, must, end, another, to } = await begun();
    await must(gm, give("Mage", "Blessed", { lasts: "5 rounds" }));
    await end();
    await another("second", ["Mage", "Orc"], rules);
    await to("second", { type: "next" });
    await end("second");
    const [[, left]] = effects(gm, "Mage");
    expect(gm.game.time.worldTime + left).toBe(300);
  });

  test("taking our effect off between fights ends the condition", async () => {
    const { gm, must, end, toggle, another } = await begun();
    await must(gm, sleep("Orc", "2 turns"));
    await end();
    await toggle(gm, "Orc", "sleep", false);
    await another("second", ["Orc"]);
    expect([labels(gm, "second"), statuses(gm, "Orc")]).toEqual([[], []]);
  });
});

describe("one world has one clock", () => {
  test.each([
    ["turn about", 1, false],
    ["one after the other", 3, false],
    ["the first ending before the second goes on", 3, true],
  ])("two fights of three rounds take three minutes, played %s", async (_how, atOnce, ends) => {
    const { gm, rounds, another, end, to } = await begun();
    await another("second", ["Orc"]);
    await to("second", give("Orc", "Blessed", { lasts: "10 rounds" }));
    for (let played = 0; played < 3; played += atOnce) {
      await rounds(atOnce);
      if (ends) await end();
      await rounds(atOnce, "second");
    }
    expect([gm.game.time.worldTime, viewOf(gm, "second").conditions[0].until.round]).toEqual([180, 11]);
    await rounds(1, "second");
    expect(gm.game.time.worldTime).toBe(240);
    await to("second", { type: "backRound" });
    await to("second", { type: "backRound" });
    expect(gm.game.time.worldTime).toBe(180);
  });

  test("a calendar that moves on in the middle of a fight shortens what is running in it", async () => {
    const { gm, must, pass, rounds } = await begun({}, seat);
    await must(gm, give("Mage", "Blessed", { lasts: "6 turns" }));
    await must(gm, sleep("Orc", "5 rounds"));
    await must(gm, give("Thief", "Burning", { lasts: "2 rounds", every: "1 round", amount: "-1d6" }));
    await pass(600);
    await rounds(1);
    expect(viewOf(gm).conditions).toMatchObject([{ label: "Blessed", until: { round: 51 } }]);
    expect([effects(gm, "Mage"), effects(gm, "Orc")]).toEqual([[["Blessed", 2940]], []]);
    expect([gm.game.time.worldTime, listed(gm)]).toEqual([660, ["Thief · Burning: 2 × −1d6 hp ApplySkip"]]);
  });
});

describe("statuses that others put on", () => {
  test("the GM is told of one that stays after Back in", async () => {
    const { gm, must, toggle } = await begun();
    await toggle(gm, "Orc", "sleep", true);
    expect([outOf(gm, "Orc"), actorOf(gm, "Orc").effects.size]).toEqual(["Asleep", 1]);
    await must(gm, { type: "in", who: [idFor("Orc")] });
    await toggle(gm, "Orc", "prone", true);
    expect([outOf(gm, "Orc"), warnings(gm)]).toEqual([
      undefined,
      [expect.stringMatching(/Orc is back in.*still on the token/)],
    ]);
  });

  test("one who is immune fights on, whatever else it gets", async () => {
    const { gm, toggle } = await begun();
    const { prototype } = gm.window.CONFIG.Actor.documentClass;
    const { prepareEmbeddedDocuments } = prototype;
    prototype.prepareEmbeddedDocuments = function () {
      prepareEmbeddedDocuments.call(this);
      this.statuses.delete("paralysis");
    };
    await toggle(gm, "Mage", "paralysis", true);
    await toggle(gm, "Mage", "prone", true);
    expect([actorOf(gm, "Mage").effects.size, outOf(gm, "Mage")]).toEqual([2, undefined]);
  });

  test("a player's status gives no condition and ends none, and the rulings that the GM went back over stay", async () => {
    const { gm, ann, must, toggle, settled } = await begun({ users: ["gm", "ann"] }, seat);
    await must(gm, give("Thief", "Held", { out: true, lasts: "5 rounds" }));
    await must(gm, { type: "next" });
    await must(gm, { type: "out", who: [idFor("Orc")], reason: "fled" });
    await must(gm, { type: "back" });
    const { revision } = viewOf(gm);
    await toggle(ann, "Thief", "paralysis", false);
    await toggle(ann, "Mage", "sleep", true);
    expect([viewOf(gm).revision, labels(gm), statuses(ann, "Thief")]).toEqual([revision, ["Held"], ["paralysis"]]);
    await must(gm, { type: "next" });
    expect([outOf(gm, "Orc"), outOf(gm, "Mage")]).toEqual(["fled", undefined]);

    const asked = [];
    for (let question; (question = gm.document.querySelector(".blow-bar .is-question")) && asked.length < 3;) {
      asked.push(textOf(question.querySelector(".blow-offer-text")));
      await settled(question.querySelector("[data-action=takeOffer]").click());
    }
    expect(asked.sort()).toEqual(["ann has marked Mage as Asleep.", "ann has taken Held off Thief."]);
    expect([outOf(gm, "Mage"), outOf(gm, "Thief")]).toEqual(["Asleep", undefined]);
  });

  test("neither a status nor a condition reaches a paused fight or a copy, or comes from one", async () => {
    const { world, gm, must, toggle, settled, end } = await begun();
    await must(gm, give("Mage", "Blessed", { lasts: "6 turns" }));
    for (const [name, active] of [
      ["paused", false],
      ["copy", true],
    ])
      await settled(gm.window.Combat.create({ ...stored(world), _id: idFor(name), active }, { keepId: true }));
    await must(gm, { type: "next" });
    const revisions = () => ["paused", "copy"].map((name) => viewOf(gm, name).revision);
    const before = revisions();
    await toggle(gm, "Orc", "sleep", true);
    await must(gm, sleep("Thief", "2 rounds"));
    await must(gm, { type: "end", who: [idFor("Mage")], label: "Blessed" });
    expect([labels(gm), revisions(), effects(gm, "Mage")]).toEqual([["Asleep", "Asleep"], before, []]);
    await end("copy");
    await must(gm, { type: "next" });
    expect([labels(gm), effects(gm, "Mage")]).toEqual([["Asleep", "Asleep"], []]);
  });

  test("loading a page follows no status, and writes nothing", async () => {
    const { world, gm, must, toggle } = await begun({ settings: { statuses: false } });
    await must(gm, give("Mage", "Blessed"));
    await toggle(gm, "Orc", "sleep", true);
    const before = world.writes.length;
    await gm.game.settings.set(ID, "statuses", true);
    await gm.reload();
    await world.settle();
    expect([world.writes.slice(before).map(({ type }) => type), labels(gm)]).toEqual([["Setting"], ["Blessed"]]);
    await must(gm, { type: "next" });
    expect(statuses(gm, "Mage")).toEqual(["bless"]);
  });

  test("a sleep that is exported and imported ends on time, and takes its status with it", async () => {
    const { gm, must, settled, rounds, end } = await begun();
    await must(gm, sleep("Mage", "1 round"));
    const file = plain(await api(gm).exportFight(combatOf(gm)));
    await end();
    await settled(
      gm.window.Combat.create({ _id: idFor("second"), scene: idFor("scene"), active: true }, { keepId: true }),
    );
    await settled(api(gm).importFight(file, { combat: combatOf(gm, "second") }));
    expect(viewOf(gm, "second").conditions).toMatchObject([{ label: "Asleep", until: { round: 2 } }]);
    await rounds(2, "second");
    expect([labels(gm, "second"), statuses(gm, "Mage")]).toEqual([[], []]);
  });

  test("a status that the last release put on comes off on time, and one that it found still ends its condition", async () => {
    const { gm, must, toggle, settled, rounds } = await begun({ settings: { statuses: false } });
    for (const [name, noted] of [
      ["Mage", "put"],
      ["Orc", "found"],
    ]) {
      await must(gm, sleep(name, noted === "put" ? "1 round" : undefined));
      await toggle(gm, name, "sleep", true);
      await settled(combatOf(gm).combatants.get(idFor(name)).setFlag(ID, noted, ["sleep"]));
    }
    await settled(gm.game.settings.set(ID, "statuses", true));
    await must(gm, { type: "next" });
    expect([statuses(gm, "Mage"), labels(gm)]).toEqual([["sleep"], ["Asleep", "Asleep"]]);
    await toggle(gm, "Orc", "sleep", false);
    await rounds(2);
    expect([statuses(gm, "Mage"), labels(gm), warnings(gm)]).toEqual([[], [], []]);
  });
});
