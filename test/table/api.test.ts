import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as engine from "../../src/engine/public/index.ts";
import { GENERATIONS } from "../host/harness/index.ts";
import { api, combatOf, count, declare, events, idFor, now, openTable, plain, seat, seatUnseen } from "./seats.ts";

const examples = [...readFileSync("docs/api.md", "utf8").matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
const example = (start) => examples.find((code) => code.startsWith(`// ${start}`));
const macro = (client, start) => client.window.eval(`(async () => {${example(start)}})()`);

// A name may be added to these lists, and none may ever leave them.
test("the public names are all there", async () => {
  const gm = await (await openTable({})).connect("gm");
  expect(Object.keys(api(gm)).sort().join(" ")).toBe(
    "exportFight importFight open registerAdapter registerRules send view",
  );
  expect(Object.keys(engine).sort().join(" ")).toBe(
    "COMMAND_TYPES LIMITS WEAPONS allRules applyCommand briefOf exportFight findWeapon historyOf newFight pageOf playFightFile previewDeclaration readFightFile registerRules viewOf",
  );
  expect(engine.allRules().map(({ id }) => id)).toEqual([
    "multiplexor",
    "segments",
    "osric",
    "individual",
    "speed-chart",
    "count-up",
    "speed-factor",
    "strike-ranks",
    "count-down",
    "phases",
  ]);
});

describe.each(GENERATIONS)("generation %i", (generation) => {
  test("the manual's macros do what they say", async () => {
    expect(examples).toHaveLength(5);
    const world = await openTable({ generation });
    const gm = await world.connect("gm");
    const combat = await api(gm).importFight(readFileSync("samples/lizard-men.json", "utf8"));
    await world.settle();
    const landed = await macro(gm, "Keep a list");
    expect(plain(await macro(gm, "Who acts now"))).toEqual(["Lizard man 1 at 1"]);
    expect(plain([await macro(gm, "Put every"), await macro(gm, "Light")])).toEqual([{ ok: true }, { ok: true }]);
    expect(plain(await macro(gm, "Who acts now"))).toEqual(["Lizard man 4 at 1"]);
    while (combat.round === 1) await combat.nextTurn();
    expect(plain(landed)).toEqual(["The keg goes up in round 1", "Sleep in round 1"]);
  });

  test("the manual's set of rules plays", async () => {
    const code = example("A set of rules");
    expect(code.split("\n").length).toBeLessThan(60);
    const creatures = [{ name: "Anna", owner: "ann", stats: { blows: 2 } }, { name: "Orc" }];
    const { gm, ann, must, press } = await seat({ generation, creatures, rules: "high-d20", system: { script: code } });
    await press(gm, "startCombat");
    await must(gm, declare("Orc", { action: "cast", time: 4 }));
    await must(gm, { type: "next", dice: { [idFor("Anna")]: 18, [idFor("Orc")]: 17 } });
    expect(events(gm)).toEqual(["3 Anna:blow", "4 Orc:begin", "8 Orc:effect", "8 Anna:blow"]);
    expect(ann.ui.combat.element.querySelector(".blow").textContent).toContain("Count 8");
    expect(() => api(gm).registerRules({ id: "half", name: "Half" })).toThrow("These rules have no usable “clock”.");
  });

  test("hooks tell each user of the steps, landings and rounds that they may know of", async () => {
    const creatures = [
      { name: "Anna", owner: "ann", stats: { dexterity: 18 } },
      { name: "Lurker", hidden: true },
      { name: "Orc", stats: { dexterity: 3 } },
    ];
    const { gm, ann, must, press } = await seatUnseen({ generation, creatures, rules: "multiplexor" });
    const [forGM, forAnn] = [gm, ann].map((client) =>
      ["step", "landing", "round"].map((name) => count(client, `blowByBlow.${name}`)),
    );
    const turnsForAnn = count(ann, "combatTurnChange");
    await must(gm, declare("Lurker", { action: "trigger", time: 0 }));
    await press(gm, "startCombat");
    await press(gm, "nextTurn", 4);
    expect([combatOf(ann).round, now(ann)]).toEqual([2, "0 Anna:blow"]);
    expect([forGM, forAnn].map((told) => told.map(({ length }) => length))).toEqual([
      [5, 1, 2],
      [3, 0, 2],
    ]);
    expect(turnsForAnn.map(([, , { combatantId }]) => combatantId)).not.toContain(idFor("Lurker"));
  });
});
