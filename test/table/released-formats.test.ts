// What users stored with a release. A released format's fixtures are never changed.
// Until a format is released, `npm run fixture` makes its fixture again.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { briefOf, playFightFile, readFightFile } from "../../src/engine/index.ts";
import { FORMAT } from "../../src/history/index.ts";
import { readVariants } from "../../src/engine/formats/house-rules.ts";
import { GENERATIONS } from "../host/harness/index.ts";
import { historyIn } from "./stored-history.ts";
import { api, combatOf, events, ID, idFor, now, plain, seat, stored, viewOf } from "./seats.ts";

const fixture = (name, format = 1) => readFileSync(`test/fixtures/format-${format}/${name}.json`, "utf8");
const TENS = { id: "segments", name: "Tens", options: { die: 10, weaponSpeed: false } };
const ROUND = [
  "1 Troll:blow",
  "2 Lurker:blow",
  "3 Troll:blow",
  "6 event:effect",
  "8 Mage:begin",
  "9 Fighter:blow",
  "9 Troll:blow",
  "3 Mage:effect",
];

describe.each(GENERATIONS)("what was stored, in generation %i", (generation) => {
  const open = (format?) => seat({ generation, creatures: [], data: JSON.parse(fixture("world", format)) });

  test.each([1, 2])("an encounter of format %i opens whole without a write, and goes back and on", async (format) => {
    const { world, gm, ann, must } = await open(format);
    expect(stored(world).flags[ID].format).toBe(format);
    expect([world.writes, viewOf(gm).pages, now(gm), events(gm), events(gm, "held")]).toEqual([
      [],
      [0, 1, 2, 3, 4, 5, 6],
      "3 Troll:blow",
      ROUND,
      ["2 Lurker:blow"],
    ]);
    expect(viewOf(gm).page.events[0]).toMatchObject({ label: "claw", hit: true, note: "3 hp" });
    expect(JSON.stringify(viewOf(ann))).not.toMatch(/Lurker|bite/);
    await must(gm, { type: "redo" });
    await must(gm, { type: "next" });
    await gm.reload();
    expect([stored(world).flags[ID].format, now(gm), now(ann)]).toEqual([FORMAT, "8 Mage:begin", "8 Mage:begin"]);
    await must(gm, { type: "undo" });
    expect(now(ann)).toBe("6 event:effect");
    for (let i = 0; i < 100; i++) await api(gm).send({ type: "undo" }, { combat: combatOf(gm) });
    expect(combatOf(gm).round).toBe(3);
    await must(gm, { type: "next", through: "round" });
    expect(combatOf(ann).round).toBe(4);
  });

  test("settings and actor flags are honoured", async () => {
    const { world, gm } = await open();
    const combatants = ["Troll", "Fighter", "Mage"].map((name) => ({ tokenId: idFor(name), sceneId: idFor("scene") }));
    const combat = await gm.window.Combat.create({ combatants });
    await world.settle();
    const { page, creatures } = plain(api(gm).view(combat));
    expect(page.rules).toMatchObject({
      variant: "Tens",
      options: TENS.options,
      weapons: [{ name: "maul", factor: 10, feet: 4 }],
    });
    expect(creatures[0].stats.routine).toEqual(["claw", "claw", "bite"]);
    const ann = await world.connect("ann");
    for (const [id, card] of [
      [creatures[1].id, "Old Faithful"],
      [creatures[2].id, "Web"],
    ]) {
      await api(ann).open("declare", ann.game.combats.get(combat.id));
      const panel = ann.document.querySelector(".blow-declare");
      Object.assign(panel.querySelector("[name=who]"), { value: id }).dispatchEvent(
        new ann.window.Event("input", { bubbles: true }),
      );
      await world.settle();
      expect(panel.textContent).toContain(card);
    }
  });

  test("an export goes on where it was made", async () => {
    const { gm } = await seat({ generation, creatures: [], users: ["gm"] });
    await api(gm).importFight(fixture("export"), { combat: combatOf(gm) });
    expect([now(gm), events(gm)]).toEqual(["3 Troll:blow", ROUND]);
  });
});

test.each([2, FORMAT])("Redo and Undo show all that they showed when format %i was written", async (format) => {
  const { world, history } = JSON.parse(fixture("history", format));
  expect(world.combats[0].flags[ID].format).toBe(format);
  expect(await historyIn(".", world)).toEqual(history);
});

test("format 3 opens as it was stored, with its Redo, and Undo shows all that it showed", async () => {
  const { world, history } = JSON.parse(fixture("history", 3));
  // That release ended a condition as it opened, so its first Undo shows what was stored.
  const [, ...undone] = history;
  const [opened, ...rest] = await historyIn(".", world);
  expect([`undo: ${opened}`, rest.slice(-undone.length)]).toEqual([undone[0], undone]);
  expect(rest.filter((line) => line.startsWith("redo"))).toHaveLength(2);
});

test("format 1's files are read", () => {
  expect(readVariants(fixture("house-rules"))).toEqual([TENS]);
  const lines = briefOf(playFightFile(readFightFile(fixture("export")).file).fight).map((line) =>
    line.replace(/0+:/g, ":"),
  );
  expect([lines[0], lines.at(-1)]).toEqual(["S 1 Lurker:blow Troll:blow", "6 1 Troll:blow"]);
});
