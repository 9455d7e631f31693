import { describe, expect, it } from "vitest";
import { applyCommand, briefOf, exportFight, newFight, secondsElapsed, viewOf } from "../../src/engine/index.ts";
import { accepted, cast, played, Table, trigger } from "./table.ts";

/** Blows at 0, 5, 10 and 15 for a, and at 0 and 10 for b. */
const duel = (declare = {}) =>
  new Table("multiplexor", { a: { blows: 4, dexterity: 12 }, b: { blows: 2 } }).begin(declare);
/** a in 2, and b and c in 5. */
const melee = (declare = {}) => new Table("segments", { a: {}, b: {}, c: {} }).begin(declare, { party: 2, foes: 5 });

describe("next", () => {
  it("copies no list on a plain step", () => {
    const table = duel();
    const { round, roster } = table.fight;
    table.next(3);
    expect(table.fight.round.events).toBe(round.events);
    expect(table.fight.round.rulings).toBe(round.rulings);
    expect(table.fight.roster).toBe(roster);
  });

  it("goes straight into the next round without dice, unless the table asks or pauses", () => {
    expect(duel().next(6).fight).toMatchObject({ phase: "play", round: { number: 2 } });
    expect(duel().do("habits", { ask: true }).next(6).fight).toMatchObject({ phase: "declare", round: { number: 2 } });
    expect(duel().do("habits", { pause: true }).next(6).fight.round).toMatchObject({ number: 1, marker: null });
  });

  it("waits for every side's die", () => {
    expect(
      melee()
        .next(3)
        .refuses("next", { dice: { party: 3 } }),
    ).toBe("missingDie");
  });

  it("plays a whole moment, or named events of it in any order", () => {
    expect(melee().next().do("next", { through: "moment" }).played).toBe("1: 2 a:blow | 5 b:blow c:blow");
    expect(
      melee()
        .next()
        .do("next", { events: ["5 c:blow"] }).coming,
    ).toBe("5 b:blow");
  });

  it("passes an event that its owner ended early when the marker reaches it", () => {
    const table = melee().do("next", { events: ["5 b:blow"] });
    expect(table.refuses("next", { events: ["5 b:blow"] })).toBe("notComing");
    expect(table.next().coming).toBe("5 c:blow");
  });

  it("raises no error in an empty fight", () => {
    expect(
      duel()
        .next()
        .do("leave", { who: ["a", "b"] })
        .next(2).coming,
    ).toBe("");
  });

  it("counts whole seconds of world time", () => {
    expect(secondsElapsed(duel().nextRound().next(2).fight)).toBe(25);
    expect(secondsElapsed(melee().nextRound({ party: 3, foes: 6 }).fight)).toBe(72);
  });
});

describe("declare", () => {
  it("lets an attack, a move or nothing stand, and uses a spell once", () => {
    const table = melee({ a: { weapon: "mace" }, b: "move", c: cast(1) }).nextRound({ party: 1, foes: 4 });
    expect(table.coming).toBe("3 a:blow | 4 b:move c:blow");
    table
      .nextRound()
      .declare({ a: cast(1), b: "none" })
      .do("next", { dice: { party: 1, foes: 4 } });
    expect(table.nextRound({ party: 1, foes: 4 }).coming).toBe("3 a:blow | 4 c:blow");
  });

  it("can be for the next round", () => {
    const table = melee().do("declare", { declare: { a: cast(1) }, nextRound: true });
    expect(table.coming).toBe("2 a:blow | 5 b:blow c:blow");
    const imported = played(exportFight(table.fight));
    expect(imported.prepared).toEqual(table.fight.prepared);
    expect(table.nextRound({ party: 1, foes: 4 }).coming).toBe("1 a:begin | 2 a:effect | 4 b:blow c:blow");
  });

  it("moves nothing for a new target after the dice", () => {
    const table = melee({ a: { blows: 2 } })
      .next()
      .declare({ a: { blows: 2, target: "c" } });
    expect(table.coming).toBe("5 b:blow c:blow | 6 a:blow");
    expect(table.event("6 a:blow").target).toBe("c");
  });

  it("survives the start and a surprise", () => {
    const table = new Table("segments", { a: {}, b: {} })
      .do("surprise", { dice: { party: 5, foes: 1 } })
      .begin({ a: cast(5) });
    expect(table.coming).toBe("1 a:blow");
    expect(table.next().do("next", { dice: { party: 2, foes: 3 } }).coming).toBe("2 a:begin | 3 b:blow | 7 a:effect");
  });
});

