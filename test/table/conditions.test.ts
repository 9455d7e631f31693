import { describe, expect, test } from "vitest";
import { GENERATIONS } from "../host/harness/index.ts";
import { combatOf, drawnCard, count, idFor, plain, seat, seatUnseen, viewOf } from "./seats.ts";
import { openEncounter, ownedBy } from "./system-seats.ts";

const ORC = idFor("Orc");
const creatures = [
  { name: "Mage", owner: "ann", stats: { blows: 4 } },
  { name: "Orc" },
  { name: "Lurker", hidden: true },
];
const actorOf = (client, name = "Orc") => combatOf(client).combatants.get(idFor(name)).actor;
const statuses = (client) => [...actorOf(client).statuses].sort();
const labels = (client) => viewOf(client).conditions.map(({ label }) => label);
const outOf = (client) => viewOf(client).creatures.find(({ id }) => id === ORC).out;
const sleep = (more = {}) => ({ type: "condition", who: [ORC], label: "Asleep", out: true, lasts: 7, ...more });

async function begun(options, sit = seatUnseen) {
  const table = await sit({ creatures, rules: "multiplexor", ...options });
  await table.must(table.gm, { type: "start" });
  await table.must(table.gm, { type: "next", through: "moment" });
  const toggle = async (id, active) => {
    await actorOf(table.gm).toggleStatusEffect(id, { active });
    await table.world.settle();
  };
  return { ...table, toggle };
}

describe.each(GENERATIONS)("a condition's status, in generation %i", (generation) => {
  test("goes on and off with the condition, through its end, Back and Undo, and the end is told once", async () => {
    const { gm, ann, must, press, toggle } = await begun({ generation });
    const hooked = count(ann, "blowByBlow.condition");
    await toggle("prone", true);
    await must(gm, sleep({ who: [ORC, idFor("Lurker")] }));
    expect(statuses(ann)).toEqual(["prone", "sleep"]);
    await press(gm, "nextTurn", 2);
    expect([statuses(ann), outOf(ann)]).toEqual([["prone"], undefined]);
    await press(gm, "previousTurn");
    expect(statuses(ann)).toEqual(["prone", "sleep"]);
    await press(gm, "nextTurn");
    expect(plain(hooked.map(([, { who, ended }]) => [who, !!ended]))).toEqual([
      [ORC, false],
      [ORC, true],
    ]);
    const cards = gm.game.messages.contents.map((each) => [
      /Asleep ends: [\w, ]+/.exec(drawnCard(gm, each))?.[0],
      each.whisper.length > 0,
    ]);
    expect(plain(cards)).toEqual([
      ["Asleep ends: Orc", false],
      ["Asleep ends: Orc, Lurker", true],
    ]);
  });

  test("follows Foundry, and is taken off only if we put it on", async () => {
    const { gm, must, toggle } = await begun({
      generation,
      users: ["gm"],
      creatures: creatures.map(({ owner: _, ...each }) => each),
    });
    await must(gm, sleep());
    await toggle("sleep", false);
    expect([labels(gm), outOf(gm)]).toEqual([[], undefined]);
    await must(gm, { type: "undo" });
    expect(statuses(gm)).toEqual(["sleep"]);
    await must(gm, { type: "undo" });
    expect(statuses(gm)).toEqual([]);

    await toggle("paralysis", true);
    expect(outOf(gm)).toBe("Held");
    await must(gm, { type: "in", who: [ORC] });
    expect([statuses(gm), outOf(gm)]).toEqual([["paralysis"], undefined]);
    await must(gm, sleep({ secret: true }));
    expect(statuses(gm)).toEqual(["paralysis"]);
  });
});

test("one who is killed asleep does not wake", async () => {
  const { gm, must, press, toggle } = await begun();
  await must(gm, sleep());
  await toggle("dead", true);
  await press(gm, "nextTurn", 2);
  expect([labels(gm), statuses(gm)]).toEqual([["defeated"], ["dead"]]);
});

test("one who is killed asleep and raised sleeps on, and wakes in time", async () => {
  const { gm, must, press, toggle } = await begun();
  await must(gm, sleep());
  await toggle("dead", true);
  await toggle("dead", false);
  expect([outOf(gm), statuses(gm)]).toEqual(["Asleep", ["sleep"]]);
  await press(gm, "nextTurn", 2);
  expect([outOf(gm), statuses(gm)]).toEqual([undefined, []]);
});

