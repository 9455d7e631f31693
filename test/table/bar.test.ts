import { expect, test } from "vitest";
import { declare, idFor, now, seat, viewOf } from "./seats.ts";

const heroes = ["Ada", "Brin"].map((name) => ({ name, owner: "ann" }));
const ghouls = (stats?) => [1, 2].map((n) => ({ name: `Ghoul ${n}`, stats }));

async function open(creatures, rules, declarations = {}, dice?) {
  const table = await seat({ creatures, rules });
  const { world, gm, must, press } = table;
  for (const [name, each] of Object.entries(declarations)) await must(gm, declare(name, each));
  await press(gm, "startCombat");
  if (dice) await must(gm, { type: "next", dice });
  const all = (selector, client = gm) => [...client.document.querySelectorAll(selector)];
  const texts = (selector, client = gm) => all(selector, client).map((each) => each.textContent.trim());
  const click = async (selector) => {
    all(selector)[0].click();
    await world.settle();
  };
  return { ...table, all, texts, click };
}

test("bunched blows have a box each, and the count is of creatures", async () => {
  const { gm, must, texts, click } = await open(
    [heroes[0], ...ghouls({ blows: 3 })],
    "segments",
    { Ada: "none" },
    { party: 1, foes: 6 },
  );
  for (const { id } of viewOf(gm).page.events) await must(gm, { type: "move", event: id, time: 10 });
  expect([texts(".blow-bar-now b"), texts("[data-action=tick]").sort().join("")]).toEqual([["Ghoul ×2"], "111222"]);
  await click(".blow-bar [data-action=next]");
  expect(now(gm)).toBe("declare");
});

test("the warning of a target that is out is on the ghoul that has it, and Retarget is for that ghoul", async () => {
  const aims = { "Ghoul 1": { target: idFor("Ada") }, "Ghoul 2": { target: idFor("Brin") } };
  const { gm, must, all, texts, click } = await open([...heroes, ...ghouls()], "segments", aims, { party: 6, foes: 1 });
  await must(gm, { type: "out", who: [idFor("Brin")] });
  expect(texts(".blow-bar .is-alert .blow-bar-text")).toEqual(["Ghoul 2: Brin is already out"]);
  expect(all("[data-action=tick]").map(({ classList }) => classList.contains("is-warned"))).toEqual([false, true]);
  await click(".blow-bar [data-action=retarget]");
  await click(`.blow-menu [value="${idFor("Ada")}"]`);
  expect(
    viewOf(gm)
      .page.events.slice(0, 2)
      .map(({ target }) => target),
  ).toEqual([idFor("Ada"), idFor("Ada")]);
});

test("after a hit, a condition is for the victim, although the attacker is selected", async () => {
  const aims = { "Ghoul 1": { target: idFor("Ada") } };
  const { gm, all, click } = await open([...heroes, ghouls()[0]], "segments", aims, { party: 6, foes: 1 });
  gm.window.canvas.tokens.get(idFor("Ghoul 1")).control();
  for (const action of ["hit", "menu", "conditions"]) await click(`:is(.blow-bar, .blow-menu) [data-action=${action}]`);
  expect(all(".blow-menu [type=checkbox][value]:checked").map(({ value }) => value)).toEqual([idFor("Ada")]);
});

test("where two blows meet one defence, each button says which it answers", async () => {
  const at = { target: idFor("Ghoul 1") };
  const declarations = { Ada: at, Brin: at, "Ghoul 1": { defence: "Parry" } };
  const { texts, click } = await open([...heroes, ghouls()[0]], "segments", declarations, { party: 1, foes: 6 });
  await click(".blow-bar [data-action=miss]");
  expect(texts("[data-action=counter]")).toEqual(["Counter Ada’s last blow", "Counter this blow"]);
});

