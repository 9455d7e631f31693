import { describe, expect, it } from "vitest";
import {
  allowanceOf,
  disengaging,
  engagementAt,
  engaging,
  GM,
  historyOf,
  lastRound,
  pageOf,
  performAtTable,
  readCommand,
  viewOf,
  whoAims,
} from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";
import { cast, Table } from "./table.ts";

const PARTY = { maren: {}, wren: { side: "party" }, brunna: { side: "party" } };
const PLAYER = { gm: false, owns: new Set(["maren", "wren", "brunna"]) };
const GHOUL = { routine: ["claw", "claw", "bite"] };

/** A table that follows rolls and wounds, under the default settings. */
class Following extends Table {
  settings = { rollsReported: true, recordsWounds: true, movesOn: true, spoils: "ask" };
  #serial = 0;

  send(command) {
    this.fight = performAtTable(this.fight, readCommand(JSON.parse(JSON.stringify(command))), this.settings);
    return this;
  }

  see(saw) {
    return this.send({ type: "observe", saw: { id: `s${++this.#serial}`, ...saw } });
  }

  roll = (who, hit, target?, more = {}) => this.see({ kind: "attack", who, hit, target, ...more });
  use = (who, weapon, more = {}) => this.see({ kind: "use", who, weapon, ...more });
  wound = (who, amount, more = {}) => this.see({ kind: "wound", who, amount, ...more });
  heal = (who, amount, more = {}) => this.see({ kind: "healing", who, amount, ...more });
  step = (more = {}) => this.send({ type: "next", ...more });
  answer = (choice, more = {}) => this.send({ type: "answer", question: this.questions[0].id, choice, ...more });

  get now() {
    const { now, phase } = viewOf(this.fight);
    return now.map(({ who, kind }) => `${who}:${kind}`).join() || phase;
  }

  get questions() {
    return viewOf(this.fight).questions;
  }

  lines(round = 1, viewer = GM) {
    const { creatures } = viewOf(this.fight, viewer);
    return historyOf(this.fight, viewer, round).map((line) => words.history(line, creatures));
  }
}

/** Under OSRIC the party acts in segment 2, and the foes in 3. Only those who are named act. */
function begun(declare, { foes = { orc: {}, ogre: {} }, dice = { party: 3, foes: 2 }, ...settings } = {}) {
  const table = new Following("osric", { ...PARTY, ...foes });
  Object.assign(table.settings, settings);
  const idle = Object.keys({ ...PARTY, ...foes }).map((id) => [id, "none"]);
  return table.begin({ ...Object.fromEntries(idle), ...declare }, dice);
}

const WEB = cast(4, { label: "Web" });
const at = (target, more = {}) => ({ target, ...more });

