import { expect, it } from "vitest";
import { GM, historyOf, viewOf } from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";
import { Table } from "./table.ts";

const history = ({ fight }, viewer = GM) =>
  historyOf(fight, viewer, 1).map((line) => words.history(line, viewOf(fight).creatures));

it.each([
  ["osric", { party: 5, foes: 2 }, "5 orc:blow"],
  ["multiplexor", undefined, "0 orc:blow"],
  ["count-up", { ada: 2, orc: 5 }, "5 orc:blow"],
])("under %s, History keeps a note whose creature is left with no event", (rules, dice, event) => {
  const table = new Table(rules, { ada: { dexterity: 18, blows: 2 }, orc: {} }).begin({}, dice).next();
  table.do("result", { event, note: "Prone" }).declare({ orc: { weapon: "mace" } });
  expect(history(table)).toHaveLength(1);
  table.declare({ orc: "none" });
  expect(history(table).slice(1)).toEqual(["Note on orc: Prone"]);
  expect(history(table, { gm: false, owns: new Set(["ada"]) })).toHaveLength(1);
  expect(history(table.declare({ orc: "attack" }).declare({ orc: "none" })).slice(1)).toEqual(["Note on orc: Prone"]);
});

it("keeps a note once when a moved blow takes over another's", () => {
  const table = new Table("multiplexor", { ada: { blows: 4 } }).begin();
  table.do("result", { event: "5 ada:blow", note: "Low" }).do("result", { event: "15 ada:blow", note: "High" });
  table.do("move", { event: "15 ada:blow", time: 5 }).do("edit", { edit: { ada: { stats: { blows: 1 } } } });
  const notes = table.fight.round.events.flatMap(({ note }) => note?.split(", ") ?? []);
  expect(notes.sort()).toEqual(["High", "Low"]);
});
