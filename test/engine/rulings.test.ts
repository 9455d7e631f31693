// A ruling is kept, and is the one that was meant.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { exportFight, historyOf, perform, permit, viewOf } from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";
import { cast, lizardMen, played, Table } from "./table.ts";

const playerOf = (...ids) => ({ gm: false, owns: new Set(ids) });
const party = playerOf("djaron", "otho", "higgins", "mage", "archer", "hero");
const sleep = { who: ["lz1", "lz2", "lz3", "lz5"], reason: "asleep" };

function byPlayer(table, command) {
  table.fight = perform(table.fight, permit(table.fight, party, command));
  return table;
}
const done = (table, name) => byPlayer(table, { type: "next", events: [table.id(name)] });
const present = (table, viewer) => {
  const { now, creatures } = viewOf(table.fight, viewer);
  return `${now[0].time} ${words.who(now[0], creatures)}: ${words.aimed(now[0], creatures)}`;
};

describe("placing a creature again", () => {
  it.each([
    ["edit", { edit: { lucius: { stats: { blows: 2 } } } }],
    ["dice", { dice: { party: 2 } }],
    ["declare", { declare: { lucius: { action: "attack", weapon: "dagger", target: "lz4" } } }],
  ])("by %s keeps a blow that was moved, with its note", (type, fields) => {
    const table = lizardMen().do("move", { event: "6 lucius:blow", time: 9 });
    table.do("result", { event: "9 lucius:blow", note: "flanking" }).do(type, fields);
    expect(table.event("9 lucius:blow")).toMatchObject({ byHand: true, note: "flanking", state: "coming" });
    expect(table.coming.match(/lucius/g)).toHaveLength(type === "edit" ? 2 : 1);
  });

  it("keeps the note and the target of a blow that the rules move", () => {
    const table = lizardMen().do("result", { event: "5 lz4:blow", note: "bite" });
    table.do("retarget", { event: "3 lz4:blow", target: "otho" }).do("dice", { dice: { lizards: 6 } });
    const blows = viewOf(table.fight).page.events.filter(({ who }) => who === "lz4");
    expect(blows.map(({ target, note }) => `${target} ${note}`)).toEqual([
      "djaron undefined",
      "otho undefined",
      "otho bite",
    ]);
  });

  it("keeps a later blow that was moved on a running clock", () => {
    const table = new Table("count-up", { hero: { speed: 3 }, orc: {} }).begin({}, { hero: 1, orc: 12 });
    table.do("move", { event: "4 hero:blow", time: 6 }).do("edit", { edit: { hero: { stats: { speed: 2 } } } });
    expect(table.coming).toBe("1 hero:blow | 6 hero:blow | 8 hero:blow | 10 hero:blow");
  });
});

it("a player's Done leaves a landing, and what follows it, to the GM", () => {
  const table = done(done(lizardMen().until("5 djaron:effect"), "5 djaron:effect"), "5 otho:blow");
  expect(viewOf(table.fight).now).toMatchObject([{ label: "Sleep", done: true }]);
  table.do("out", sleep).next();
  expect(table.coming).toBe("5 oceanus:blow lz4:blow | 6 lucius:blow | 7 higgins:blow");
});

it("the history tells of sleepers after the spell, and of a newcomer at the marker's time", () => {
  const told = ({ fight }) =>
    historyOf(fight, { gm: true }, 1).map(
      (line) => `${(line.event ?? line.at)?.time ?? "-"} ${words.history(line, viewOf(fight).creatures)}`,
    );
  const table = lizardMen().until("5 djaron:effect").do("out", sleep);
  const expected = ["5 Djaron: Sleep lands", expect.stringMatching(/^- Out \(asleep\)/)];
  expect(told(table).slice(13, 15)).toEqual(expected);
  table.until("6 lucius:blow").do("leave", { who: ["richmond"] });
  expect(told(table).slice(13, 15)).toEqual(expected);
  expect(told(table).at(-1)).toBe("6 Leaves: Richmond");
});

it("the history tells of one whom a blow felled after that blow, even at a landing", () => {
  const table = lizardMen()
    .until("4 richmond:blow")
    .do("next", { hit: true })
    .do("out", { who: ["lz1"] });
  const lines = historyOf(table.fight, { gm: true }, 1).filter(({ event }) => !event?.lost);
  expect(lines.slice(-2)).toMatchObject([{ event: { who: "richmond" } }, { type: "out" }]);
});

it("a move to exactly a time that has gone by is refused", () => {
  const table = lizardMen().until("5 djaron:effect");
  const to = (time) => table.refuses("move", { event: "7 higgins:blow", time, exactly: true });
  expect([to(2), to(5)]).toEqual(["goneBy", "accepted"]);
});

describe("while a hidden creature acts", () => {
  const hide = (table, id) => table.do("edit", { edit: { [id]: { hidden: true } } });

  it("a hidden spell that lands next stays hidden", () => {
    const table = lizardMen({ lz1: cast(3, { label: "Fireball", target: "higgins", secret: true }) });
    hide(table, "lz5").until("5 lz5:blow");
    expect(present(table, party)).toBe("6 Lizard man 1: Acts");
    expect(JSON.stringify(viewOf(table.fight, party))).not.toContain("Fireball");
    expect(JSON.stringify(viewOf(table.next(2).fight, party))).toContain("Fireball");
  });

  it("its hit spoils a spell whose landing the player has already ended", () => {
    const table = hide(Table.of(readFileSync("samples/osric-spell.json", "utf8")), "orc");
    table.do("retarget", { event: "5 orc:blow", target: "mage" }).until("5 orc:blow");
    done(table, "6 mage:effect").do("next", { hit: true });
    expect(table.event("6 mage:effect").lost.cause).toBe("spoiled");
  });

  const ambush = () =>
    new Table("individual", { hero: {}, orc: { hidden: true }, imp: {} }).begin({}, { hero: 4, orc: 2, imp: 7 });

  it("the GM rules on whom it hit before a blow that was ended early is passed", () => {
    const table = done(ambush(), "4 hero:blow").do("next", { hit: true });
    expect(table.do("out", { who: ["hero"] }).event("4 hero:blow").state).toBe("lost");
    expect(done(ambush(), "4 hero:blow").do("next", { hit: false }).coming).toBe("7 imp:blow");
  });

  it("Act now is at the time that the player sees", () => {
    const table = ambush();
    const event = table.id("4 hero:blow");
    byPlayer(byPlayer(table, { type: "hold", event }), { type: "act", event });
    expect(table.coming).toBe("2 orc:blow | 7 hero:blow | 7 imp:blow");
  });
});

it("a hidden trap can be revealed, and hidden again", () => {
  const table = lizardMen().do("add", { label: "Pit", time: 6, secret: true });
  const shown = (hidden) => JSON.stringify(viewOf(table.do("hide", { event: "6 event:effect", hidden }).fight, party));
  expect([shown(false).includes("Pit"), shown(true).includes("Pit")]).toEqual([true, false]);
  expect(table.refuses("hide", { event: "6 lucius:blow", hidden: true })).toBe("notHideable");
});

it("exports the aim of a blow that was carried into a round still being declared", () => {
  const table = new Table("segments", { a: { speed: 9 }, b: {} }).begin({}, { party: 6, foes: 1 }).nextRound();
  table.do("aim", { who: ["a"], target: "b", once: true });
  expect(played(exportFight(table.fight)).round.events).toMatchObject([{ who: "a", target: "b" }]);
});