describe("a wound", () => {
  it("that is put back leaves nothing on a blow that has not been rolled", () => {
    const table = begun({ orc: at("maren"), ogre: at("brunna") });
    table.wound("maren", 4).heal("maren", 4).wound("wren", 4);
    expect(table.now).toBe("orc:blow");
    expect(table.roll("orc", false, "maren").lines()).toEqual([
      "Put back: 4 hp for maren",
      "wren loses 4 hp",
      "orc: Attack → maren. Miss",
    ]);
  });

  it("that is put back gives back the spell that it spoiled", () => {
    const table = begun({ maren: WEB, orc: at("maren") }, { rollsReported: false }).step();
    expect(table.wound("maren", 12).coming).not.toContain("maren:effect");
    expect(table.heal("maren", 12).coming).toContain("maren:effect");
    expect(table.wound("maren", 6).event("3 orc:blow")).toMatchObject({ hit: true, damage: 6, state: "now" });
  });

  it("is not put back by healing that comes after a roll, or from a source of its own", () => {
    const table = begun({ orc: at("maren"), ogre: at("wren") }).roll("orc", true, "maren");
    table.wound("maren", 4).heal("maren", 4, { source: { who: "brunna" } });
    table.wound("wren", 2).roll("ogre", false, "wren").heal("wren", 2);
    expect([...table.lines(), ...table.lines(2)]).toEqual([
      "orc: Attack → maren. Hit, 4 hp",
      "maren regains 4 hp",
      "wren loses 2 hp",
      "ogre: Attack → wren. Miss",
      "wren regains 2 hp",
    ]);
  });

  it.each([
    ["from its card", { source: { roll: "s1" } }],
    ["by hand", {}],
  ])("that a card put on the wrong token is put back %s, even after another roll", (_, how) => {
    const table = begun({ wren: at("orc"), brunna: at("ogre"), orc: at("wren") }).roll("wren", true, "orc");
    table.wound("ogre", 4, { source: { roll: "s1" } }).roll("brunna", false, "ogre");
    expect(table.heal("ogre", 4, how).wound("orc", 4).lines()[0]).toBe("wren: Attack → orc. Hit, 4 hp");
  });

  const afterHit = () => begun({ wren: at("orc"), orc: at("wren") }).roll("wren", true, "orc");

  it("is put back together with the one after it", () => {
    const table = afterHit().wound("orc", 4).wound("orc", 2).heal("orc", 6);
    expect(table.wound("orc", 3).lines()[0]).toBe("wren: Attack → orc. Hit, 3 hp");
  });

  it("that only undoes healing by mistake is no blow's", () => {
    expect(afterHit().heal("orc", 4).wound("orc", 4).wound("orc", 3).event("2 wren:blow").damage).toBe(3);
    const card = { source: { roll: "s1" } };
    const table = afterHit().heal("orc", 4, card).wound("orc", 4, card).wound("orc", 4, card);
    expect(table.lines()).toEqual(["wren: Attack → orc. Hit, 4 hp", "Put back: 4 hp for orc"]);
  });

  it("is not put back by a cure of the same amount that is landing", () => {
    const table = begun({ maren: cast(2, { label: "Cure", target: "wren" }), orc: at("wren") });
    expect(table.roll("orc", true, "wren").wound("wren", 4).heal("wren", 4).lines().slice(1)).toEqual([
      "orc: Attack → wren. Hit, 4 hp",
      "wren regains 4 hp",
    ]);
  });

  const BURNING = { type: "condition", who: ["orc"], label: "Burning", every: "1 segment" };

  it("of an ongoing effect is never put back, so healing after it is seen", () => {
    const table = begun({ wren: at("orc"), orc: at("wren") }).send({ ...BURNING, amount: -3 });
    const ongoing = { event: table.step().fight.round.marker, written: { points: -3 } };
    expect(table.step().wound("orc", 3, { ongoing }).heal("orc", 3).lines().at(-1)).toBe("orc regains 3 hp");
  });

  it("that an ongoing effect with no amount may have done is not taken for a hit's", () => {
    const table = begun({ wren: at("orc"), orc: at("wren") }).send(BURNING);
    expect([table.roll("wren", true, "orc").now, table.wound("orc", 1).event("2 wren:blow").damage]).toEqual([
      "orc:ongoing",
      undefined,
    ]);
  });

  it("goes to a roll with no result only until the next roll, and so spoils nothing unasked", () => {
    const rolled = () => begun({ maren: cast(9), orc: at("maren"), ogre: at("wren") }).roll("orc", undefined, "maren");
    expect(rolled().wound("maren", 3).event("3 orc:blow").damage).toBe(3);
    expect(rolled().roll("ogre", false).wound("maren", 3).questions).toMatchObject([{ kind: "spoiled" }]);
  });

  it("that comes late goes to the hit that awaits it, in the last round too", () => {
    const table = begun({ wren: at("orc"), orc: at("maren"), ogre: at("brunna") });
    table.roll("wren", true, "orc").roll("orc", true, "maren").roll("ogre", false, "brunna");
    expect(table.wound("maren", 5).wound("orc", 2).lines()).toEqual([
      "wren: Attack → orc. Hit, 2 hp",
      "orc: Attack → maren. Hit, 5 hp",
      "ogre: Attack → brunna. Miss",
    ]);
  });

  it("that either of two hits may have done stands alone, asks nothing, and holds up no later hit", () => {
    const table = begun({ orc: at("brunna"), ogre: at("brunna") });
    table.roll("orc", true, "brunna").roll("ogre", true, "brunna").wound("brunna", 1).wound("brunna", 3);
    expect([table.lines(2), table.questions]).toEqual([["brunna loses 1 hp", "brunna loses 3 hp"], []]);
    table.step({ dice: { party: 3, foes: 2 } });
    table.step({ events: viewOf(table.fight).page.events.flatMap(({ id, who }) => (who in PARTY ? id : [])) });
    expect(table.roll("orc", true, "brunna").wound("brunna", 5).event("3 orc:blow").damage).toBe(5);
  });

  it("that an earlier spell may have done does not count for a later hit, which still awaits its own", () => {
    const table = begun({ maren: cast(2), brunna: cast(2), orc: at("wren") });
    table.roll("orc", true, "wren").wound("wren", 1).wound("wren", 2).step({ through: "round" });
    table.declare({ maren: "none", brunna: at("orc", { move: 5 }), ogre: at("wren") });
    table
      .step({ dice: { party: 3, foes: 2 } })
      .roll("orc", true, "wren")
      .roll("ogre", true, "wren");
    table.wound("wren", 4).step({ through: "round" });
    table.step({ dice: { party: 3, foes: 2 } });
    expect(table.roll("orc", true, "wren").wound("wren", 5).event("3 orc:blow").damage).toBeUndefined();
  });

  it("goes to the roll that the game system names, even before that has been heard of", () => {
    const table = begun({ orc: at("brunna"), ogre: at("brunna") }).roll("orc", true, "brunna");
    table.wound("brunna", 3, { source: { roll: "card" } }).roll("ogre", true, "brunna", { card: "card" });
    expect(table.wound("brunna", 1, { source: { roll: "s1" } }).lines()).toEqual([
      "orc: Attack → brunna. Hit, 1 hp",
      "ogre: Attack → brunna. Hit, 3 hp",
    ]);
  });

  it("can be joined to a blow by hand, and moved to another with the death that it caused", () => {
    const table = begun({ wren: at("orc"), brunna: at("orc"), ogre: at("wren") });
    table.roll("wren", true, "orc").roll("brunna", true, "orc").wound("orc", 7, { left: 0 }).answer("yes");
    const move = (name) => table.send({ type: "assign", observation: "s3", event: table.id(name) }).lines();
    expect(move("2 brunna:blow")).toEqual([
      "wren: Attack → orc. Hit",
      "brunna: Attack → orc. Hit, 7 hp",
      "Out (dead): orc",
    ]);
    expect(move("2 wren:blow")).toEqual([
      "wren: Attack → orc. Hit, 7 hp",
      "Out (dead): orc",
      "brunna: Attack → orc. Hit",
    ]);
  });

  it("stands alone again when the GM rules its blow a miss", () => {
    const table = begun({ orc: at("maren"), ogre: at("wren") }).roll("orc", true, "maren");
    table.wound("maren", 4).send({ type: "result", event: table.id("3 orc:blow"), hit: false });
    expect(table.lines()).toEqual(["orc: Attack → maren. Miss", "maren loses 4 hp"]);
  });

  it("of temporary points alone is no hit, and at most a question", () => {
    const table = begun({ maren: WEB, orc: at("maren"), ogre: at("wren") }, { rollsReported: false });
    table.step().step().wound("maren", 5, { temporary: true });
    expect([table.event("3 orc:blow").hit, table.event("6 maren:effect").lost]).toEqual([undefined, undefined]);
    expect(table.questions).toMatchObject([{ kind: "spoiled", who: ["maren"], figure: 5, choices: ["yes", "no"] }]);
  });
});

