import { describe, expect, it } from "vitest";
import {
  exportFight,
  GM,
  newFight,
  pageOf,
  performAtTable,
  readCommand,
  TABLE_PREFERENCES,
  viewOf,
} from "../../../src/engine/index.ts";
import { range } from "../../../src/util/index.ts";
import { cases } from "../../cases.ts";
import { SETS } from "../random-commands.ts";
import { played } from "../table.ts";
import { CAST, UntidyTable } from "../untidy-table.ts";

const FIGHTS = Number(process.env.UNTIDY_FIGHTS ?? cases(4));
const pagesOf = (fight) => viewOf(fight).pages.map((number) => pageOf(fight, GM, number));

function seatAtEngine(rules, rollsReported) {
  const settings = { rollsReported, recordsWounds: true, movesOn: true, spoils: "ask" };
  let [fight, serial] = [newFight({ id: rules }, { ...TABLE_PREFERENCES, ask: true }), 0];
  const send = (command) => void (fight = performAtTable(fight, readCommand(command), settings));
  const observe = async (saw) => (send({ type: "observe", saw: { id: `seen${++serial}`, ...saw } }), `seen${serial}`);
  send({ type: "join", creatures: CAST.map(({ id, side }) => ({ id, side })) });
  send({ type: "start" });
  return {
    fight: () => fight,
    view: () => viewOf(fight),
    pages: () => pagesOf(fight),
    id: (name) => name,
    send,
    roll: (roll) => observe({ kind: "attack", ...roll }),
    use: (use) => observe({ kind: "use", ...use }),
    change: (who, points, roll) =>
      observe({
        kind: points > 0 ? "wound" : "healing",
        who,
        amount: Math.abs(points),
        source: roll ? { roll } : undefined,
      }),
    between() {},
  };
}

describe.each([
  ["rolls", { rolls: true }],
  ["rolls and the sources of wounds", { rolls: true, sources: true }],
  ["no rolls", { rolls: false }],
])("an untidy table whose game system reports %s", (_, system) => {
  it(
    "records nothing false, accounts for every hit point, and exports as it is",
    async () => {
      const total = { blows: 0, whole: 0 };
      for (const [i, rules] of SETS.entries()) {
        for (const seed of range(FIGHTS, 1000 * i)) {
          const seat = seatAtEngine(rules, system.rolls);
          const { blows, whole } = await new UntidyTable(seat, seed, system).play(3).catch((error) => {
            throw new Error(`${rules}, seed ${seed}: ${error.message}`, { cause: error });
          });
          Object.assign(total, { blows: total.blows + blows, whole: total.whole + whole });
          const again = played(JSON.stringify(exportFight(seat.fight())));
          const record = (fight) => pagesOf(fight).map(({ events, observations }) => ({ events, observations }));
          expect(record(again)).toEqual(record(seat.fight()));
        }
      }
      if (process.env.UNTIDY_FIGHTS) console.log(system, total);
      expect(total.blows).toBeGreaterThan(FIGHTS * 100);
      if (system.rolls) expect(total.whole / total.blows).toBeGreaterThanOrEqual(0.9);
    },
    60_000 + 10_000 * FIGHTS,
  );
});
