import { describe, expect, it } from "vitest";
import { exportFight, GM, previewDeclaration, viewOf } from "../../../src/engine/index.ts";
import { words } from "../../../tools/words.ts";
import { accepted, brief, cast, fault, played, Table, trigger } from "../table.ts";

const PAIR = { a: {}, b: {} };
const THREE = { ...PAIR, c: { side: "beasts" } };
const round = (party, foes, declare = {}, ...rulings) => ({ dice: { party, foes }, declare, rulings });
const phases = (roster, rounds, more?) => brief("phases", roster, rounds, more);
const player = { gm: false, owns: new Set(["a"]) };

function names({ fight }, viewer = GM) {
  const { events, rules, number } = viewOf(fight, viewer).page;
  return events.map((event) => `${event.who} ${words.time(event, rules, number)}`);
}

describe("a round", () => {
  it.each([
    ["move", "1 a:move"],
    ["withdraw", "1 a:move"],
    ["flee", "1 a:move"],
    ["missile", "2 a:blow"],
    ["cast", "3 a:effect"],
    ["trigger", "3 a:effect"],
    [cast("1 round"), "3 a:effect"],
    [{ action: "other", time: "1 round" }, "3 a:effect"],
    ["other", "4 a:blow"],
    [{ blows: 3 }, "4 a:blow"],
    [{ blows: 3, action: "move" }, "1 a:move"],
    [{ target: "b", distance: 5 }, "4 a:blow"],
    [{ target: "b", distance: 45 }, "1 a:move | 4 a:blow"],
    [{ target: "b", distance: 46 }, "1 a:move"],
    [{ target: "b", distance: 46, movement: 60 }, "1 a:move | 4 a:blow"],
    [{ target: "b", distance: 46, movement: "120' (40')" }, "1 a:move"],
    [{ target: "b", distance: 46, move: 0 }, "4 a:blow"],
    [{ target: "b", distance: 90, action: "missile" }, "2 a:blow"],
    [{ target: "b", distance: 20, slow: true }, "1 a:move | 9 a:blow"],
    [{ action: "missile", slow: true }, "9 a:blow"],
    [{ action: "cast", slow: true }, "3 a:effect"],
  ])("places %j", (a, moments) => {
    expect(phases(PAIR, [round(6, 1, { a, b: "none" })])).toBe(`1: ${moments}`);
  });

  it("has a rank for each different die, and the slow after all of them", () => {
    const roster = { ...THREE, d: { side: "beasts", slow: true }, e: { side: "party", slow: true } };
    const rounds = [
      { dice: { party: 1, foes: 6, beasts: 3 } },
      { dice: { party: 2, foes: 6, beasts: 2 }, declare: { b: "missile" } },
    ];
    expect(phases(roster, rounds)).toBe(
      "1: 4 b:blow | 8 c:blow | 12 a:blow | 14 d:blow | 15 e:blow | 2: 2 b:blow | 8 a:blow c:blow | 10 d:blow e:blow",
    );
    expect(phases(roster, rounds, { options: { interleave: true } })).toBe(
      "1: 10 b:blow | 11 c:blow | 12 a:blow | 14 d:blow | 15 e:blow | 2: 3 b:blow | 8 a:blow c:blow | 10 d:blow e:blow",
    );
  });

  it("takes its order as a list or as words, and refuses one that lacks a phase", () => {
    for (const order of [["magic", "movement", "missiles", "melee"], "Magic, then movement, missiles and melee"])
      expect(phases(PAIR, [round(6, 1, { a: "cast", b: "move" })], { options: { order } })).toBe(
        "1: 1 a:effect | 6 b:move",
      );
    expect(fault({ rules: "phases", options: { order: ["magic", "melee"] }, combatants: [{ id: "a" }] })).toMatch(
      /order.*each of these once: movement, missiles, magic, melee/,
    );
  });

  it("takes a weapon's slowness from the fight's table of weapons", () => {
    const weapons = [{ name: "Maul", factor: 9, slow: true }];
    expect(brief("phases", { a: { weapon: "maul" }, b: {} }, [{ dice: { party: 6, foes: 1 } }], { weapons })).toBe(
      "1: 8 b:blow | 9 a:blow",
    );
  });

  it("keeps a creature slow with any weapon, and a sheet's weapon slow only while it is used", () => {
    const weapons = [
      { item: "1", weapon: "Pole arm", slow: true },
      { item: "2", weapon: "Dagger" },
    ];
    const sheet = { weapon: "Pole arm", slow: true, weapons };
    const time = (a, declared) => phases({ a, b: {} }, [round(6, 1, { a: declared, b: "none" })]).split(" ")[1];
    const declarations = ["attack", { weapon: "Dagger", lookUp: true }, { weapon: "club" }, "other"];
    expect(declarations.map((each) => time({ sheet }, each))).toEqual(["9", "4", "4", "4"]);
    expect(declarations.map((each) => time({ sheet, slow: true }, each))).toEqual(["9", "9", "9", "9"]);
  });
});