test.each([
  ["dnd5e", ["sleeping", "paralyzed", "unconscious"], "sleeping", "paralyzed"],
  ["pf2e", ["paralyzed", "unconscious"], "unconscious", "paralyzed"],
  ["adnd2e", ["sleeping", "paralyzed", "held", "unconscious"], "sleeping", "held"],
])("%s's own statuses are put on, and followed", async (_system, ids, asleep, held) => {
  const { gm, must, toggle } = await begun({ users: ["gm"], creatures: [{ name: "Mage" }, { name: "Orc" }] });
  const { statusEffects } = gm.window.CONFIG;
  statusEffects.splice(1, Infinity, ...ids.map((id) => ({ id, name: id, img: "icons/svg/aura.svg" })));
  await must(gm, sleep());
  await must(gm, sleep({ label: "Held" }));
  expect(statuses(gm)).toEqual([asleep, held].sort());
  for (const id of [asleep, held]) await toggle(id, false);
  expect(labels(gm)).toEqual([]);
  for (const id of ids) {
    await toggle(id, true);
    expect([id, outOf(gm) !== undefined, statuses(gm)]).toEqual([id, id !== "unconscious", [id]]);
    await toggle(id, false);
    expect(outOf(gm)).toBeUndefined();
  }
});

test("pf2e's effects show their time left, and a condition on nobody shows while declaring", async () => {
  const effect = (name, system = {}) => ({ name, type: "effect", system });
  const { world, gm, send } = await openEncounter({
    system: { id: "pf2e", fake: "plain" },
    rules: "osric",
    actors: [
      {
        name: "Mage",
        ...ownedBy("ann"),
        items: [effect("Heroism"), effect("Hex", { unidentified: true }), effect("Rage")],
      },
    ],
    users: ["gm", "ann"],
  });
  const ann = await world.connect("ann");
  for (const { game } of [gm, ann])
    for (const item of game.actors.get(idFor("Mage")).items) {
      const ends = item.name === "Rage" ? Infinity : game.time.worldTime + 150;
      Object.defineProperty(item, "remainingDuration", { get: () => ({ remaining: ends - game.time.worldTime }) });
    }
  const chips = ({ document }) =>
    [...document.querySelectorAll("#combat .blow-condition-chip")].map((each) => each.textContent);
  await send({ type: "start" });
  await send({ type: "next", dice: { party: 1 } });
  await send({ type: "condition", label: "Fog", lasts: "3 rounds" });
  await send({ type: "next", through: "round" });
  expect(chips(gm)).toEqual(["Fog 2 rds", "Heroism 1 round, 5 segments", "Hex 1 round, 5 segments"]);
  expect(chips(ann)).toEqual(chips(gm).slice(0, 2));
});

test("dice in a duration are rolled once for all", async () => {
  const { gm, must } = await begun();
  await must(gm, sleep({ who: [ORC, idFor("Mage")], lasts: "2d4+10 rounds" }));
  const [one, other] = viewOf(gm).conditions.map(({ until }) => until.round);
  expect([one === other, one >= 13, one <= 19]).toEqual([true, true, true]);
});

describe.each(GENERATIONS)("on the page, in generation %i", (generation) => {
  test("a system's effect shows its time left, and the encounter's end lists what runs on", async () => {
    const { world, gm, must } = await begun(
      { generation, users: ["gm"], creatures: [{ name: "Mage", stats: { blows: 4 } }, { name: "Orc" }] },
      seat,
    );
    const duration = generation === 13 ? { seconds: 12 } : { value: 12, units: "seconds" };
    await actorOf(gm, "Mage").createEmbeddedDocuments("ActiveEffect", [
      { name: "Shield", img: "icons/svg/aura.svg", duration },
    ]);
    await must(gm, sleep({ lasts: "2 rounds" }));
    await must(gm, { type: "next" });
    expect(gm.document.querySelector(".blow-strip-ending").textContent).toBe("Shield ends in 7 s: Mage");

    const actor = actorOf(gm);
    await combatOf(gm).delete();
    await world.settle();
    const row = gm.document.querySelector("#combat .blow-running li");
    expect(row.textContent.replace(/\s+/g, " ").trim()).toBe("Asleep Orc 35 s");
    row.querySelector("[value=end]").click();
    await world.settle();
    expect([actor.effects.size, gm.game.actors.get(idFor("Mage")).effects.size]).toEqual([0, 1]);
    expect(gm.document.querySelector(".blow-running li")).toBeNull();
  });
});

