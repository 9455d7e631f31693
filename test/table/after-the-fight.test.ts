// End Combat at an awkward moment, the dying between fights, and the GM's mistakes there.
import { describe, expect, test } from "vitest";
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
import { combatOf, declare, idFor, seat, viewOf, warnings } from "./seats.ts";

const BLEEDING = { every: "1 round", amount: -2 };

/** With sheets that have hit points, and a tracker that draws. */
async function withSheets(options = {}) {
  const table = await begun(
    { system: { id: "ose", fake: "plain" }, users: ["gm", "ann"], background: ["ann"], ...options },
    seat,
  );
  const { gm, settled } = table;
  return {
    ...table,
    points: (name) => actorOf(gm, name).system.hp.value,
    setPoints: (name, value, client = gm) => settled(actorOf(client, name).update({ "system.hp": { value, max: 8 } })),
    last: (client = gm) => textOf(client.document.querySelector("#combat .blow-running .is-last span")),
  };
}

describe("one who is dying between fights", () => {
  async function dying() {
    const table = await withSheets();
    await table.setPoints("Thief", 8);
    await table.setPoints("Thief", -3);
    await table.must(table.gm, { type: "answer", question: viewOf(table.gm).questions[0].id, choice: "yes" });
    await table.must(table.gm, give("Thief", "Blessed", { lasts: "6 turns" }));
    await table.end();
    return table;
  }

  test("loses nothing past −10, is asked Dead there, and Undo takes it all back", async () => {
    const { gm, click, points } = await dying();
    await click("+10 min");
    expect(listed(gm)[0]).toBe("Thief · Dying: 7 × −1 hp ApplySkip");
    await click("Apply");
    await gm.reload();
    await click("+1 min");
    expect([points("Thief"), listed(gm)[0]]).toEqual([-10, "Thief is down to −10 hp Dead"]);
    await click("Dead");
    expect([listed(gm), statuses(gm, "Thief")]).toEqual([[], ["dead"]]);

    for (let i = 0; i < 4; i++) await click("Undo");
    expect([points("Thief"), gm.game.time.worldTime, statuses(gm, "Thief")]).toEqual([-3, 0, ["bless"]]);
    expect(listed(gm)).toEqual(["Blessed Thief 1 h", "Dying Thief Bind wounds"]);
    expect(gm.document.querySelector(".blow-running .is-last")).toBeNull();
  });

  test.each(["the button", "its effect"])("is bound by %s, and starts the next fight down", async (how) => {
    const { gm, click, pass, points, another, settled } = await dying();
    await pass(120);
    await (how === "the button"
      ? click("Bind wounds")
      : settled(actorOf(gm, "Thief").effects.getName("Dying").delete()));
    await pass(600);
    await click("Apply");
    expect([points("Thief"), listed(gm)]).toEqual([-5, ["Blessed Thief 48 min", "Down Thief No set end"]]);
    await another("second", ["Thief", "Orc"]);
    expect(outOf(gm, "Thief", "second")).toBe("down");
  });

  test("loses no more once a player has healed it, and the GM is offered Back in", async () => {
    const { gm, ann, setPoints, pass, click } = await dying();
    await setPoints("Thief", 4, ann);
    await pass(600);
    expect(listed(gm)[0]).toBe("Thief is Dying, and has 4 hp again Back in");
    await click("Back in");
    expect(effects(gm, "Thief")).toEqual([["Blessed", 3000]]);
  });

  test("is heard of no more once it is marked as dead", async () => {
    const { gm, toggle, pass } = await dying();
    await toggle(gm, "Thief", "dead", true);
    await pass(3600);
    expect([listed(gm), told(gm), statuses(gm, "Thief")]).toEqual([[], [], ["dead"]]);
  });
});

