import { expect, test } from "vitest";
import { exportFight } from "../../src/engine/index.ts";
import { cast, played, Table } from "./table.ts";

const back = { creatures: [{ id: "mage" }], back: true };
const DICE = {
  multiplexor: undefined,
  "speed-chart": undefined,
  segments: { party: 2, foes: 3 },
  osric: { party: 3, foes: 2 },
  individual: { mage: 2, orc: 3 },
  "count-up": { mage: 2, orc: 3 },
};

test.each(Object.entries(DICE))("under %s, one who leaves and comes straight back has lost nothing", (rules, dice) => {
  for (const declared of [{}, cast(3)]) {
    const table = new Table(rules, { mage: {}, orc: { blows: 2 } }).begin({ mage: declared }, dice);
    table.do("add", { label: "Fuse", time: 9 });
    for (let stop = 0; stop < 2; stop++, table.next()) {
      const { events } = table.fight.round;
      table.do("leave", { who: ["mage"] }).do("join", back);
      expect(table.fight.round.events).toEqual(events);
      expect(played(exportFight(table.fight)).round.events).toEqual(events);
    }
  }
});

test("a landing that the marker passed meanwhile comes next", () => {
  const table = new Table("multiplexor", { mage: { dexterity: 18 }, orc: { blows: 4 } }).begin({ mage: cast(2) });
  table
    .next()
    .do("leave", { who: ["mage"] })
    .next(2)
    .do("join", back);
  expect(table.coming).toBe("5 mage:effect | 10 orc:blow | 15 orc:blow");
  expect(table.refuses("join", back)).toBe("nobody");
});