describe("hold and act", () => {
  it("takes a blow out of the order until its owner acts", () => {
    const table = melee().do("hold", { event: "2 a:blow" });
    expect(table.coming).toBe("5 b:blow c:blow");
    expect(table.do("act", { event: "2 a:blow" }).coming).toBe("5 a:blow | 5 b:blow c:blow");
    expect(table.why("5 a:blow")).toBe("held from 2");
  });

  it("joins a moment that is being played", () => {
    expect(melee({ a: "hold" }).next().do("act", { event: "2 a:blow" }).coming).toBe("5 a:blow c:blow");
  });

  it("waits at the round's end, then lapses and leaves the next round alone", () => {
    const table = melee({ a: "hold" }).next(2);
    expect(table.fight.round).toMatchObject({ number: 1, marker: null });
    table
      .next()
      .declare({ a: "attack" })
      .do("next", { dice: { party: 2, foes: 5 } });
    expect(table.fight.history[0].events[0].lost).toEqual({ cause: "lapsed" });
    expect(table.coming).toBe("2 a:blow | 5 b:blow c:blow");
  });

  it("holds a spell whole: it is not under way, is not repeated, and lands its time after it is begun", () => {
    const table = duel({ a: cast(6) })
      .do("hold", { event: "0 a:begin" })
      .next()
      .do("hit", { who: ["a"] });
    expect(viewOf(table.fight).held).toHaveLength(1);
    expect(table.coming).toBe("5 a:blow | 10 b:blow | 10 a:blow | 15 a:blow");
    table.do("act", { event: "0 a:begin" }).do("edit", { edit: { a: { stats: { dexterity: 13 } } } });
    expect(table.coming).toBe("5 a:begin | 10 b:blow | 11 a:effect | 15 a:blow");
  });

  it("cannot hold a landing or a blow that has been made", () => {
    expect(melee({ a: cast(1) }).refuses("hold", { event: "3 a:effect" })).toBe("notHoldable");
    expect(melee().next().refuses("hold", { event: "2 a:blow" })).toBe("notComing");
  });
});

describe("move", () => {
  it("puts an event at a time, after a while, or in a later round", () => {
    expect(melee().do("move", { event: "2 a:blow", time: 5 }).coming).toBe("5 a:blow b:blow c:blow");
    expect(melee().do("move", { event: "5 b:blow", after: "6 s" }).coming).toBe("2 a:blow | 3 b:blow | 5 c:blow");
    const table = melee().do("move", { event: "2 a:blow", time: 3, round: 2 });
    expect(table.nextRound({ party: 6, foes: 6 }).coming).toBe("3 a:blow | 6 a:blow b:blow c:blow");
  });

  it("brings next what is put at a time gone by", () => {
    expect(melee().next().do("move", { event: "5 c:blow", time: 1 }).coming).toBe("5 b:blow | 5 c:blow");
  });

  it("takes a spell's landing along, even past its caster's other blows", () => {
    expect(duel({ a: cast(4) }).do("move", { event: "0 a:begin", time: 7 }).coming).toBe(
      "0 b:blow | 5 a:blow | 7 a:begin | 10 b:blow | 11 a:effect | 15 a:blow",
    );
  });

  it("lands a spell moved to a later round there, without carry-over too", () => {
    const table = new Table("osric", { a: {} }, { carryOver: false }).begin({ a: trigger(2) }, { party: 3 });
    table.do("habits", { pause: true }).do("move", { event: "3 a:begin", time: 11 });
    expect(table.nextRound({ party: 6 }).coming).toBe("1 a:begin | 3 a:effect | 6 a:blow");
  });

  it.each([
    [{ event: "3 a:effect", time: 1 }, "beforeBegin"],
    [{ event: "2 a:begin", time: 0 }, "beforeRound"],
    [{ event: "2 a:begin", time: "2.5" }, "notWhole"],
    [{ event: "2 a:begin", time: "99999" }, "tooFar"],
    [{ event: "2 a:begin", round: 99999 }, "tooFar"],
    [{ event: "2 a:begin", round: 0 }, "roundGone"],
  ])("refuses %j", (fields, code) => expect(melee({ a: cast(1) }).refuses("move", fields)).toBe(code));
});

