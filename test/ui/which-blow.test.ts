import { describe, expect, it } from "vitest";
import { GM, pageOf, viewOf } from "../../src/engine/index.ts";
import { blowForWound, eventForItemUse, recentIn } from "../../src/ui/reports/which-blow.ts";
import { cast, Table } from "../engine/table.ts";

const ROSTER = { otho: {}, mage: { side: "party" }, orc: {}, ogre: {}, troll: { routine: ["claw", "bite"] } };
const AIMS = { otho: { target: "orc" }, orc: { target: "otho" }, ogre: { target: "otho" }, troll: { target: "mage" } };

/** The mage's begin and then Otho in segment 2, the monsters together in 3, and the spell in 4. */
const round = () => new Table("osric", ROSTER).begin({ ...AIMS, mage: cast(2) }, { party: 3, foes: 2 });
const atOrc = () => round().next(2);

const recent = ({ fight }) => recentIn(viewOf(fight), (number) => pageOf(fight, GM, number));
const said = ({ sure, unsure }) => sure?.who ?? unsure.map(({ who }) => who);
const wound = (table, victim) => said(blowForWound(recent(table), victim));
function attack(table, by, { movesOn = false, again = false } = {}) {
  const fits = ({ who, kind }) => by.split(" ").includes(who) && kind === "blow";
  return said(eventForItemUse(viewOf(table.fight), recent(table), { fits, attack: true, again }, movesOn));
}

describe("a wound", () => {
  it("belongs to the present blow or the last, whichever was aimed there", () => {
    expect([wound(atOrc(), "otho"), wound(atOrc(), "orc")]).toEqual(["orc", "otho"]);
  });

  it("is asked about when both were, unless one of them has been settled", () => {
    expect(wound(atOrc().next(), "otho")).toEqual(["ogre", "orc"]);
    expect(wound(atOrc().do("next", { hit: true }), "otho")).toBe("orc");
    expect(wound(atOrc().do("next", { hit: false }), "otho")).toBe("ogre");
    expect(wound(atOrc().do("report", { event: "3 orc:blow", damage: 2 }).next(), "otho")).toBe("ogre");
    expect(wound(atOrc().do("report", { event: "3 orc:blow", rolls: 1 }).next(), "otho")).toBe("orc");
  });

  it("is asked about when two hits wait for their damage", () => {
    const table = atOrc();
    for (const event of ["3 orc:blow", "3 ogre:blow"]) table.do("report", { event, hit: true, rolls: 1 });
    expect(wound(table, "otho")).toEqual(["orc", "ogre"]);
  });

  it("to someone else offers the blows that could have made it, those aimed there first", () => {
    expect(wound(atOrc(), "mage")).toEqual(["troll", "orc", "otho"]);
    expect(wound(atOrc().do("result", { event: "2 otho:blow", hit: true }), "ogre")).toEqual(["orc", "troll"]);
  });

  it("finds the blow that closed the round before", () => {
    const table = new Table("osric", { otho: {}, orc: {} }).begin({ orc: AIMS.orc }, { party: 3, foes: 2 }).next(2);
    expect([table.fight.round.number, wound(table, "otho")]).toEqual([2, "orc"]);
  });
});

describe("an attack roll", () => {
  it("belongs to its maker's blow anywhere in the present moment, or to one that was just ended", () => {
    expect([attack(atOrc(), "ogre"), attack(atOrc(), "otho")]).toEqual(["ogre", "otho"]);
  });

  it("from a sheet that several share goes to the present one, or is asked about", () => {
    expect([attack(atOrc(), "orc ogre"), attack(atOrc(), "ogre troll")]).toEqual(["orc", ["ogre", "troll"]]);
  });

  it("is asked about a second time, except for a routine or a reroll", () => {
    const table = atOrc();
    for (const event of ["3 orc:blow", "3 troll:blow"]) table.do("report", { event, hit: false, rolls: 1 });
    expect(attack(table, "orc")).toEqual(["orc"]);
    expect([attack(table, "troll"), attack(table, "orc", { again: true })]).toEqual(["troll", "orc"]);
  });

  it("takes the marker to a later blow only if the table has asked, and nothing before it waits for a ruling", () => {
    expect(["otho", "orc"].map((who) => attack(round(), who, { movesOn: true }))).toEqual(["otho", ["orc"]]);
    const table = round().next().do("report", { event: "2 otho:blow", hit: true, rolls: 1 });
    expect([attack(table, "orc"), attack(table, "orc", { movesOn: true })]).toEqual([["orc"], "orc"]);
  });
});