describe("a spell", () => {
  const landing = (more = {}) => begun({ maren: cast(1, { label: "Fireball" }), orc: at("wren"), ...more }).step();

  it("has an outcome for each victim, and a player reads only her own side's amounts", () => {
    const table = landing().step();
    for (const who of ["brunna", "orc", "ogre"]) table.wound(who, 3);
    expect([table.now, table.lines()[1], table.lines(1, PLAYER)[1]]).toEqual([
      "orc:blow",
      "maren: Fireball lands. Brunna: Hit, 3 hp; Orc: Hit, 3 hp; Ogre: Hit, 3 hp",
      "maren: Fireball lands. Brunna: Hit, 3 hp; Orc: Hit; Ogre: Hit",
    ]);
    const hers = viewOf(table.fight, PLAYER).page.events[1];
    expect([hers.damage, hers.target, table.event("3 maren:effect").damage]).toEqual([3, undefined, 9]);
  });

  it("shows players no hidden victim", () => {
    const table = begun({ maren: cast(0, { label: "Fireball" }) }, { foes: { orc: {}, lurker: { hidden: true } } });
    table.step().wound("lurker", 3);
    expect(table.lines(1, PLAYER).join()).not.toMatch(/Hit|loses/);
  });

  it("that is known to wound nobody takes no wound", () => {
    expect(landing().use("maren", "Fireball", { harmless: true }).wound("orc", 2).lines()).toContain("orc loses 2 hp");
  });

  it("that is used after a wound did not do it, which leaves the hit that the marker has just passed", () => {
    const table = begun({ maren: cast(2, { label: "Fireball" }), orc: at("wren") }).roll("orc", true, "wren");
    expect([table.now, table.wound("wren", 3).event("3 orc:blow").damage]).toEqual(["maren:effect", undefined]);
    expect(table.use("maren", "Fireball").wound("wren", 8).lines().slice(1)).toEqual([
      "orc: Attack → wren. Hit, 3 hp",
      "maren: Fireball lands → wren. Hit, 8 hp",
    ]);
  });

  it("whose damage comes late gives none to the blows after it, where no rolls are reported", () => {
    const declare = { maren: cast(1), wren: at("orc", { move: 2 }), brunna: at("ogre", { move: 3 }) };
    const table = begun(declare, { rollsReported: false }).step().step().step();
    expect(table.wound("ogre", 3).wound("orc", 3).lines().slice(-2)).toEqual(["ogre loses 3 hp", "orc loses 3 hp"]);
  });

  it("that is used while it is being cast takes the marker past what has been rolled", () => {
    const table = begun({ maren: WEB, wren: at("orc"), orc: at("wren") })
      .step()
      .roll("orc", false)
      .step();
    expect([table.now, table.use("maren", "Web").now]).toEqual(["orc:blow", "maren:effect"]);
  });

  it("has the wounds from its card as soon as its landing is the present stop", () => {
    const table = begun({ maren: WEB, orc: at("wren") }).use("maren", "Web");
    table.wound("orc", 2, { source: { roll: "s1" } }).step();
    expect(table.event("6 maren:effect")).toMatchObject({ state: "now", damage: 2 });
  });

  it("that was used as it began is passed by the next roll, and one that was not is waited for", () => {
    const declare = { maren: cast(1, { label: "Web" }), orc: at("wren"), ogre: at("wren") };
    expect(begun(declare).use("maren", "Web").roll("orc", false).now).toBe("ogre:blow");
    expect(begun(declare).step().roll("orc", false).now).toBe("maren:effect");
  });

  it.each([
    ["MU2.12 Web", true],
    ["Web (2nd level)", true],
    ["Cobwebs", undefined],
  ])("that was typed as Web, and is used as %s, is made: %s", (name, made) => {
    expect(begun({ maren: WEB }).use("maren", name).event("2 maren:begin").made).toBe(made);
  });

  it("is listed as lost under the blow that spoiled it", () => {
    const table = begun({ maren: WEB, orc: at("maren"), ogre: at("wren") });
    expect(table.roll("orc", true, "maren").roll("ogre", false, "wren").lines().slice(1)).toEqual([
      "orc: Attack → maren. Hit",
      "maren: Web lands. Lost: Spoiled",
      "ogre: Attack → wren. Miss",
    ]);
  });

  it("that is in question holds the marker, which catches up with the answer", () => {
    const table = begun({ maren: WEB, orc: at("wren"), ogre: at("wren") }).step();
    table.wound("maren", 2).roll("orc", false).roll("ogre", false);
    expect([table.now, table.answer("no").now]).toEqual(["orc:blow", "maren:effect"]);
  });
});