describe("add, cancel, restore and retarget", () => {
  it("adds a blow that comes next, and that a new declaration leaves alone", () => {
    const table = melee().next().do("add", { who: "a" });
    expect(table.coming).toBe("5 b:blow c:blow | 5 a:blow");
    expect(table.declare({ a: "none" }).coming).toBe("5 b:blow c:blow | 5 a:blow");
  });

  it("adds an event with no creature, which repeats until it is cancelled", () => {
    const table = new Table("segments", { a: {} })
      .begin({}, { party: 1 })
      .do("add", { label: "Gas", time: 7, every: "1 round" });
    expect(table.nextRound({ party: 1 }).coming).toBe("1 a:blow | 7 event:effect");
    expect(table.do("cancel", { event: "7 event:effect" }).nextRound({ party: 1 }).coming).toBe("1 a:blow");
    expect(table.refuses("add", {})).toBe("noLabel");
    expect(table.refuses("add", { label: "Gas", every: 0 })).toBe("badRepeat");
  });

  it("exports what was added before the start, whatever happened to its owner afterwards", () => {
    const table = new Table("multiplexor", { a: {}, b: {} })
      .do("add", { who: "b", time: 3 })
      .do("leave", { who: ["b"] });
    table.do("rules", { rules: "segments" }).begin({}, { party: 4 }).next();
    expect(briefOf(played(exportFight(table.fight)))).toEqual(["1 4 a:blow"]);
  });

  it("cancels a blow, and restores it in place or, once passed, next", () => {
    const table = () => melee().do("cancel", { event: "2 a:blow" });
    expect(table().coming).toBe("5 b:blow c:blow");
    expect(table().do("restore", { event: "2 a:blow" }).coming).toBe("2 a:blow | 5 b:blow c:blow");
    expect(table().next().do("restore", { event: "2 a:blow" }).coming).toBe("5 c:blow | 5 a:blow");
    expect(table().refuses("restore", { event: "5 b:blow" })).toBe("notLost");
  });

  it("cancels a spell with its begin, and restores both", () => {
    const table = duel({ a: cast(6) });
    const before = table.coming;
    expect(table.do("cancel", { event: "6 a:effect" }).coming).toBe(
      "0 b:blow | 5 a:blow | 10 b:blow | 10 a:blow | 15 a:blow",
    );
    expect(table.do("restore", { event: "6 a:effect" }).coming).toBe(before);
  });

  it("aims the rest of a creature's blows, and its standing attack, at the new target", () => {
    const table = melee({ a: { blows: 2, target: "b" } }).do("retarget", { event: "1 a:blow", target: "c" });
    expect(table.event("6 a:blow").target).toBe("c");
    expect(table.nextRound({ party: 2, foes: 5 }).event("1 a:blow").target).toBe("c");
  });
});

