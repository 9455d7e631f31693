import assert from "node:assert/strict";
import { describe, it } from "vitest";
import {
  briefOf,
  exportFight,
  holding,
  playFightFile,
  readFightFile,
  renameCreatures,
  restOf,
} from "../../../src/engine/index.ts";
import { SETS } from "../random-commands.ts";
import { forAnyFight } from "../random-fights.ts";
import { accepted, played } from "../table.ts";

const standing = (fight) => ({
  played: briefOf(fight),
  coming: restOf(fight.round),
  conditions: holding(fight.conditions).flatMap(({ who, until, rate }) => (until ? [[who, until, rate]] : [])),
  marker: fight.round.marker,
  roster: fight.roster.map(({ id, side, out, left }) => [id, side, out !== undefined, left]),
});

describe.each(SETS)("the export of any fight under %s", (rules) => {
  it("plays to the same moments, with the same events to come", () => {
    forAnyFight(rules, () => {
      let steps = 0;
      return ({ fight }) => {
        // A fight that has not started is started by its file.
        if (fight.phase === "setup" || (++steps > 8 && steps % 5)) return;
        const text = JSON.stringify(exportFight(fight));
        assert.deepEqual(standing(played(text)), standing(fight));
      };
    });
  });

  it("does so under other ids too, and can be begun from its start", () => {
    forAnyFight(rules, () => {
      let steps = 0;
      return ({ fight }) => {
        if (steps++ % 12) return;
        const { file } = accepted(readFightFile(JSON.stringify(exportFight(fight))));
        const renamed = renameCreatures(file, (id) => id.replace("c", "d"));
        const expected = JSON.stringify(standing(played(file))).replace(/\bc(\d+)\b/g, "d$1");
        assert.deepEqual(JSON.parse(JSON.stringify(standing(played(renamed)))), JSON.parse(expected));
        // A condition that runs out before the first event has ended by then.
        const begun = briefOf(accepted(playFightFile(renamed, "start")).fight);
        assert.deepEqual(
          begun.filter((moment) => !moment.endsWith(":end")),
          [],
        );
      };
    });
  });
});
