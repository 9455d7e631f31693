// What the GM's bar still offers after a player has pressed Done.
import { expect, test } from "vitest";
import { declare, idFor, now, seat, viewOf } from "./seats.ts";

async function begun(declaration, blows) {
  const creatures = [
    { name: "Ada", owner: "ann", stats: { dexterity: 18, blows } },
    { name: "Orc", stats: { blows: 1 } },
  ];
  const table = await seat({ creatures, rules: "multiplexor", background: ["ann"] });
  const { world, gm, ann, must, press } = table;
  await must(gm, declare("Ada", { target: idFor("Orc"), ...declaration }));
  await must(gm, declare("Orc", { defence: "Parry" }));
  await press(gm, "startCombat");
  const find = (selector) => gm.document.querySelector(`.blow-bar ${selector}`);
  return {
    ...table,
    find,
    done: () => must(ann, { type: "next", events: [viewOf(ann).now[0].id] }),
    async click(action) {
      find(`[data-action=${action}]`).click();
      await world.settle();
    },
  };
}

test("a landing is done, and waits", async () => {
  const { gm, press, find, done, click } = await begun({ action: "cast", label: "Web", time: 3 }, 2);
  await press(gm, "nextTurn", 2);
  expect(find(".is-alert")).toBeNull();
  await done();
  expect([now(gm), find(".is-alert").textContent]).toEqual(["3 Ada:effect", "Ada is done, and waits for your ruling"]);
  await click("next");
  expect([now(gm), find(".is-alert")]).toEqual(["10 Ada:blow", null]);
});

test("a defender's counter-blow comes next, once, even if the round has turned", async () => {
  const { gm, press, find, done, click } = await begun({}, 2);
  const countered = async () => {
    await done();
    expect(find(".blow-bar-line:has([data-action=counter])").textContent).toContain("Orc defends: Parry");
    await click("counter");
    expect(viewOf(gm).now).toMatchObject([{ who: idFor("Orc"), target: idFor("Ada"), counter: true }]);
    expect(find("[data-action=counter]")).toBeNull();
  };
  await countered();
  await press(gm, "nextTurn", 2);
  expect(now(gm)).toBe("10 Ada:blow");
  await countered();
});