test("a loss between fights that fells a character asks Dying, and a monster Dead", async () => {
  const { gm, must, setPoints, end, pass, click } = await withSheets();
  for (const name of ["Thief", "Orc"]) {
    await setPoints(name, 4);
    await must(gm, give(name, "Bleeding", { ...BLEEDING, lasts: "3 rounds" }));
  }
  await end();
  await pass(180);
  await click("Apply");
  expect(listed(gm)).toEqual(["Thief is down to −2 hp DyingSkip", "Orc is down to −2 hp DeadSkip"]);
  for (const answer of ["Dying", "Dead"]) await click(answer);
  await pass(3600);
  expect([listed(gm)[0], statuses(gm, "Orc")]).toEqual(["Thief · Dying: 8 × −1 hp ApplySkip", ["dead"]]);
});

describe("under a game system that counts 0 hit points as defeated", () => {
  async function counting(options?) {
    const table = await withSheets(options);
    Object.defineProperty(table.gm.window.CONFIG.Combatant.documentClass.prototype, "isDefeated", {
      get() {
        return this.defeated || this.actor.system.hp.value <= 0;
      },
    });
    for (const name of ["Mage", "Thief", "Orc"]) await table.setPoints(name, 8);
    return { ...table, asked: () => viewOf(table.gm).questions.map(({ kind }) => kind) };
  }

  test("a character is still offered Dying, and goes on dying in the next fight", async () => {
    const { gm, must, setPoints, points, asked, rounds, end, another } = await counting();
    for (const name of ["Thief", "Orc"]) await setPoints(name, 0);
    expect([asked(), outOf(gm, "Orc")]).toEqual([["dying"], "defeated"]);
    await must(gm, { type: "answer", question: viewOf(gm).questions[0].id, choice: "yes" });
    await rounds(2);
    await end();
    await another("second", ["Mage", "Thief"]);
    await rounds(2, "second");
    expect([points("Thief"), labels(gm, "second")]).toEqual([-2, ["dying"]]);
  });

  test("a monster that regenerates is offered Down", async () => {
    const { gm, must, setPoints, asked } = await counting();
    await must(gm, give("Orc", "Regenerating", { every: "1 round", amount: 3 }));
    await setPoints("Orc", 0);
    expect(asked()).toEqual(["down"]);
  });

  test("a character is defeated at once where the rules have no dying", async () => {
    const { gm, setPoints } = await counting({ rules: "phases" });
    await setPoints("Thief", 0);
    expect(outOf(gm, "Thief")).toBe("defeated");
  });
});

test("regeneration asks nothing for one who is unhurt", async () => {
  const { gm, must, setPoints, end, pass } = await withSheets();
  await setPoints("Orc", 8);
  await must(gm, give("Orc", "Regenerating", { every: "1 round", amount: 3 }));
  await end();
  await pass(600);
  await setPoints("Orc", 1);
  await pass(60);
  expect([listed(gm)[0], told(gm).length]).toEqual(["Orc · Regenerating: 1 × +3 hp ApplySkip", 1]);
});

