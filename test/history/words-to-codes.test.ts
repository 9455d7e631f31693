import { expect, test } from "vitest";
import { exportFight } from "../../src/engine/index.ts";
import { withCodes } from "../../src/history/index.ts";
import { played, Table } from "../engine/table.ts";

const GERMAN = { dead: "tot", defeated: "besiegt", counter: "Konter" };

/** As the last release left it, under a GM who had German. */
function inWords() {
  const table = new Table("osric", { otho: {}, ghoul: { routine: ["claw", "bite"] }, orc: {}, ogre: {} });
  table.begin({ otho: { label: "sword/dagger" } }, { party: 3, foes: 2 });
  table.do("add", { who: "otho", label: "Konter" }).do("out", { who: ["orc"], reason: "tot", again: true });
  table.do("edit", { edit: { ogre: { defeated: true } } }).do("out", { who: ["ogre"], reason: "besiegt", again: true });
  return JSON.parse(JSON.stringify(table.nextRound().fight, (key, value) => (key === "parts" ? undefined : value)));
}

test("deaths, counter-blows and routines that were stored as words become codes, and are exported as codes", () => {
  const fight = withCodes(inWords(), GERMAN);
  for (const { roster, history } of [fight, played(exportFight(fight))]) {
    expect(roster.map(({ out }) => out)).toEqual([undefined, undefined, "dead", "defeated"]);
    expect(history[0].events.map(({ label, parts, counter, lost }) => parts ?? counter ?? lost?.note ?? label)).toEqual(
      ["sword/dagger", true, ["claw", "bite"], "dead", "defeated"],
    );
  }
});

test("one who is marked defeated is known to have fallen in a language that nobody here has", () => {
  const { roster } = withCodes(inWords(), { dead: "mort", defeated: "vaincu", counter: "Riposte" });
  expect(roster.at(-1).out).toBe("defeated");
});
