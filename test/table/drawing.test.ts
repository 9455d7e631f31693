// What the strip's cards and the tracker's rows say, and how little a step does to them.
import { expect, test } from "vitest";
import { declare, idFor, seat, viewOf } from "./seats.ts";

const heroes = ["Ada", "Brin"].map((name) => ({ name, owner: "ann" }));
const ghouls = (count, stats?) => Array.from({ length: count }, (_, i) => ({ name: `Ghoul ${i + 1}`, stats }));
const CARD = ".blow-strip-card[aria-current] .blow-strip-figure";
const ROW = ".blow-row[aria-current]";

const texts = (client, selector) =>
  [...client.document.querySelectorAll(selector)].map((each) => each.textContent.replace(/\s+/g, " ").trim());

async function open(creatures, rules, declarations = {}, dice?) {
  const table = await seat({ creatures, rules, settings: { openDeclare: false } });
  const { gm, must, press } = table;
  for (const [name, each] of Object.entries(declarations)) await must(gm, declare(name, each));
  await press(gm, "startCombat");
  if (viewOf(gm).phase === "declare") await must(gm, { type: "next", dice });
  return table;
}

test("a plain step parses no markup and adds no element, and ARIA follows the state", async () => {
  const foes = ["Orc", "Wolf", "Ogre", "Imp", "Rat"].map((name, i) => ({ name, stats: { dexterity: 15 - i } }));
  const { gm, must } = await open([{ ...heroes[0], stats: { dexterity: 3 } }, ...foes], "multiplexor");
  const { prototype } = gm.window.Element;
  const { set, get } = Object.getOwnPropertyDescriptor(prototype, "innerHTML");
  const parsed = [];
  Object.defineProperty(prototype, "innerHTML", {
    get,
    set(html) {
      parsed.push(html);
      set.call(this, html);
    },
  });
  const elements = () => [...gm.document.querySelectorAll("#blow-strip *, .blow-tracker *")];
  const before = elements();
  for (const [i, name] of ["Wolf", "Ogre", "Imp"].entries()) {
    await must(gm, { type: "next" });
    expect([...texts(gm, `${CARD} b`), ...texts(gm, `${ROW} .blow-row-name`)]).toEqual([name, name]);
    expect(texts(gm, ".blow-row[data-state=now] .blow-row-name")).toEqual([name]);
    expect(texts(gm, ".blow-row[data-state=played]")).toHaveLength(i + 1);
  }
  expect(parsed).toEqual([]);
  expect(elements().filter((element, i) => element !== before[i])).toEqual([]);

  await must(gm, { type: "next", hit: true });
  expect(
    parsed
      .filter((html) => html.includes("<li"))
      .map((html) => /blow-row|blow-strip-card/.exec(html)[0])
      .sort(),
  ).toEqual(["blow-row", "blow-strip-card"]);
});

test("bunched blows have one count, of creatures, on the strip and in the list", async () => {
  const { gm, must } = await open(
    [heroes[0], ...ghouls(2, { blows: 3 })],
    "segments",
    { Ada: "none" },
    { party: 1, foes: 6 },
  );
  for (const { id } of viewOf(gm).page.events) await must(gm, { type: "move", event: id, time: 10 });
  const said = ["Ghoul ×2 Attack, 6 blows"];
  expect([texts(gm, CARD), texts(gm, `${ROW} .blow-row-main`), texts(gm, ".blow-bar-now b")]).toEqual([
    said,
    said,
    ["Ghoul ×2"],
  ]);
});

test("a stack shows its rolls as they come, misses too", async () => {
  const { gm, ann, must } = await open([heroes[0], ...ghouls(5)], "segments", {}, { party: 6, foes: 1 });
  const blows = viewOf(gm).page.events;
  for (const [i, hit] of [false, true, false, undefined].entries())
    await must(gm, { type: "report", event: blows[i].id, hit, rolls: 1 });
  for (const client of [gm, ann])
    for (const where of [CARD, ROW])
      expect(texts(client, `${where} .blow-result`)).toEqual(["1 hit, 2 misses, 1 rolled"]);
});

test("the warning of a target that is out names the one of a stack that has it", async () => {
  const aims = { "Ghoul 1": { target: idFor("Ada") }, "Ghoul 2": { target: idFor("Brin") } };
  const { gm, must } = await open([...heroes, ...ghouls(2)], "segments", aims, { party: 6, foes: 1 });
  await must(gm, { type: "out", who: [idFor("Brin")] });
  expect(texts(gm, `${CARD} .blow-error, .blow-row-warning`)).toEqual(Array(2).fill("Ghoul 2: Brin is out"));
});

test("a player who has rolled reads the result, and is no longer called", async () => {
  const { gm, ann, must } = await open([heroes[0], ...ghouls(1)], "segments", {}, { party: 1, foes: 6 });
  const shown = () => [...texts(ann, ".blow-strip-you"), !!ann.document.querySelector("[data-due]")];
  expect(shown()).toEqual(["Your blow!", true]);
  await must(gm, { type: "report", event: viewOf(gm).now[0].id, hit: false, rolls: 1 });
  expect(shown()).toEqual(["You: Miss", false]);
  expect(texts(ann, CARD)).toEqual(["Ada Miss"]);
});

test("a player's countdown is in stops, of which a run of pulses is one, and its time is the clock's", async () => {
  const { gm, ann, must } = await open(
    [
      { ...heroes[0], stats: { blows: 2, dexterity: 18 } },
      { name: "Wolf", stats: { blows: 5, pace: 10 } },
    ],
    "multiplexor",
    { Wolf: { action: "attack", target: idFor("Ada"), distance: 35 } },
  );
  await must(gm, { type: "next" });
  const said = [];
  for (; !viewOf(ann).now[0].mine; await must(gm, { type: "next" })) said.push(...texts(ann, ".blow-strip-you"));
  expect(said.length).toBeGreaterThan(2);
  const counts = said.map((_, i) => said.length - 1 - i);
  const stops = (count) => (count ? `after ${count} ${count > 1 ? "stops" : "stop"}` : "next");
  expect(said).toEqual(counts.map((count) => `You: ${stops(count)}, at second 10.00`));
});

test("a condition that many share is one chip, which opens to name them", async () => {
  const { world, gm, must } = await open([...heroes, ...ghouls(3)], "segments", {}, { party: 1, foes: 6 });
  const give = (label, names) => must(gm, { type: "condition", who: names.map(idFor), label, lasts: "3 rounds" });
  await give("Blessed", ["Ada", "Brin", "Ghoul 1", "Ghoul 2"]);
  await give("Prone", ["Brin"]);
  expect(texts(gm, ".blow-tracker .blow-condition-chip")).toEqual(["Blessed ×4 3 rds", "Prone: Brin 3 rds"]);
  gm.document.querySelector("[data-action=allConditions]").click();
  await world.settle();
  expect(texts(gm, ".blow-tracker-bearers")).toEqual(["Ada, Brin, Ghoul ×2"]);
});