describe("a roll", () => {
  it("takes one part of a routine, so a second claw leaves the first one's spell spoiled", () => {
    const table = begun({ maren: WEB, ghoul: at("maren", GHOUL), orc: at("wren") }, { foes: { ghoul: {}, orc: {} } });
    table.roll("ghoul", true, "maren", { weapon: "Claw" }).roll("ghoul", false, "wren", { weapon: "Bite" });
    expect(table.now).toBe("ghoul:blow");
    expect(table.roll("ghoul", true, "wren", { weapon: "Claw" }).wound("wren", 2).lines().slice(1)).toEqual([
      "ghoul: Claw/claw/bite. Claw → maren: Hit; Claw → wren: Hit, 2 hp; Bite → wren: Miss",
      "maren: Web lands. Lost: Spoiled",
    ]);
    expect(table.now).toBe("orc:blow");
  });

  const early = () => {
    const declare = { maren: at("orc"), wren: at("shaman", { move: 4 }), shaman: cast(2, { label: "Hex" }) };
    return begun(declare, { foes: { orc: {}, shaman: {} } }).roll("wren", true, "shaman");
  };

  it("that is early waits at its own blow, where only its player and the GM see it", () => {
    const table = early();
    const seenBy = (owner) => viewOf(table.fight, { gm: false, owns: new Set([owner]) }).page.events.at(-1);
    expect([table.now, seenBy("wren"), seenBy("maren").hit]).toMatchObject([
      "maren:blow",
      { who: "wren", hit: true, early: true, state: "coming" },
      undefined,
    ]);
    table.step().step().step().step();
    expect(table.lines().slice(-2)).toEqual(["shaman: Hex lands", "wren: Attack → shaman. Hit"]);
  });

  it("that is early follows its blow when a die is corrected, and does not keep its maker's blow past death", () => {
    const table = early().send({ type: "dice", dice: { foes: 4 } });
    expect(table.event("8 wren:blow").hit).toBe(true);
    expect(table.send({ type: "out", who: ["wren"] }).event("8 wren:blow")).toMatchObject({ state: "lost" });
    expect(table.lines()).toContain("wren rolls. Shaman: Hit");
  });

  it("at the stop replaces an early one", () => {
    const table = early().step().step().step().roll("wren", false, "shaman");
    expect(table.lines().at(-1)).toBe("wren: Attack → shaman. Miss");
  });

  it("that is late goes to the blow that was passed", () => {
    const table = begun({ orc: at("maren"), ogre: at("wren") })
      .step()
      .roll("orc", true);
    expect([table.now, table.lines()]).toEqual(["ogre:blow", ["orc: Attack → maren. Hit"]]);
  });

  it("after the GM has ruled on a blow is for its creature's next", () => {
    const table = begun({ wren: at("orc", { blows: 2 }), orc: at("wren") }).step({ hit: false });
    expect(table.roll("wren", true, "ogre").lines()).toEqual(["wren: Attack → orc. Miss"]);
    expect(viewOf(table.fight).page.events.at(-1)).toMatchObject({ who: "wren", target: "ogre", early: true });
  });

  it("names its own weapon, and makes a held blow", () => {
    const table = begun({
      wren: "hold",
      orc: at("maren", { action: "missile", weapon: "crossbow" }),
      ogre: at("wren"),
    });
    table.roll("orc", false, "maren", { weapon: "Scimitar" }).roll("wren", true, "orc");
    expect(table.lines()).toEqual(["orc: Scimitar → maren. Miss", "wren: Attack → orc. Hit"]);
  });

  it("counts once, and stands alone when its creature has no blow left", () => {
    const table = begun({ orc: at("maren"), ogre: at("wren") }).roll("orc", true);
    const { fight } = table;
    expect(table.see({ id: "s1", kind: "attack", who: "orc", hit: true }).fight).toBe(fight);
    expect([table.roll("orc", false, "wren").now, table.lines()[1]]).toEqual(["ogre:blow", "orc rolls. Wren: Miss"]);
  });
});

