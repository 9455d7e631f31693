import { expect, it } from "vitest";
import { briefOf, exportFight } from "../../src/engine/index.ts";
import { brief, played } from "./table.ts";

const roster = { archer: { weapon: "long bow" }, thief: { weapon: "dagger" } };
const rounds = [{ dice: { party: 4, foes: 6 } }];

it("a bow that is not declared strikes once in a file, unless the file says that bows shoot", () => {
  expect(brief("segments", roster, rounds).match(/archer/g)).toHaveLength(1);
  expect(brief("segments", roster, rounds, { bowsShoot: true })).toBe(
    "1: 2 archer:blow | 6 thief:blow | 7 archer:blow",
  );
});

it("an export says so", () => {
  const combatants = [{ id: "archer", side: "party", weapon: "long bow" }];
  const fight = played({ rules: "segments", bowsShoot: true, combatants, rounds: [{ dice: { party: 4 } }] });
  expect(briefOf(played(exportFight(fight)))).toEqual(["1 2 archer:blow", "1 4 archer:blow"]);
});
