import { describe, expect, it } from "vitest";
import { attempt, permit, viewOf } from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";
import { cast, Table } from "./table.ts";

const ROSTER = { mage: {}, otho: { side: "party" }, orc: {}, ogre: {} };
const PLAYER = { gm: false, owns: new Set(["mage", "otho"]) };
const ORC = "3 orc:blow";

/** The mage has begun a spell, Otho has struck, and the marker is on the orc. */
const midRound = (declare = {}) =>
  new Table("osric", ROSTER).begin({ mage: cast(4), ...declare }, { party: 3, foes: 2 }).next(2);

describe("a report", () => {
  it("gives the present blow its result, and leaves the marker", () => {
    const table = midRound().do("report", { event: ORC, hit: true, rolls: 1, target: "otho" });
    table.do("report", { event: ORC, damage: 4 }).do("report", { event: ORC, damage: 2, target: "mage" });
    expect(table.event(ORC)).toMatchObject({ state: "now", made: true, target: "otho" });
    expect(words.result(table.next().event(ORC))).toBe("Hit, 6 hp");
  });

  it("is refused for a later moment", () => {
    expect(midRound().refuses("report", { event: "6 mage:effect", hit: true })).toBe("notPlayed");
  });

  it("never overrides a result given by hand", () => {
    const missed = midRound().do("next", { hit: false });
    const { fight } = missed;
    expect(missed.do("report", { event: ORC, damage: 3, target: "otho" }).fight.round.events).toBe(fight.round.events);
    const struck = midRound({ orc: { target: "otho" } }).do("next", { hit: true });
    struck.do("report", { event: ORC, hit: false, target: "mage" }).do("report", { event: ORC, damage: 3 });
    expect(struck.event(ORC)).toMatchObject({ hit: true, damage: 3, target: "otho" });
  });

  it("spoils a spell unless told not to, and a miss by hand gives it back", () => {
    const report = { event: ORC, damage: 3, target: "mage" };
    expect(midRound().do("report", { ...report, spoils: false }).coming).toContain("mage:effect");
    const table = midRound().do("report", report);
    expect(table.coming).not.toContain("mage:effect");
    expect(table.do("result", { event: ORC, hit: false }).coming).toContain("mage:effect");
    expect(words.result(table.event(ORC))).toBe("Miss");
  });

  it("outlasts a new placing, and its maker's fall", () => {
    const table = midRound().do("report", { event: ORC, damage: 3, target: "otho" });
    table.do("edit", { edit: { orc: { stats: { blows: 2 } } } }).do("out", { who: ["orc"] });
    expect(table.event(ORC)).toMatchObject({ state: "now", damage: 3 });
  });

  it("tells players their own side's damage only", () => {
    const table = midRound().do("report", { event: ORC, damage: 3, target: "otho" });
    table.do("report", { event: "2 otho:blow", damage: 5, target: "orc" });
    const hits = viewOf(table.fight, PLAYER).page.events.filter(({ hit }) => hit);
    expect(hits.map((event) => words.result(event))).toEqual(["Hit", "Hit, 3 hp"]);
  });
});

describe("aiming", () => {
  it("keeps what was declared, or what stands", () => {
    const table = new Table("osric", ROSTER)
      .begin({ mage: cast(4) })
      .do("aim", { who: ["mage", "otho"], target: "orc" });
    expect(table.fight.round.declared).toMatchObject({
      mage: { action: "cast", target: "orc" },
      otho: { action: "attack", target: "orc" },
    });
  });

  it("in play, turns the next blow that has not been made, and those of later rounds", () => {
    const table = midRound({ orc: { target: "otho", blows: 2 } }).do("report", { event: ORC, hit: true });
    table.do("aim", { who: ["orc", "ogre"], target: "mage" }).do("aim", { who: ["otho", "mage"], target: "ogre" });
    const targets = () => viewOf(table.fight).page.events.map(({ who, target }) => `${who} ${target}`);
    expect(targets().filter((each) => !each.startsWith("mage"))).toEqual([
      "otho undefined",
      "orc otho",
      "ogre mage",
      "orc mage",
    ]);
    expect(table.event("6 mage:effect").target).toBe("ogre");
    table.nextRound({ party: 3, foes: 2 });
    expect(targets()).toEqual(expect.arrayContaining(["otho ogre", "ogre mage", "orc mage", "mage undefined"]));
  });

  it("is for a player's own creatures, at what they can see", () => {
    const { fight } = new Table("osric", { ...ROSTER, lurker: { hidden: true } }).begin();
    const ask = (who, target) =>
      attempt(() => permit(fight, PLAYER, { type: "aim", who: [who], target })).refusal?.code;
    expect([ask("otho", "orc"), ask("orc", "otho"), ask("otho", "lurker")]).toEqual([undefined, "notYours", "nobody"]);
  });
});
