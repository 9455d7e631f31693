// What blows leave behind, at a table with sheets.
import { expect, test } from "vitest";
import { combatOf, ID, idFor, viewOf } from "./seats.ts";
import { underSystem } from "./system-table.ts";

const [BRUNNA, ORC] = [idFor("Brunna"), idFor("Orc 1")];
const DICE = { party: 3, foes: 2 };

async function atTable(system, options) {
  const table = await underSystem(system, { users: ["gm"], ...options });
  const { gm, token, settled, must } = table;
  const path = system === "ose" ? "system.hp" : "system.attributes.hp";
  const sheet = (name) => gm.window.foundry.utils.getProperty(token(gm, name).actor, path);
  const question = () => viewOf(gm).questions[0];
  return {
    ...table,
    ...{ sheet, question },
    setPoints: (name, points) => settled(token(gm, name).actor.update({ [path]: points })),
    answer: (choice, more) => must({ type: "answer", question: question().id, choice, ...more }),
    nextRound: async () => {
      await must({ type: "next", through: "round" });
      await must({ type: "next", dice: DICE });
    },
    out: (id) => viewOf(gm).creatures.find((each) => each.id === id).out,
  };
}

test.each(["ose", "dnd5e"])(
  "under %s an ongoing effect is applied once, and Undo gives the points back",
  async (system) => {
    const { gm, world, must, place, sheet, setPoints, nextRound } = await atTable(system);
    await setPoints("Orc 1", { value: 9, max: 9 });
    await place();
    await must({ type: "condition", who: [ORC], label: "Burning", every: "1 round", amount: "-1d6" });
    await nextRound();
    const points = [];
    world.queueDice(4);
    for (const type of ["next", "back", "next", "undo", "redo", "back"]) {
      await must({ type });
      points.push(sheet("Orc 1").value);
    }
    expect(points).toEqual([5, 5, 5, 9, 5, 5]);

    // A new ruling drops what had followed, and the stop is played afresh.
    await must({ type: "condition", who: [BRUNNA], label: "Blessed" });
    await must({ type: "next" });
    expect(sheet("Orc 1").value).toBe(5);
    const { events, observations } = viewOf(gm).page;
    expect(events.filter(({ applied, damage }) => applied ?? damage)).toMatchObject([{ kind: "ongoing", applied: -4 }]);
    expect(observations).toEqual([]);
  },
);

test("a character at −3 is offered Dying, loses 1 a round, and is asked Dead at −10", async () => {
  const { must, place, sheet, setPoints, nextRound, question, answer, out } = await atTable("ose");
  await place();
  await setPoints("Brunna", { value: -8 });
  expect(question()).toMatchObject({ kind: "dying", figure: -8 });
  await answer("yes");
  await nextRound();
  await must({ type: "next" });
  expect([sheet("Brunna").value, out(BRUNNA), question()]).toEqual([-9, "dying", undefined]);
  await nextRound();
  await must({ type: "next", through: "round" });
  expect(question()).toMatchObject({ kind: "dead", figure: -10 });
  await setPoints("Brunna", { value: 2 });
  await answer("yes");
  expect(out(BRUNNA)).toBeUndefined();
});

test("a monster that regenerates is Down, and is offered Back in above 0", async () => {
  const { gm, token, settled, must, place, setPoints, nextRound, question, answer, out } = await atTable("ose");
  await settled(token(gm, "Orc 1").actor.setFlag(ID, "stats", { format: 1, always: "Regenerating, +3 each round" }));
  await place();
  await setPoints("Orc 1", { value: -1 });
  await answer("yes");
  expect(out(ORC)).toBe("down");
  await nextRound();
  await must({ type: "next" });
  expect(question()).toMatchObject({ kind: "back", figure: 2 });
  await answer("yes");
  expect(viewOf(gm).conditions.map(({ label }) => label)).toEqual(["Regenerating"]);
});