describe("End Combat", () => {
  test("keeps a long casting, and tells of one that was about to land", async () => {
    const { gm, must, end, another } = await withSheets();
    await must(gm, declare("Mage", { action: "cast", label: "Find Familiar", time: "1 turn" }));
    await must(gm, declare("Orc", { action: "cast", label: "Web", time: 4 }));
    for (let i = 0; viewOf(gm).now[0].kind !== "effect" && i < 5; i++) await must(gm, { type: "next" });
    await end();
    expect([listed(gm), told(gm)]).toEqual([["Find Familiar (Mage) 9 min 36 s"], ["Web (Orc) is due"]]);
    await another("second", ["Mage"]);
    expect(viewOf(gm, "second").page.events).toMatchObject([{ label: "Find Familiar (Mage)", round: 10 }]);
  });

  test("keeps a save and a character's fall that have not been ruled on, but not a monster's", async () => {
    const { gm, world, must, setPoints, end, click } = await withSheets();
    await must(gm, declare("Orc", { target: idFor("Mage"), onHit: "Paralysed, 1d4 turns, out" }));
    for (const name of ["Thief", "Orc"]) await setPoints(name, 8);
    const { id } = viewOf(gm).page.events.find(({ who, state }) => who === idFor("Orc") && state !== "lost");
    await must(gm, { type: "next", events: [id], hit: true });
    for (const name of ["Thief", "Orc"]) await setPoints(name, -1);
    world.queueDice(3);
    await end();
    expect(listed(gm)).toEqual([
      "Mage is hit. Saved, or paralysed? SavedParalysed",
      "Thief is down to −1 hp DyingSkip",
    ]);
    await click("Paralysed");
    await setPoints("Thief", 2);
    expect([listed(gm), effects(gm, "Mage")]).toEqual([["Paralysed Mage 30 min"], [["Paralysed", null]]]);
  });

  test.each([
    ["at its stop", [], 8, "2 × −2"],
    ["after it", ["next"], 6, "1 × −2"],
    ["after Back over it", ["next", "back"], 6, "1 × −2"],
    ["after Back to the round before", ["next", "back", "back", "back"], 6, "1 × −2"],
    ["after Undo", ["next", "undo"], 8, "2 × −2"],
  ])("%s leaves each time of an ongoing effect to be applied once", async (_when, steps, left, owed) => {
    const { gm, must, setPoints, points, rounds, place, end, pass } = await withSheets();
    await setPoints("Thief", 8);
    await must(gm, give("Thief", "Bleeding", { ...BLEEDING, lasts: "2 rounds" }));
    await rounds(1);
    await place();
    for (const type of steps) await must(gm, { type });
    await end();
    await pass(600);
    expect([points("Thief"), listed(gm)]).toEqual([left, [`Thief · Bleeding: ${owed} hp ApplySkip`]]);
  });

  test("at the stop for a poison's onset leaves its outcome to be asked", async () => {
    const { gm, must, rounds, place, end, click } = await withSheets();
    await must(gm, give("Mage", "Poisoned", { lasts: "1 round", secret: true, then: { label: "Dead", out: true } }));
    await rounds(1);
    await place();
    await end();
    await click("Dead");
    expect(statuses(gm, "Mage")).toEqual(["dead"]);
    await click("Undo");
    expect([statuses(gm, "Mage"), listed(gm)]).toEqual([[], ["Mage · Poisoned runs out. Dead? SavedDead"]]);
  });
});

test("a second GM can answer, and either can undo it, until the clock moves", async () => {
  const {
    gm,
    gm2: second,
    world,
    must,
    setPoints,
    points,
    end,
    pass,
    click,
    last,
  } = await withSheets({ users: ["gm", "gm2"] });
  await setPoints("Thief", 8);
  await must(gm, give("Thief", "Bleeding", BLEEDING));
  await end();
  await click("+1 min", second);
  second.document.querySelector(".blow-running [value=apply]").click();
  await click("Apply");
  await click("End Bleeding: Thief", second);
  expect([points("Thief"), listed(gm), last()]).toEqual([6, [], "Bleeding ended: Thief"]);
  await click("Undo");
  await click("Undo", second);
  expect([points("Thief"), effects(gm, "Thief"), last(second)]).toEqual([8, [["Bleeding", null]], "+1 min"]);
  await click("End Bleeding: Thief");
  await pass(1);
  await world.settle();
  expect(gm.document.querySelector(".blow-running")).toBeNull();
});

test("a clock that is set back brings back what had ended, and the GM is told of it again", async () => {
  const { gm, must, end, pass } = await withSheets();
  await must(gm, give("Mage", "Blessed", { lasts: "1 turn" }));
  await must(gm, { type: "add", label: "Patrol", after: "5 rounds", every: "1 turn" });
  await end();
  const before = listed(gm);
  await pass(3600);
  await pass(-3600);
  expect([listed(gm), statuses(gm, "Mage")]).toEqual([before, ["bless"]]);
  await pass(600);
  expect(told(gm)).toEqual(["Patrol is due, ×6", "Blessed ends: Mage", "Patrol is due", "Blessed ends: Mage"]);
});

