// Rules that have been corrected since a release, whose exports must still play as they did.
import { describe, expect, it } from "vitest";
import { briefOf, exportFight } from "../../../src/engine/index.ts";
import { brief, cast, played, Table, trigger } from "../table.ts";

/** An export as a release from before editions wrote it. */
function asReleased({ fight }: Table) {
  const file = exportFight(fight);
  return { ...file, rounds: file.rounds.map(({ edition: _edition, ...round }) => round) };
}
const comingIn = (file) => Object.assign(new Table("segments", { a: {} }), { fight: played(file) });

describe("one who attacks the creature that is charging at it", () => {
  const pair = (hero = {}) => ({ hero: { weapon: "longsword", ...hero }, orc: { weapon: "scimitar", movement: 90 } });
  const declared = (hero = {}, orc = {}) => ({
    hero: { target: "orc", measured: 50, ...hero },
    orc: { action: "charge", target: "hero", measured: 50, ...orc },
  });
  const round = (party, foes, ...more) => [{ dice: { party, foes }, declare: declared(...more) }];

  it.each([
    ["meets it with the longer weapon", "osric", pair(), round(2, 6), "1: 5 hero:blow | 5 orc:blow"],
    ["waits until it is there", "osric", pair(), round(4, 1), "1: 7 hero:blow | 7 orc:blow"],
    ["keeps a later time", "osric", pair({ weapon: "dagger" }), round(1, 6), "1: 4 orc:blow | 6 hero:blow"],
    ["keeps its blows apart", "segments", pair({ blows: 2 }), round(1, 2), "1: 5 hero:blow | 5 orc:blow | 7 hero:blow"],
    ["shoots at once", "osric", pair(), round(4, 1, { action: "missile" }), "1: 1 hero:blow | 7 orc:blow"],
    ["closes with one that never arrives", "osric", pair(), round(2, 6, {}, { movement: 0 }), "1: 6 hero:move"],
  ])("%s", (_what, rules, roster, rounds, moments) => expect(brief(rules, roster, rounds)).toBe(moments));

  it("walked to it in a released export, and strikes from that fight's next round", () => {
    const table = comingIn(asReleased(new Table("osric", pair()).begin(declared(), { party: 2, foes: 6 })));
    expect(table.coming).toBe("5 orc:blow | 6 hero:move");
    table
      .nextRound()
      .declare(declared())
      .do("next", { dice: { party: 2, foes: 6 } });
    expect(table.coming).toBe("5 hero:blow | 5 orc:blow");
    expect(briefOf(played(exportFight(table.next(2).fight)))).toEqual(briefOf(table.fight));
  });
});

describe("a count follows a corrected die or modifier", () => {
  const begun = (declare = {}) =>
    new Table("count-down", { a: { speed: 6 }, b: { speed: 30 } }).begin(declare, { a: 12, b: 13 });
  const paid = (cost = 5, declare = {}) => begun(declare).do("pay", { who: "a", cost });
  const die = (table, a) => table.do("dice", { dice: { a } }).coming;
  const modifier = (table, modifier) => table.do("edit", { edit: { a: { stats: { modifier } } } }).coming;

  it("with nothing paid", () => {
    expect([die(begun(), 5), modifier(begun(), -7)]).toEqual(Array(2).fill("13 b:blow | 5 a:blow"));
  });

  it("less what was paid", () => {
    const table = paid();
    expect(die(table, 15)).toBe("13 b:blow | 10 a:blow | 4 a:blow");
    expect(table.why("10 a:blow")).toMatch("12 − paid out of turn 5 + correction 3 = 10");
    expect(modifier(table, -6)).toBe("13 b:blow | 4 a:blow");
    expect(die(paid(5, { a: cast(2) }), 10)).toBe("13 b:blow | 5 a:begin | 3 a:effect");
    expect(comingIn(exportFight(table.fight)).coming).toBe(table.coming);
  });

  it("into and out of being used up", () => {
    const table = paid();
    expect([die(table, 4), die(table, 5), die(table, 8)]).toEqual(["13 b:blow", "13 b:blow", "13 b:blow | 3 a:blow"]);
    expect(die(paid(14), 16)).toBe("13 b:blow | 2 a:blow");
  });

  it("after a blow, but not once the GM has moved the next", () => {
    expect(die(begun().next(2), 14)).toBe("8 a:blow | 2 a:blow");
    expect(die(paid().do("move", { event: "7 a:blow", time: 3 }), 20)).toBe("13 b:blow | 3 a:blow");
  });

  it("on a clock that counts up, until the first event", () => {
    const table = new Table("count-up", { a: { speed: 20 } }).begin({}, { a: 2 }).do("pay", { who: "a", cost: 3 });
    expect([die(table, 4), modifier(table, 1)]).toEqual(["7 a:blow", "8 a:blow"]);
  });

  it("but did not in a released export", () => {
    const table = paid();
    die(table, 15);
    modifier(table, 2);
    expect(comingIn(asReleased(table)).coming).toBe("13 b:blow | 7 a:blow | 1 a:blow");
  });
});

describe("pulses that a player has ended, ahead of a hidden blow, count once towards closing", () => {
  const measuredAgain = () =>
    new Table("multiplexor", { a: { blows: 4 }, b: { blows: "1/2" }, lurker: { blows: 10, hidden: true } })
      .begin({ a: { target: "b", distance: 35 }, b: "none" })
      .until("1 a:move")
      .do("next", { events: ["1 a:move"], until: 4, byPlayer: true })
      .do("distance", { who: "a", target: "b", feet: 20 });
  const ofA = ({ coming }) => coming.match(/\d+ a:\w+/g).join(", ");

  it("when the gap is measured again", () => {
    expect(ofA(measuredAgain())).toBe("3 a:move, 4 a:move, 5 a:move, 6 a:move, 7 a:move, 10 a:blow, 15 a:blow");
  });

  it("but twice in a released export", () => {
    expect(ofA(comingIn(asReleased(measuredAgain())))).toBe(
      "3 a:move, 4 a:move, 5 a:move, 5 a:blow, 10 a:blow, 15 a:blow",
    );
  });
});

describe("an item whose blow had been moved into the next round", () => {
  const declared = () =>
    new Table("multiplexor", { a: { blows: 1 }, b: { blows: 2 } })
      .begin()
      .do("move", { event: "0 a:blow", after: "25" })
      .declare({ a: trigger(1) });
  const uses = (table) => table.coming.match(/\d+ a:begin/g);

  it("is used once", () => expect(uses(declared().nextRound())).toEqual(["5 a:begin"]));

  it("was used twice in a released export", () => {
    expect(uses(comingIn(asReleased(declared())).nextRound().next())).toEqual(["0 a:begin", "5 a:begin"]);
  });
});
