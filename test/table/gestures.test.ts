import { expect, test } from "vitest";
import { combatOf, combatWrites, declare, events, idFor, now, seat, seatUnseen, viewOf, warnings } from "./seats.ts";

const creatures = [{ name: "Ada", owner: "ann" }, { name: "Orc 1" }, { name: "Orc 2" }];
const together = (...commands) => ({ type: "together", commands });

test("commands given together are one write and one Undo, all or nothing, and each is permitted", async () => {
  const { world, gm, ann, ask, must, press } = await seatUnseen({ creatures, rules: "multiplexor" });
  await press(gm, "startCombat");
  const { page } = viewOf(gm);
  const holds = page.events.filter(({ who }) => who !== idFor("Ada")).map(({ id }) => ({ type: "hold", event: id }));
  const kill = { type: "out", who: [idFor("Orc 1")], reason: "Dead" };
  const writes = combatWrites(world).length;

  expect((await ask(gm, together(...holds, holds[0]))).refusal.code).toBe("notHoldable");
  expect((await ask(gm, together(kill, { type: "undo" }))).refusal).toMatchObject({
    code: "onlyAlone",
    place: "commands[1]",
  });
  expect((await ask(ann, together(declare("Ada", { action: "hold" }), kill))).refusal.code).toBe("gmOnly");
  expect(combatWrites(world)).toHaveLength(writes);

  await must(gm, together(...holds, kill));
  const orc = combatOf(gm).combatants.get(idFor("Orc 1"));
  expect([events(gm, "held", "Orc 2").length, orc.isDefeated, combatWrites(world).length]).toEqual([
    1,
    true,
    writes + 1,
  ]);
  await must(gm, { type: "undo" });
  expect([viewOf(gm).page, orc.isDefeated]).toEqual([page, false]);
});

/** A GM at the first round's declarations. `click` takes which click of a double click it is. */
async function atTheTable(background = ["ann"]) {
  const foes = [{ name: "Orc 1" }, { name: "Orc 2" }, { name: "Orc 3" }, { name: "Ogre" }];
  const table = await seat({
    creatures: [creatures[0], ...foes],
    rules: "segments",
    users: ["gm", "ann"],
    background,
  });
  const { world, gm, must, press } = table;
  await press(gm, "startCombat");
  await must(gm, { type: "dice", dice: { party: 5, foes: 2 } });
  const find = (selector) => gm.document.querySelector(selector);
  const click = async (selector, detail = 1) => {
    find(selector).dispatchEvent(new gm.window.MouseEvent("click", { bubbles: true, cancelable: true, detail }));
    await world.settle();
  };
  const type = (selector, value) => {
    find(selector).value = value;
    find(selector).dispatchEvent(new gm.window.Event("input", { bubbles: true }));
  };
  return { ...table, find, click, type };
}

test("the second half of a double click presses only the button that the first did", async () => {
  const { gm, click } = await atTheTable();
  const doubleClick = async (first, second = first) => {
    await click(first);
    await click(second, 2);
  };
  await doubleClick("#blow-strip-next");
  expect(now(gm)).toBe("2 Orc 1:blow");
  await doubleClick("#blow-strip-next");
  expect(now(gm)).toBe("2 Orc 3:blow");
  await doubleClick(".blow-bar [data-action=moment]", "[data-action=nextRound]");
  expect(now(gm)).toBe("5 Ada:blow");
  await doubleClick("#blow-strip-next");
  expect(now(gm)).toBe("declare");
});

test("ticks and a note are used by whichever button ends their blows, in one Undo, and the note is for one blow", async () => {
  const { gm, must, click, type } = await atTheTable();
  await must(gm, { type: "next" });
  const all = (key) => viewOf(gm).page.events.flatMap((event) => event[key] ?? []);
  const inBar = ["stack", "moment"].map((action) => `.blow-bar [data-action=${action}]`);
  for (const button of ["#blow-strip-next", "[data-action=nextTurn]", ...inBar]) {
    for (const hits of [[true, false, false], []]) {
      if (hits.length > 0) await click(".blow-bar [data-action=tick]");
      type("[data-draft=note]", "Trips");
      await click(button);
      expect([all("hit"), all("note"), viewOf(gm).page.events[0].note], button).toEqual([hits, ["Trips"], "Trips"]);
      await must(gm, { type: "undo" });
      expect([now(gm), all("hit"), all("note")]).toEqual(["2 Orc 1:blow", [], []]);
    }
  }
});

test("Foundry's Next Turn and End Turn use a cost that was typed in the bar or on the strip", async () => {
  const { world, gm, ann, must, press } = await seat({ creatures: creatures.slice(0, 2), rules: "count-up" });
  await press(gm, "startCombat");
  await must(gm, { type: "next", dice: { [idFor("Ada")]: 1, [idFor("Orc 1")]: 6 } });
  const start = Number(viewOf(gm).now[0].time);
  for (const [client, selector] of [
    [gm, "[data-draft=cost]"],
    [ann, "[data-draft=cost]"],
    [ann, ".blow-strip-cost input"],
  ]) {
    const field = Object.assign(client.document.querySelector(selector), { value: "2" });
    field.dispatchEvent(new client.window.Event("input", { bubbles: true }));
    await world.settle();
    await press(client, "nextTurn");
    expect(now(gm), selector).toBe(`${start + 2} Ada:blow`);
    await must(gm, { type: "undo" });
  }
});

test("a click that leaves a corrected die steps too, or says that the die changed who acts", async () => {
  const { world, gm, must, find, click, type } = await atTheTable();
  await must(gm, { type: "next" });
  const correct = async (side, die, button) => {
    const point = (name) => find(button).dispatchEvent(new gm.window.UIEvent(name, { bubbles: true, view: gm.window }));
    type(`[data-die][data-key=${side}]`, die);
    point("pointerdown");
    find(`[data-die][data-key=${side}]`).dispatchEvent(new gm.window.Event("change", { bubbles: true }));
    await world.settle();
    point("pointerup");
    await Promise.resolve();
    await click(button);
    return [viewOf(gm).page.dice[side], now(gm), warnings(gm)];
  };
  expect(await correct("party", "4", ".blow-bar [data-action=hit]")).toEqual([4, "2 Orc 2:blow", []]);
  expect(await correct("foes", "3", "[data-action=nextTurn]")).toEqual([3, "3 Orc 3:blow", []]);
  expect(await correct("foes", "6", ".blow-bar [data-action=next]")).toEqual([
    6,
    "4 Ada:blow",
    ["The new die changed who acts now, so the fight has not moved on."],
  ]);
});

test("only a repeated command is dropped in silence", async () => {
  const { world, gm, must } = await atTheTable();
  await must(gm, { type: "next" });
  await Promise.all([combatOf(gm).nextTurn(), combatOf(gm).nextTurn(), combatOf(gm).previousTurn()]);
  await world.settle();
  expect([now(gm), warnings(gm)]).toEqual(["2 Orc 2:blow", ["The fight had already moved on, so that was not done."]]);
});

test("where several hold, the strip's buttons say who will act, and a player sees who holds", async () => {
  const { gm, ann, must, find } = await atTheTable([]);
  await must(gm, { type: "next" });
  const labels = [];
  for (const { id } of viewOf(gm).page.events.slice(0, 2)) {
    await must(gm, { type: "hold", event: id });
    labels.push(find("#blow-strip [data-action=act] .blow-strip-name").textContent);
  }
  expect(labels).toEqual(["Act now", "Orc 1"]);
  expect(ann.document.querySelector("#blow-strip .is-held .blow-strip-name").textContent).toBe("Orc 1");
});