describe("a calendar that moves on in the middle of a fight", () => {
  test("asks what the dying have lost, and then Dead", async () => {
    const { gm, must, setPoints, pass, click } = await withSheets();
    await setPoints("Thief", -3);
    await must(gm, give("Thief", "dying", { out: true, every: "1 round", amount: -1 }));
    await pass(600);
    await click("Apply");
    expect(listed(gm)).toEqual(["Thief is down to −10 hp DeadSkip"]);
    await click("Dead");
    expect([outOf(gm, "Thief"), statuses(gm, "Thief")]).toEqual(["defeated", ["dead"]]);
    expect(textOf(gm.document.querySelector(".blow-bar"))).not.toContain("Bind wounds");
  });

  test("by mistake costs nothing once it is set back and undone", async () => {
    const { gm, must, setPoints, points, pass, rounds } = await withSheets();
    await setPoints("Thief", 8);
    await must(gm, give("Thief", "Bleeding", { ...BLEEDING, lasts: "2 rounds" }));
    await pass(3600);
    await pass(-3600);
    await must(gm, { type: "undo" });
    await rounds(4);
    expect([points("Thief"), listed(gm)]).toEqual([4, []]);
  });

  test("stops for a poison whose onset it has passed", async () => {
    const { gm, must, pass } = await withSheets();
    await must(gm, give("Mage", "Poisoned", { lasts: "3 rounds", secret: true, then: { label: "Dead", out: true } }));
    await pass(600);
    expect(viewOf(gm).now).toMatchObject([{ kind: "end", condition: { label: "Dead" } }]);
  });
});

test("where hit points cannot be written, the bar and the list say what to apply", async () => {
  const { gm, must, rounds, place, end, pass, click } = await begun({}, seat);
  await must(gm, give("Thief", "Bleeding", BLEEDING));
  await rounds(1);
  await place();
  await must(gm, { type: "next" });
  expect(textOf(gm.document.querySelector(".blow-bar"))).toMatch(/Apply by hand: Thief.*−2 hp/);
  await end();
  await pass(120);
  await click("Apply");
  expect(warnings(gm).at(-1)).toBe("Apply -4 hp to Thief by hand.");
});

describe("a sustained spell that no fight is timing", () => {
  const hold = give("Orc", "Held", { out: true, lasts: "1 turn", sustained: true, caster: idFor("Mage") });

  test("ends when its caster dies", async () => {
    const { gm, must, end, toggle } = await begun();
    await must(gm, hold);
    await end();
    await toggle(gm, "Mage", "dead", true);
    expect(effects(gm, "Orc")).toEqual([]);
  });

  test("ends when its caster goes out in the encounter that its victim has left", async () => {
    const { gm, must, settled } = await begun();
    await must(gm, hold);
    await settled(combatOf(gm).deleteEmbeddedDocuments("Combatant", [idFor("Orc")]));
    expect(statuses(gm, "Orc")).toEqual(["paralysis"]);
    await must(gm, sleep("Mage", "1 round"));
    expect(effects(gm, "Orc")).toEqual([]);
  });

  test("goes on ending with its caster in the next fight", async () => {
    const { gm, must, end, another, to } = await begun();
    await must(gm, hold);
    await end();
    await another("second", ["Mage", "Orc"]);
    await to("second", { type: "out", who: [idFor("Mage")], reason: "fled" });
    expect([labels(gm, "second"), effects(gm, "Orc")]).toEqual([["fled"], []]);
  });
});

test("what a token had goes from the list when the token is deleted", async () => {
  const { gm, must, end, settled } = await withSheets();
  for (const name of ["Mage", "Orc"]) await must(gm, sleep(name, "1 turn"));
  await end();
  for (const name of ["Mage", "Orc"]) await settled(tokenOf(gm, name).delete());
  expect(listed(gm)).toEqual(["Asleep Mage 10 min"]);
});
