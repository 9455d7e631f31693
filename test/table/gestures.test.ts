import { expect, test } from "vitest";
import {
  api,
  combatOf,
  combatWrites,
  declare,
  events,
  idFor,
  now,
  seat,
  seatUnseen,
  viewOf,
  warnings,
} from "./seats.ts";

const creatures = [{ name: "Ada", owner: "ann" }, { name: "Orc 1" }, { name: "Orc 2" }];
const NEXT = ".blow-bar [data-action=next]";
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
  const menu = () => click(".blow-bar [data-action=menu]");
  const type = (selector, value) => {
    find(selector).value = value;
    find(selector).dispatchEvent(new gm.window.Event("input", { bubbles: true }));
  };
  return { ...table, find, click, menu, type };
}

test("the second half of a double click presses only the button that the first did", async () => {
  const { gm, click } = await atTheTable();
  const doubleClick = async (first, second = first) => {
    await click(first);
    await click(second, 2);
  };
  await doubleClick(NEXT);
  expect(now(gm)).toBe("2 Orc 1:blow");
  await doubleClick(NEXT);
  expect(now(gm)).toBe("5 Ada:blow");
  await click(".blow-bar [data-action=undo]");
  await doubleClick(".blow-bar [data-action=miss]", "[data-action=nextRound]");
  expect(now(gm)).toBe("5 Ada:blow");
  await doubleClick(NEXT);
  expect(now(gm)).toBe("declare");
});

test("ticks and a note are used by whichever button ends their blows, in one Undo, and the note is for one blow", async () => {
  const { gm, must, click, menu, type } = await atTheTable();
  await must(gm, { type: "next" });
  const all = (key) => viewOf(gm).page.events.flatMap((event) => event[key] ?? []);
  for (const button of [NEXT, "[data-action=nextTurn]", ".blow-menu [data-action=moment]"]) {
    for (const hits of [[true, false, false], []]) {
      if (hits.length > 0) await click(".blow-bar [data-action=tick]");
      await menu();
      type("[data-draft=note]", "Trips");
      await click(button);
      expect([all("hit"), all("note"), viewOf(gm).page.events[0].note], button).toEqual([hits, ["Trips"], "Trips"]);
      await must(gm, { type: "undo" });
      expect([now(gm), all("hit"), all("note")]).toEqual(["2 Orc 1:blow", [], []]);
    }
  }
});

test.each([6, 1])(
  "Next Round takes ticks and a note along, and plays one round (the party's die is %i)",
  async (party) => {
    const { world, gm, must, click, menu, type } = await atTheTable();
    await must(gm, { type: "out", who: [idFor("Ogre")] });
    await must(gm, { type: "next", dice: { party } });
    if (party === 1) await click(NEXT);
    await click(".blow-bar [data-action=tick]");
    await menu();
    type("[data-draft=note]", "Trips");
    await click("[data-action=nextRound]");
    expect(viewOf(gm)).toMatchObject({ round: 2, phase: "declare" });
    api(gm).open("history");
    await world.settle();
    const history = gm.document.querySelector(".blow-history").textContent;
    for (const line of ["Orc 1: Attack. Hit, Trips", "Orc 3: Attack. Miss"]) expect(history).toContain(line);
    await must(gm, { type: "undo" });
    expect(now(gm)).toBe("2 Orc 1:blow");
  },
);

test("a ticked hit spoils a spell before Next Round lets it land", async () => {
  const { world, gm, must, click } = await atTheTable();
  await must(gm, declare("Ada", { action: "cast", label: "Web", time: 3 }));
  await must(gm, declare("Orc 1", { target: idFor("Ada") }));
  await must(gm, { type: "next", dice: { party: 1 } });
  await click(NEXT);
  await click(".blow-bar [data-action=tick]");
  await click("[data-action=nextRound]");
  api(gm).open("history");
  await world.settle();
  expect(gm.document.querySelector(".blow-history").textContent).toContain("Web lands. Lost: Spoiled");
});

test("Foundry's buttons use a cost that was typed in any bar, and every bar previews it", async () => {
  const { world, gm, ann, must, press } = await seat({ creatures: creatures.slice(0, 2), rules: "count-up" });
  await press(gm, "startCombat");
  await must(gm, { type: "next", dice: { [idFor("Ada")]: 1, [idFor("Orc 1")]: 6 } });
  const start = Number(viewOf(gm).now[0].time);
  const typeCost = async (client, value) => {
    const field = Object.assign(client.document.querySelector("[data-draft=cost]"), { value });
    field.dispatchEvent(new client.window.Event("input", { bubbles: true }));
    await world.settle();
  };
  for (const client of [gm, ann]) {
    api(client).open("board");
    await world.settle();
    await typeCost(client, "2");
    const previews = [...client.document.querySelectorAll(".blow-bar output")].map(({ textContent }) => textContent);
    expect(previews).toEqual(Array(2).fill(`Next blow at count ${start + 2}`));
    await press(client, "nextTurn");
    expect(now(gm)).toBe(`${start + 2} Ada:blow`);
    await must(gm, { type: "undo" });
  }
  await typeCost(gm, "x");
  await press(gm, "nextRound");
  expect([now(gm), warnings(gm)]).toEqual([`${start} Ada:blow`, ["“x” is not a number."]]);
  await typeCost(gm, "40");
  await press(gm, "nextRound");
  expect(viewOf(gm).round).toBe(2);
  expect(events(gm, undefined, "Ada").filter((each) => parseInt(each) < start + 40)).toEqual([]);
});

