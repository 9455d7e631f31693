import { expect, test } from "vitest";
import { combatOf, combatWrites, declare, events, idFor, now, seat, seatUnseen, viewOf } from "./seats.ts";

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
async function atTheTable() {
  const foes = [{ name: "Orc 1" }, { name: "Orc 2" }, { name: "Orc 3" }, { name: "Ogre" }];
  const table = await seat({
    creatures: [creatures[0], ...foes],
    rules: "segments",
    users: ["gm", "ann"],
    background: ["ann"],
  });
  const { world, gm, must, press } = table;
  await press(gm, "startCombat");
  await must(gm, { type: "dice", dice: { party: 5, foes: 2 } });
  const find = (selector) => gm.document.querySelector(selector);
  const click = async (selector, detail = 1) => {
    find(selector).dispatchEvent(new gm.window.MouseEvent("click", { bubbles: true, cancelable: true, detail }));
    await world.settle();
  };
  return { ...table, find, click };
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

test("ticks and a note are used by whichever of our buttons ends their blows, in one Undo", async () => {
  const { gm, must, find, click } = await atTheTable();
  await must(gm, { type: "next" });
  const results = () => viewOf(gm).page.events.flatMap(({ hit }) => hit ?? []);
  for (const button of ["#blow-strip-next", ".blow-bar [data-action=stack]", ".blow-bar [data-action=moment]"]) {
    await click(".blow-bar [data-action=tick]");
    await click(button);
    expect(results(), button).toEqual([true, false, false]);
    await must(gm, { type: "undo" });
    expect([now(gm), results()]).toEqual(["2 Orc 1:blow", []]);
  }
  find("[data-draft=note]").value = "Trips";
  find("[data-draft=note]").dispatchEvent(new gm.window.Event("input", { bubbles: true }));
  await click("#blow-strip-next");
  expect(viewOf(gm).page.events[0].note).toBe("Trips");
});

test("where several hold, the strip's buttons say who will act", async () => {
  const { gm, must, find } = await atTheTable();
  await must(gm, { type: "next" });
  const labels = [];
  for (const { id } of viewOf(gm).page.events.slice(0, 2)) {
    await must(gm, { type: "hold", event: id });
    labels.push(find("#blow-strip [data-action=act] .blow-strip-name").textContent);
  }
  expect(labels).toEqual(["Act now", "Orc 1"]);
});