test("a weapon's rider asks for a save, its length is the GM's secret, and no roll passes the victim's blow", async () => {
  const table = await atTable("ose", { users: ["gm", "ann"], settings: { [`${ID}.moveOn`]: true } });
  const { gm, ann, itemOf, settled, place, attack, question, answer, blow } = table;
  await settled(itemOf(gm, "Brunna").setFlag(ID, "stats", { format: 1, onHit: "Paralysed, 1d4 turns, out" }));
  await place();
  await attack(gm, "Brunna", 19, ["Orc 1"]);
  await attack(gm, "Orc 2", 2, ["Brunna"]);
  expect([question().kind, blow("Orc 1").state, blow("Orc 2").state]).toEqual(["save", "now", "coming"]);
  await answer("yes", { condition: question().condition });
  expect(viewOf(gm).conditions).toMatchObject([{ who: ORC, label: "Paralysed", until: expect.anything() }]);
  expect(viewOf(ann).conditions.map(({ label, until }) => [label, until])).toEqual([["Paralysed", undefined]]);
  expect(viewOf(gm).round).toBe(2);
});

test.each(["in", "after"])("under dnd5e a sustained spell ends with concentration, %s the fight", async (when) => {
  const { gm, itemOf, token, settled, must, place } = await atTable("dnd5e");
  const item = itemOf(gm, "Brunna", "Sleep").id;
  await place({
    action: "cast",
    label: "Sleep",
    item,
    time: 0,
    target: ORC,
    condition: { out: true, sustained: true },
  });
  const data = { name: "Concentrating", statuses: ["concentrating"], flags: { dnd5e: { item: { id: item } } } };
  const [effect] = await settled(token(gm, "Brunna").actor.createEmbeddedDocuments("ActiveEffect", [data]));
  for (let i = 0; i < 2; i++) await must({ type: "next" });
  expect(viewOf(gm).conditions).toHaveLength(1);
  if (when === "after") await settled(combatOf(gm).delete());
  expect(token(gm, "Orc 1").actor.effects.size).toBe(1);
  await settled(effect.delete());
  expect([combatOf(gm) ? viewOf(gm).conditions : [], token(gm, "Orc 1").actor.effects.size]).toEqual([[], 0]);
});

test("a player's concentration ends her spell once the GM has come forward, and drops no ruling", async () => {
  const { gm, ann, token, settled, must, place, blow } = await atTable("dnd5e", { users: ["gm", "ann"] });
  await place();
  await must({ type: "condition", who: [ORC], label: "Hexed", sustained: true, caster: BRUNNA });
  const data = { name: "Concentrating", statuses: ["concentrating"], flags: { dnd5e: { item: { id: "hex" } } } };
  const [effect] = await settled(token(ann, "Brunna").actor.createEmbeddedDocuments("ActiveEffect", [data]));
  await must({ type: "next", hit: true });
  await must({ type: "back" });
  await settled(effect.delete());
  await must({ type: "next" });
  expect([blow("Brunna").hit, viewOf(gm).conditions]).toEqual([true, []]);
});

test("an added event's time may be dice, and a round's last landing can be given its condition afterwards", async () => {
  const { gm, world, must, place } = await atTable("ose");
  await place({ action: "cast", label: "Sleep", time: 6 });
  world.queueDice(2);
  await must({ type: "add", label: "Guards", after: "1d4+1 rounds" });
  const { events } = viewOf(gm).page;
  expect(events.at(-1)).toMatchObject({ label: "Guards", round: 4 });
  await must({ type: "next", through: "round" });
  const landing = events.find(({ begin }) => begin);
  await must({ type: "condition", event: landing.id, who: [ORC], label: "Asleep", lasts: "2 rounds", out: true });
  expect(viewOf(gm).conditions).toMatchObject([{ until: { round: 3, time: landing.time } }]);
  expect(combatOf(gm).round).toBe(2);
});