test("a click that leaves a corrected die steps too, in one Undo, or says that the die changed who acts", async () => {
  const { world, gm, must, find, click, type } = await atTheTable();
  await must(gm, { type: "next" });
  const correct = async (side, die, button) => {
    type(`[data-die][data-key=${side}]`, die);
    find(`[data-die][data-key=${side}]`).dispatchEvent(new gm.window.Event("change", { bubbles: true }));
    find(button).focus();
    await world.settle();
    await click(button);
    return [viewOf(gm).page.dice[side], now(gm), warnings(gm)];
  };
  expect(await correct("foes", "3", NEXT)).toEqual([3, "3 Ogre:blow", []]);
  await must(gm, { type: "undo" });
  expect([viewOf(gm).page.dice.foes, now(gm)]).toEqual([2, "2 Orc 1:blow"]);
  expect(await correct("party", "4", "[data-action=nextTurn]")).toEqual([4, "2 Orc 2:blow", []]);
  expect(await correct("foes", "6", NEXT)).toEqual([
    6,
    "4 Ada:blow",
    ["The new die changed who acts now, so the fight has not moved on."],
  ]);
});

test("ticks and a note outlast a corrected die", async () => {
  const { world, gm, must, find, click, menu, type } = await atTheTable();
  await must(gm, { type: "next" });
  await click(".blow-bar [data-action=tick]:nth-child(2)");
  await menu();
  type("[data-draft=note]", "Trips");
  type("[data-die][data-key=foes]", "4");
  find("[data-die][data-key=foes]").dispatchEvent(new gm.window.Event("change", { bubbles: true }));
  await world.settle();
  expect(now(gm)).toBe("4 Orc 1:blow");
  expect(find(".blow-bar").textContent).toMatch(/1 hit, 2 missed[^]*Note for Orc 1: Attack: Trips/);
  await click(NEXT);
  expect(viewOf(gm).page.events.slice(0, 3)).toMatchObject([
    { hit: false, note: "Trips" },
    { hit: true },
    { hit: false },
  ]);
});

test("only a repeated command is dropped in silence", async () => {
  const { world, gm, must } = await atTheTable();
  await must(gm, { type: "next" });
  await Promise.all([combatOf(gm).nextTurn(), combatOf(gm).nextTurn(), combatOf(gm).previousTurn()]);
  await world.settle();
  expect([now(gm), warnings(gm)]).toEqual(["2 Orc 2:blow", ["The fight had already moved on, so that was not done."]]);
});

test("where several hold, each has Act now on its row, and a player sees who holds", async () => {
  const { gm, ann, must, click } = await atTheTable([]);
  await must(gm, { type: "next" });
  for (const { id } of viewOf(gm).page.events.slice(0, 2)) await must(gm, { type: "hold", event: id });
  await click(".blow-row[data-state=held] [data-action=toggleStack]");
  const all = (client, selector) => [...client.document.querySelectorAll(selector)];
  const acting = all(gm, "[data-action=actNow]").map(
    (each) => each.closest("li").querySelector(".blow-row-name").textContent,
  );
  expect(acting).toEqual(["Orc 1", "Orc 2"]);
  const held = all(ann, ".blow-strip-card[data-state=held]:not([hidden]) button").map(
    ({ dataset }) => dataset.tooltipText,
  );
  expect(held).toEqual(["Orc ×2: Acts, segment 2. Held"]);
});

test("a die that was typed before another GM placed the round does not correct it afterwards", async () => {
  const { gm, gm2, must, press } = await seat({ creatures, rules: "segments", users: ["gm", "gm2", "ann"] });
  await press(gm, "startCombat");
  const field = Object.assign(gm.document.querySelector("[data-die=initiative][data-key=foes]"), { value: "6" });
  field.dispatchEvent(new gm.window.Event("input", { bubbles: true }));
  await must(gm2, { type: "next", dice: { party: 5, foes: 2 } });
  await press(gm, "nextTurn");
  expect([viewOf(gm).page.dice.foes, now(gm)]).toEqual([2, "2 Orc 2:blow"]);
});