describe("from the sheet", () => {
  const orcs = [1, 2, 3, 4].map((number) => ({ name: `Orc ${number}`, actor: "Orc" }));
  const open = (settings?) =>
    openEncounter({
      system: { id: "ose", fake: "plain" },
      rules: "multiplexor",
      settings,
      actors: [
        {
          name: "Mage",
          system: { details: { level: 3 } },
          items: [{ name: "Sleep", type: "spell", system: { duration: "5 rounds/level" } }],
        },
        { name: "Orc", system: { details: { morale: 8 } } },
      ],
      tokens: [{ name: "Mage", actorLink: true, disposition: 1 }, ...orcs],
    });
  const clicker = (world, gm) => async (selector) => {
    gm.document.querySelector(selector).click();
    await world.settle();
  };

  test("a landing takes its duration and level, and the choice is remembered", async () => {
    const { world, gm, send, view } = await open();
    const click = clicker(world, gm);
    const cast = { action: "cast", label: "Sleep", time: 2, target: idFor("Orc 2") };
    const land = async () => {
      await send({ type: "declare", declare: { [idFor("Mage")]: cast } });
      while (view().now[0]?.kind !== "effect") await send({ type: "next", through: "moment" });
      await click(".blow-bar [data-action=affects]");
    };
    await send({ type: "start" });
    await land();
    await click(".blow-menu [name=secret]");
    await click(".blow-menu [data-action=give]");
    expect(view().conditions).toMatchObject([
      { who: idFor("Orc 2"), label: "Asleep", out: true, until: { round: 16, time: "2" } },
    ]);
    await land();
    expect(gm.document.querySelector(".blow-menu [name=secret]").checked).toBe(true);
  });

  test("a caster's level that the sheet lacks is asked for", async () => {
    const { world, gm, send, view } = await open();
    const click = clicker(world, gm);
    const find = (selector) => gm.document.querySelector(`.blow-menu ${selector}`);
    await gm.game.actors.get(idFor("Mage")).update({ "system.details.level": null });
    const cast = { action: "cast", label: "Sleep", time: 2, target: idFor("Orc 2") };
    await send({ type: "declare", declare: { [idFor("Mage")]: cast } });
    await send({ type: "start" });
    while (view().now[0]?.kind !== "effect") await send({ type: "next", through: "moment" });
    await click(".blow-bar [data-action=affects]");
    await click(".blow-menu [data-action=give]");
    expect([find(".blow-error").textContent, view().conditions]).toEqual(["Give the caster’s level.", []]);
    find("[name=level]").value = "2";
    await click(".blow-menu [data-action=give]");
    expect(view().conditions).toMatchObject([{ until: { round: 11, time: "2" } }]);
  });

  test("morale is asked at the first loss and at half, and one click routs the side", async () => {
    const { world, gm, send, view } = await open({ morale: true });
    const asked = () => /Morale\?.*morale \d+/.exec(gm.document.body.textContent)?.[0];
    const click = (text) => {
      [...gm.document.querySelectorAll("button")].find(({ textContent }) => textContent.trim() === text).click();
      return world.settle();
    };
    const kill = (name) => send({ type: "out", who: [idFor(name)], reason: "dead" });
    await send({ type: "start" });
    expect(asked()).toBeUndefined();
    await kill("Orc 1");
    expect(asked()).toMatch(/Foes: 1 of 4 lost.*Orc ×3, morale 8/);
    await click("They stand");
    expect(asked()).toBeUndefined();
    // An answer goes with the loss that it was about.
    for (let i = 0; i < 2; i++) await send({ type: "undo" });
    expect(asked()).toBeUndefined();
    await kill("Orc 1");
    expect(asked()).toMatch(/Foes: 1 of 4 lost/);
    await click("They stand");
    await kill("Orc 2");
    await click("Flee");
    expect([view().creatures.map(({ out }) => out), asked()]).toEqual([
      [undefined, "dead", "dead", "fled", "fled"],
      undefined,
    ]);
  });
});