describe("result", () => {
  const casting = () => melee({ a: cast(4), b: { target: "a" } }).next();

  it("spoils the target's spell on a hit, and takes that back with the hit", () => {
    const table = casting().do("next", { hit: true, note: "3 hp" });
    expect(table.event("5 b:blow")).toMatchObject({ hit: true, note: "3 hp" });
    expect(table.event("6 a:effect").lost).toEqual({ cause: "spoiled" });
    expect(table.do("result", { event: "5 b:blow", hit: false }).coming).toBe("5 c:blow | 6 a:effect");
  });

  it("does not give a spell back to a caster who has gone out", () => {
    const table = casting()
      .do("next", { hit: true })
      .do("out", { who: ["a"] });
    expect(table.do("result", { event: "5 b:blow", hit: false }).coming).toBe("5 c:blow");
  });

  it("waits at the round's end so that the GM can let a spoiled spell stand", () => {
    const table = casting()
      .next(2)
      .do("hit", { who: ["a"] });
    expect(table.do("restore", { event: "6 a:effect" }).coming).toBe("6 a:effect");
  });

  it("spoils nothing when entered late for a blow before the begin", () => {
    const table = melee({ a: { target: "b" }, b: cast(2) })
      .next(2)
      .do("result", { event: "2 a:blow", hit: true });
    expect(table.coming).toBe("5 c:blow | 7 b:effect");
  });

  it("refuses a blow that has not been made, and a target who is not there", () => {
    expect(melee().refuses("result", { event: "2 a:blow", hit: true })).toBe("notPlayed");
    expect(melee().next().refuses("result", { event: "2 a:blow", target: "z" })).toBe("nobody");
  });
});

describe("the roster", () => {
  it("gives back what going out took, and places late one who was out for the dice", () => {
    expect(
      melee()
        .do("out", { who: ["b"] })
        .next()
        .do("in", { who: ["b"] }).coming,
    ).toBe("5 b:blow c:blow");
    const table = melee()
      .do("out", { who: ["b"] })
      .nextRound({ party: 1, foes: 3 });
    expect(table.do("in", { who: ["b"] }).coming).toBe("1 a:blow | 3 b:blow c:blow");
  });

  it("keeps the marker when others leave or join, and moves it once when its owner leaves", () => {
    const roster = { g1: {}, g2: {}, fighter: { side: "party", blows: 2 } };
    const table = new Table("multiplexor", roster).begin().next(3);
    const { marker } = table.fight.round;
    table.do("leave", { who: ["g1", "g2"] }).do("join", { creatures: [{ id: "wolf" }] });
    expect(table.fight.round.marker).toBe(marker);
    expect(table.do("leave", { who: ["fighter"] }).fight.round.number).toBe(2);
    expect(table.coming).toBe("0 wolf:blow");
  });

  it("changes only future blows when a creature is slowed", () => {
    const table = duel()
      .next(2)
      .do("edit", { edit: { a: { stats: { blows: 3 } } } });
    expect(table.played).toBe("1: 0 a:blow | 0 b:blow");
    expect(table.coming).toBe("5 a:blow | 20/3 a:blow | 10 b:blow | 40/3 a:blow");
  });

  it("changes the rate of a creature that has declared a routine or another weapon", () => {
    const beast = new Table("multiplexor", { a: {} })
      .do("declare", { declare: { a: { action: "attack", routine: ["claw", "bite"] } } })
      .do("start")
      .do("edit", { edit: { a: { stats: { blows: 4 } } } });
    expect(beast.coming).toBe("0 a:blow | 5 a:blow | 10 a:blow | 15 a:blow");
    const table = melee()
      .do("edit", { edit: { a: { stats: { weapon: "dagger" } } } })
      .do("declare", { declare: { a: { action: "attack", weapon: "mace" } } })
      .do("edit", { edit: { a: { stats: { speed: 5 } } } });
    expect(table.coming).toBe("5 b:blow c:blow | 7 a:blow");
  });

  it("lets stats win over the sheet until they are unset", () => {
    const table = melee().do("edit", { edit: { a: { sheet: { weapon: "mace" }, stats: { weapon: "spear" } } } });
    expect(table.why("3 a:blow")).toBe("die 2 + spear 1 = 3");
    expect(table.do("edit", { edit: { a: { unset: ["weapon"] } } }).why("4 a:blow")).toBe("die 2 + mace 2 = 4");
  });

  it("places one who changes side from the new side's die, and waits for a new side's", () => {
    const table = melee()
      .do("edit", { edit: { c: { side: "Party" } } })
      .do("join", { creatures: [{ id: "d", side: "wolves" }] });
    expect(viewOf(table.fight).wantsDice).toEqual(["wolves"]);
    expect(table.do("dice", { dice: { wolves: 3 } }).coming).toBe("2 a:blow c:blow | 3 d:blow | 5 b:blow");
  });

  it("names sides, and removes only an empty one", () => {
    const table = melee().do("side", { id: "foes", name: "Orcs" }).do("side", { id: "wolves" });
    expect(table.refuses("side", { id: "foes", remove: true })).toBe("sideInUse");
    expect(table.do("side", { id: "wolves", remove: true }).fight.sides).toEqual([
      { id: "party" },
      { id: "foes", name: "Orcs" },
    ]);
  });

  it("refuses an id twice, even that of one who has left", () => {
    expect(
      melee()
        .do("leave", { who: ["b"] })
        .refuses("join", { creatures: [{ id: "b" }, { id: "b" }] }),
    ).toBe("repeatedId");
  });
});