describe("a spell", () => {
  const hit = (after) => ({ after, hit: ["a"] });

  it("is spoiled by a hit in any earlier moment, and not in its own", () => {
    expect(phases(PAIR, [round(1, 6, { a: "cast" }, hit("4 b:blow"))])).toBe("1: 4 b:blow");
    expect(phases(PAIR, [round(3, 3, { a: "cast", b: "missile" }, hit("2 b:blow"))])).toBe("1: 2 b:blow");
    expect(phases(PAIR, [round(3, 3, { a: "cast", b: "cast" }, hit("3 b:effect"))])).toBe("1: 3 a:effect b:effect");
    expect(phases(PAIR, [round(1, 6, { a: "trigger" }, hit("4 b:blow"))])).toBe("1: 4 b:blow | 7 a:effect");
  });

  it("that is longer than a round lands in its side's magic by the dice of its last round", () => {
    const rounds = (a, ...last) => [round(6, 1, { a, b: "none" }), round(...last, { b: "none" })];
    expect(phases(PAIR, rounds(cast("2 rounds"), 1, 6))).toBe("2: 7 a:effect");
    expect(phases(PAIR, rounds(cast("11 s"), 2, 2))).toBe("2: 3 a:effect");
    expect(phases(PAIR, rounds(trigger("2 rounds"), 1, 6))).toBe("2: 7 a:effect | 8 a:blow");
  });

  it("leaves a condition that ends after the last phase", () => {
    const a = cast(0, { target: "b", condition: { lasts: "1 round", out: true } });
    expect(phases(PAIR, [round(6, 1, { a }), round(2, 2), round(1, 6)])).toBe(
      "1: 3 a:effect | 2: 4 a:blow | 6 b:end | 3: 4 b:blow | 8 a:blow",
    );
    expect(phases(PAIR, [round(6, 1, { a }), round(1, 6)])).toBe("1: 3 a:effect | 2: 8 a:blow | 11 b:end");
  });
});

describe("surprise", () => {
  it.each([
    [{ party: 3, foes: 2, beasts: 6 }, "S: 4 a:blow | 5 c:blow"],
    [{ party: 1, foes: 2, beasts: 2 }, ""],
    [{ party: 3, foes: 4, beasts: 6 }, ""],
  ])("of %j", (surprise, moments) => {
    expect(phases({ a: {}, b: { reaction: 3 }, c: { side: "beasts", slow: true } }, [], { surprise })).toBe(moments);
  });

  it("takes players' declarations until something is played", () => {
    const table = new Table("phases", { ...PAIR, c: { side: "party" } });
    table.do("surprise", { dice: { party: 5, foes: 1 } }).do("start");
    expect(viewOf(table.fight, player).declaresNow).toBe(true);
    expect(names(table.declare({ a: "missile" }))).toEqual(["a Party: missiles", "c Party: melee"]);
    expect(viewOf(table.next().fight, player).declaresNow).toBe(false);
  });
});

describe("the names of times", () => {
  it("say the rank and the phase, and for a later round the phase alone", () => {
    const table = new Table("phases", { ...THREE, d: { side: "party" } }).do("side", { id: "foes", name: "Orcs" });
    table.begin({ a: "missile", d: cast("2 rounds") }, { party: 4, foes: 2, beasts: 2 });
    expect(names(table)).toEqual([
      "a Party: missiles",
      "b Orcs and Beasts: melee",
      "c Orcs and Beasts: melee",
      "d magic (Round 2)",
    ]);
    expect(names(table.nextRound())).toEqual(["d magic"]);
    expect(names(table.do("next", { dice: { party: 1, foes: 3, beasts: 2 } }))).toContain("d Party: magic");
  });

  it.each([4, 6])("tell a player nothing of a hidden side that rolls %d", (beasts) => {
    const table = new Table("phases", { ...PAIR, c: { side: "beasts", hidden: true } });
    table.begin({}, { party: 4, foes: 2, beasts });
    expect(names(table, player)).toEqual(["a Party: melee", "b Foes: melee"]);
    expect(viewOf(table.fight, player).page.times).toHaveLength(10);
    expect(JSON.stringify(viewOf(table.fight, player))).not.toContain("beasts");
  });

  it("stay true when a side joins in mid-round", () => {
    const table = new Table("phases", PAIR).begin({ a: "missile" }, { party: 4, foes: 2 }).next();
    table.do("join", { creatures: [{ id: "c", side: "beasts" }] }).do("dice", { dice: { beasts: 6 } });
    expect(names(table).at(0)).toBe("a Party: missiles");
    expect(names(table).at(-1)).toBe("b Foes: melee");
    expect(table.coming).toMatch(/c:blow \| 12 b:blow$/);
  });

  it("make a preview that needs no die", () => {
    const { fight } = new Table("phases", PAIR).do("start");
    const { landings } = accepted(previewDeclaration(fight, player, "a", "missile"));
    expect(landings.map(({ die, events }) => [die, words.timeName(events[0].named)])).toEqual([
      [undefined, "Party: missiles"],
    ]);
  });
});

describe("a turn", () => {
  const sleeper = (rules, roundSeconds) =>
    new Table(rules, PAIR, { roundSeconds })
      .do("start")
      .do("condition", { who: ["b"], label: "Asleep", lasts: "1 turn" }).fight;
  const roundsOf = ({ conditions: [{ until }] }) => until.round;

  it.each(["segments", "osric", "individual", "phases"])("is ten minutes under %s", (rules) => {
    expect(roundsOf(sleeper(rules, 10)) - roundsOf(sleeper(rules, 60))).toBe(50);
  });

  it("is ten rounds in an export from when it was", () => {
    const fight = sleeper("osric", 10);
    const { tenMinuteTurns: _new, ...old } = exportFight(fight);
    expect(roundsOf(played(exportFight(fight)))).toBe(roundsOf(fight));
    expect(roundsOf(played(old))).toBe(roundsOf(fight) - 50);
  });
});

it("movement typed as 120' (40') is the rate for the rules' round", () => {
  const typed = (rules, options?) =>
    new Table(rules, { a: { movement: "120' (40')" } }, options).fight.roster[0].stats.movement;
  expect([typed("phases"), typed("osric"), typed("osric", { roundSeconds: 10 })]).toEqual([40, 120, 40]);
});