test("an invitation to move names its creature", async () => {
  const creatures = [{ ...heroes[0], stats: { blows: 4 } }, heroes[1], ghouls()[0]];
  const declarations = { Ada: { target: idFor("Ghoul 1") }, "Ghoul 1": { target: idFor("Ada") } };
  const { gm, ann, must, texts } = await open(creatures, "multiplexor", declarations);
  while (now(gm) !== "5 Ada:blow") await must(gm, { type: "next" });
  expect([texts(".blow-bar-now b", ann), texts(".is-invited", ann)]).toEqual([["Ada"], ["Brin may move 25 ft"]]);
});

test("a plain step leaves the bar's elements as they are, and sets only its words", async () => {
  const { gm, all, texts, click } = await open([...heroes, ghouls()[0]], "segments", {}, { party: 1, foes: 6 });
  await click(".blow-bar [data-action=next]");
  const changes = [];
  const observer = new gm.window.MutationObserver((records) => changes.push(...records));
  observer.observe(all(".blow-bar")[0], { subtree: true, childList: true, attributes: true });
  await click(".blow-bar [data-action=next]");
  expect(texts(".blow-bar-now b")).toEqual(["Ghoul 1"]);
  expect(changes.map(({ target }) => target.dataset.text)).toEqual(["who"]);
});

test("a player's question about a target goes when the GM hides that target", async () => {
  const { world, gm, ann, texts } = await open([...heroes, ...ghouls()], "segments", {}, { party: 6, foes: 1 });
  ann.window.canvas.tokens.get(idFor("Ghoul 2")).setTarget();
  await world.settle();
  expect(texts(".is-question p", ann)).toEqual(["Who aims at Ghoul 2?"]);
  await gm.game.combat.combatants.get(idFor("Ghoul 2")).update({ hidden: true });
  await world.settle();
  expect(texts(".is-question p", ann)).toEqual([]);
});

test("buttons say the keys that this user has, and none that has given way", async () => {
  const { world, gm, must, all } = await open([...heroes, ghouls()[0]], "multiplexor");
  const keys = () => all(".blow-bar-main button").map((each) => each.getAttribute("aria-keyshortcuts"));
  expect(keys()).toEqual(["Shift+J", "Shift+K", "Shift+.", "Shift+Z", "Shift+U"]);
  expect(all(".blow-bar-keys")[0].dataset.bar).toBe("Play by keys: Shift+/");
  await gm.game.keybindings.set("blow-by-blow", "hit", [{ key: "KeyK", modifiers: ["Shift"] }]);
  await gm.game.keybindings.set("blow-by-blow", "next", [{ key: "Digit1", modifiers: ["Alt"] }]);
  await gm.game.keybindings.set("blow-by-blow", "bar", []);
  await must(gm, { type: "next" });
  await world.settle();
  expect(keys()).toEqual(["Shift+K", null, "Alt+1", "Shift+Z", "Shift+U"]);
  expect(all(".blow-bar-keys")[0].dataset.bar).toBe("");
});

test("a stack that closes in says so, whatever its targets", async () => {
  const at = (name) => ({ target: idFor(name), distance: 50 });
  const declarations = { Ada: "none", Brin: "none", "Ghoul 1": at("Ada"), "Ghoul 2": at("Brin") };
  const { texts } = await open([...heroes, ...ghouls()], "osric", declarations, { party: 1, foes: 6 });
  expect(texts(".blow-bar-now")).toEqual(["Ghoul ×2 Closes in"]);
});

test("the GM's panel opens at the foes who have not declared, and the bar says when all have", async () => {
  const { world, gm, must, all, texts, click } = await open([...heroes, ...ghouls()], "segments");
  await gm.game.modules.get("blow-by-blow").api.open("declare");
  await world.settle();
  expect(all(".blow-panel-who")[0].selectedOptions[0].textContent).toBe("Ghoul ×2");
  for (const { name } of heroes) await must(gm, declare(name, "attack"));
  expect(texts(".blow-bar-now")).toEqual(["Declare for the foes, then begin"]);
  await click(".blow-panel [data-action=ready]");
  expect(texts(".blow-bar-now")).toEqual(["All have declared"]);
});