describe("dice and surprise", () => {
  it("places everybody again when the GM overrules a die", () => {
    expect(melee().do("dice", { dice: { party: 6 } }).coming).toBe("5 b:blow c:blow | 6 a:blow");
  });

  it("begins surprise once every side has rolled, and only before round 1", () => {
    const table = new Table("segments", { a: {}, b: {} }).begin().do("surprise", { dice: { party: 1 } });
    expect(table.fight.phase).toBe("declare");
    expect(table.do("surprise", { dice: { foes: 4 } }).coming).toBe("1 b:blow");
    expect(melee().refuses("surprise", { dice: { party: 1 } })).toBe("surpriseTooLate");
    expect(duel().refuses("surprise", { dice: { party: 1 } })).toBe("noSurprise");
  });
});

describe("rules", () => {
  it("take over when the next round is placed, and a spell keeps its distance", () => {
    const table = duel({ a: cast(25) })
      .next()
      .do("rules", { rules: { id: "multiplexor", options: { roundSeconds: 12 } } });
    expect(table.coming).toBe("0 b:blow | 10 b:blow");
    expect(table.nextRound().coming).toBe("0 b:blow | 5 a:effect | 6 b:blow | 6 a:blow | 9 a:blow");
  });

  it("of another set put what is carried as far through its round", () => {
    const table = duel({ a: trigger(30) })
      .do("rules", { rules: "segments" })
      .nextRound();
    expect(table.declare({ a: "none", b: "none" }).do("next", { dice: { party: 1, foes: 1 } }).coming).toBe(
      "6 a:effect",
    );
  });

  it("bring blows within what they allow", () => {
    const table = new Table("multiplexor", { a: { blows: 20 } }).do("rules", { rules: "speed-chart" }).begin().next(14);
    expect(briefOf(played(exportFight(table.fight)))).toEqual(briefOf(table.fight));
    expect(table.fight.roster[0].stats.blows).toBe("12");
  });
});

it("reads a command as people type it, and says where one is wrong", () => {
  const fight = newFight({ id: "segments" });
  const joined = accepted(
    applyCommand(fight, { Type: " JOIN ", Creatures: { ID: "a", stats: { Blows: "1½" } } }),
  ).fight;
  expect(joined.roster).toEqual([{ id: "a", name: "a", side: "party", stats: { blows: "3/2" } }]);
  expect(applyCommand(joined, { type: "declare", declare: { a: cast("soon") } })).toEqual({
    ok: false,
    refusal: { code: "notATime", data: { value: "soon" }, place: "declare.a.time" },
  });
});