describe("a death", () => {
  it("follows its blow while that is still the present one, which then needs no other target", () => {
    const table = begun({ wren: at("orc"), brunna: at("ogre", { move: 3 }) }, { movesOn: false }).step();
    table.roll("brunna", true, "ogre").wound("ogre", 9, { left: -3 });
    expect(table.questions).toMatchObject([{ kind: "dead", figure: -3 }]);
    expect(table.answer("yes").lines().slice(1)).toEqual(["brunna: Attack → ogre. Hit, 9 hp", "Out (dead): ogre"]);
    expect(table.event("5 brunna:blow").targetOut).toBeUndefined();
  });

  it("by a round's last blow is in that round", () => {
    const table = begun({ wren: at("orc") })
      .roll("wren", true)
      .wound("orc", 9, { left: 0 })
      .answer("yes");
    expect([table.lines(1).at(-1), table.lines(2)]).toEqual(["Out (dead): orc", []]);
    expect(pageOf(table.fight, GM, 1).conditions).toMatchObject([{ who: "orc", from: { round: 1, time: "2" } }]);
  });

  it("comes after the sleep that came before it", () => {
    const table = begun({
      maren: cast(1, { label: "Sleep" }),
      wren: at("orc", { move: 1 }),
      ogre: at("wren", { move: 3 }),
    });
    table
      .step()
      .send({ type: "condition", event: table.id("3 maren:effect"), who: ["orc"], label: "Asleep", out: true });
    table.step().roll("wren", true).wound("orc", 9, { left: 0 }).answer("yes");
    expect(table.lines().slice(1)).toEqual([
      "maren: Sleep lands",
      "Asleep: orc",
      "wren: Attack → orc. Hit, 9 hp",
      "Out (dead): orc",
    ]);
  });

  it("is asked about once, and Back in is offered when the dead are healed", () => {
    const table = begun({ ogre: at("wren") }).wound("orc", 9, { left: 0 });
    const answer = { type: "answer", question: table.questions[0].id, choice: "yes" };
    expect(() => table.send(answer).send(answer)).toThrow("answered");
    expect(table.heal("orc", 4, { left: 4 }).questions).toMatchObject([{ kind: "back", who: ["orc"] }]);
    expect(table.answer("yes").fight.roster.filter(({ out }) => out)).toEqual([]);
    expect(table.wound("orc", 4, { left: 0 }).heal("orc", 1, { left: 1 }).questions).toEqual([]);
    expect(viewOf(table.wound("orc", 1, { left: 0 }).fight, PLAYER).questions).toBeUndefined();
  });
});

