// The bar where the game system rolls, and says hit or miss.
import { expect, test } from "vitest";
import { declare, ID, idFor, now, viewOf } from "./seats.ts";
import { underSystem } from "./system-table.ts";

async function open({ moveOn = true } = {}) {
  const table = await underSystem("dnd5e", {
    drawn: ["gm", "ann"],
    settings: { [`${ID}.moveOn`]: moveOn, "dnd5e.attackRollVisibility": "all" },
  });
  const { gm, settled } = table;
  const all = (selector, client = gm) => [...client.document.querySelectorAll(`.blow-bar ${selector}`)];
  const texts = (selector, client = gm) =>
    all(selector, client).map((each) => each.textContent.trim().replace(/\s+/g, " "));
  return {
    ...table,
    texts,
    all,
    click: (selector, client = gm) => settled(all(selector, client)[0].click()),
    boxes: () => all("[data-action=tick]").map(({ className }) => /is-(\w+)/.exec(className)[1]),
  };
}

const orcsAt = (...targets) => ({
  type: "declare",
  declare: Object.fromEntries(targets.map((name, i) => [idFor(`Orc ${i + 1}`), { target: idFor(name) }])),
});
const ORCS_FIRST = { type: "next", dice: { party: 2, foes: 5 } };

test.each([true, false])(
  "a player's bright button is Roll, and then they see their result (moving on: %s)",
  async (moveOn) => {
    const { world, ann, place, texts, click } = await open({ moveOn });
    await place();
    expect([texts(".is-primary", ann), texts("button").filter(Boolean)]).toEqual([["Roll"], ["Roll", "Next"]]);
    world.queueDice(19);
    await click(".is-primary", ann);
    expect(texts(".blow-bar-now", ann)).toEqual(["Brunna Axe → Orc 1 Hit"]);
    expect(texts(".is-primary", ann)).toEqual(moveOn ? [] : ["Done"]);
  },
);

test("rolls fill a stack's boxes, one button rolls the rest at their own targets, and Next ends it", async () => {
  const { world, gm, must, attack, select, texts, click, boxes, blow } = await open({ moveOn: false });
  await must(orcsAt("Brunna", "Orc 1"));
  await must(ORCS_FIRST);
  expect([boxes(), texts(".is-primary")]).toEqual([["open", "open"], ["Roll all 2"]]);
  await attack(gm, "Orc 1", 2, ["Brunna"]);
  expect([boxes(), texts(".is-primary")]).toEqual([["miss", "open"], ["Roll the last"]]);
  select("Brunna");
  world.queueDice(19);
  await click(".is-primary");
  expect([boxes(), texts(".is-primary"), texts("[data-action=roll]")]).toEqual([["miss", "hit"], ["Next"], []]);
  expect([blow("Orc 2").target, blow("Brunna").target]).toEqual([idFor("Orc 1"), undefined]);
  await click(".is-primary");
  expect([now(gm), blow("Orc 1").hit, blow("Orc 2").reported]).toEqual(["5 Brunna:blow", false, true]);
});

test("a second press of Roll all rolls nobody twice, and afterwards the bar tells the whole stack", async () => {
  const { world, gm, must, settled, all, texts } = await open();
  await must(orcsAt("Brunna", "Brunna"));
  await must(ORCS_FIRST);
  const before = gm.game.messages.size;
  world.queueDice(19, 2);
  const [roll] = all("[data-action=roll]");
  await settled([roll.click(), roll.click()]);
  expect(gm.game.messages.contents.slice(before).filter(({ rolls }) => rolls.length)).toHaveLength(2);
  expect(texts(".is-result")).toEqual(["Orc ×2: 1 hit, 1 miss · Orc 1 hits Brunna · Orc 2 misses Brunna"]);
});

test("a player's routine is told part by part once the round is over too", async () => {
  const { world, ann, must, texts, click } = await open();
  await must(declare("Brunna", { target: idFor("Orc 1"), routine: ["Axe", "Axe"] }));
  await must(ORCS_FIRST);
  await click("[data-action=next]");
  for (const die of [19, 2]) {
    world.queueDice(die);
    await click(".is-primary", ann);
  }
  expect(texts(".is-result", ann)).toEqual(["Brunna: Axe → Orc 1: Hit · Axe → Orc 1: Miss"]);
});

test("Foundry's Next Turn ends a stack that has been rolled", async () => {
  const { gm, must, settled, click } = await open({ moveOn: false });
  await must(orcsAt("Brunna", "Brunna"));
  await must(ORCS_FIRST);
  await click("[data-action=roll]");
  await settled(gm.game.combat.nextTurn());
  expect(now(gm)).toBe("5 Brunna:blow");
});

test("Roll goes through a routine, and the bar tells it part by part", async () => {
  const { world, ann, place, texts, click } = await open();
  await place({ target: idFor("Orc 1"), routine: ["Axe", "Kick"] });
  expect(texts(".is-primary", ann)).toEqual(["Roll Axe"]);
  world.queueDice(19);
  await click(".is-primary", ann);
  expect([texts(".blow-bar-now", ann), texts(".is-primary", ann)]).toEqual([
    ["Brunna Axe → Orc 1: Hit"],
    ["Roll Kick"],
  ]);
});

test("Hit and Miss appear once a roll turns out to say neither", async () => {
  const { ann, place, attack, texts } = await open({ moveOn: false });
  await place({ action: "attack" });
  await attack(ann, "Brunna", 12, []);
  expect(texts(".blow-bar-main button").filter(Boolean)).toEqual(["Hit", "Miss", "Next"]);
});

test("questions come one at a time, with a count", async () => {
  const { gm, must, place, token, settled, texts, click } = await open();
  await place();
  for (const name of ["Orc 1", "Brunna"])
    await settled(token(gm, name).actor.update({ "system.attributes.hp.value": 0 }));
  const shown = () => [texts(".is-question p"), texts("[data-action=laterOffer]")].flat();
  expect(shown()).toEqual([expect.stringContaining("Orc 1"), "1 of 2"]);
  await click("[data-action=laterOffer]");
  expect(shown()).toEqual([expect.stringContaining("Brunna"), "2 of 2"]);
  await click("[data-action=dropOffer]");
  expect(shown()).toEqual([expect.stringContaining("Orc 1")]);
  await click("[data-action=takeOffer]");
  expect([shown(), viewOf(gm).creatures.map(({ out }) => out)]).toEqual([[], [undefined, "dead", undefined]]);
  await must({ type: "undo" });
  expect(shown()).toHaveLength(1);
});

test("a player's cost is kept when their roll ends the blow", async () => {
  const { gm, ann, must, settled, all, click } = await open();
  await must({ type: "timeline", rules: "count-up" });
  await must(declare("Brunna", { target: idFor("Orc 1") }));
  await must({ type: "next", dice: { [idFor("Brunna")]: 1, [idFor("Orc 1")]: 9, [idFor("Orc 2")]: 9 } });
  const start = Number(viewOf(gm).now[0].time);
  const field = Object.assign(all("[data-draft=cost]", ann)[0], { value: "2" });
  for (const type of ["input", "change"]) field.dispatchEvent(new ann.window.Event(type, { bubbles: true }));
  await settled(all("[data-action=roll]", ann)[0].focus());
  await click("[data-action=roll]", ann);
  expect(now(gm)).toBe(`${start + 2} Brunna:blow`);
});