it("morale is asked at each threshold that losses reach, also after sleepers have woken", () => {
  const foes = Object.fromEntries(["a", "b", "c", "d", "e", "f"].map((id) => [id, {}]));
  const table = begun({ wren: at("a") }, { foes, morale: { losses: 1, share: 50, players: PLAYER.owns } });
  const out = (reason, ...who) => table.send({ type: "out", who, reason }).questions.map(({ losses }) => losses.lost);
  expect(out("asleep", "a", "b", "c")).toEqual([3]);
  table.answer("no").send({ type: "in", who: ["a", "b", "c"] });
  expect([out("dead", "wren"), out("dead", "a")]).toEqual([[], [1]]);
  expect([table.answer("no") && out("dead", "b"), out("dead", "c")]).toEqual([[], [3]]);
  expect(table.answer("flee", { who: ["d"] }).questions).toHaveLength(1);
  expect(
    table
      .answer("surrender")
      .fight.roster.slice(-3)
      .map(({ out }) => out),
  ).toEqual(["fled", "surrendered", "surrendered"]);
});

it("History has a line for paying, for extending and for a length that was given", () => {
  const table = new Following("count-down", { ann: {}, orc: {} }).begin({}, { ann: 4, orc: 3 });
  table.send({ type: "condition", who: ["ann"], label: "Bless", lasts: "3 rounds" });
  table
    .send({ type: "extend", who: ["ann"], label: "Bless", by: "1 round" })
    .send({ type: "pay", who: "orc", cost: 99 });
  expect(table.lines()).toEqual(
    expect.arrayContaining([
      "Bless for 3 rounds: ann",
      "Bless extended by 1 round: ann",
      "orc pays 99 out of turn",
      "orc: Attack. Lost: Count used up",
    ]),
  );
  expect(table.lines(1, { gm: false, owns: new Set(["orc"]) }).join()).not.toContain("round");
});

describe("targeting a token", () => {
  it("aims a stray arrow alone", () => {
    const table = begun({ wren: at("orc", { action: "missile", blows: 2 }) });
    const aiming = whoAims(viewOf(table.fight, PLAYER), "brunna", []);
    table.send({ type: "aim", who: aiming.who, target: "brunna", once: aiming.once });
    expect(viewOf(table.fight).page.events.map(({ target }) => target)).toEqual(["brunna", "orc"]);
  });

  it("aims the acting creature, and not one that is still selected from its damage", () => {
    const table = begun({ brunna: at("ogre"), orc: at("wren") }).roll("brunna", true);
    expect(whoAims(viewOf(table.fight), "ogre", [])).toBeUndefined();
    const aims = (selected) => whoAims(viewOf(table.fight), "maren", selected).who;
    expect([aims(["wren"]), aims(["ogre"]), table.wound("ogre", 2) && aims(["ogre"])]).toEqual([
      ["orc"],
      ["ogre"],
      ["orc"],
    ]);
  });

  it("aims the rest of a routine, and leaves what has been rolled", () => {
    const table = begun({ orc: at("maren", GHOUL) }).roll("orc", true);
    table.send({ type: "aim", who: ["orc"], target: "wren" }).roll("orc", false);
    expect(table.event("3 orc:blow").outcomes.map(({ target }) => target)).toEqual(["maren", "wren"]);
  });
});

describe("what one click stands for", () => {
  it("last round's charge is an attack, at a target that is still there", () => {
    const table = begun({ wren: { action: "charge", target: "orc", distance: 40 } }).nextRound();
    const again = () => lastRound(viewOf(table.fight).creatures[1], viewOf(table.fight));
    expect(again()).toMatchObject({ action: "attack", target: "orc" });
    expect(table.do("leave", { who: ["orc"] }) && again().target).toBeUndefined();
  });

  it("a charge may go twice as far as a walk of its segments", () => {
    const table = begun({ wren: { action: "charge", target: "orc", distance: 55 } });
    expect([
      allowanceOf(viewOf(table.fight), "wren", () => {}).feet,
      allowanceOf(viewOf(table.fight), "orc", () => {}),
    ]).toEqual([48, undefined]);
  });

  it("engaging and disengaging keep the weapon", () => {
    const table = new Table("multiplexor", { otho: {}, orc: {} }).begin({ otho: { weapon: "mace" } });
    const view = viewOf(table.fight);
    expect(engagementAt(view, view.now[0])).toEqual({ engages: true, disengages: true });
    expect([engaging(view, "otho", "orc"), disengaging(view, "otho")]).toEqual([
      { action: "attack", weapon: "mace", target: "orc" },
      { action: "move", weapon: "mace" },
    ]);
  });
});
