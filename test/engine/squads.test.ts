import { describe, expect, it } from "vitest";
import { attempt, exportFight, permit, playFightFile, readCommand, stacksOf, viewOf } from "../../src/engine/index.ts";
import { fault, played, Table } from "./table.ts";

const ORCS = ["o1", "o2", "o3", "o4"];
const party = { side: "party" };
const table = (rules = "segments", more = {}) =>
  new Table(rules, { a: party, b: party, c: party, o1: {}, o2: {}, o3: {}, o4: {}, ...more });
const all = (declaration, who = ORCS) => Object.fromEntries(who.map((id) => [id, declaration]));
const declared = ({ fight }, who = ORCS) => who.map((id) => viewOf(fight).page.declared[id]?.target).join(" ");
const blows = ({ fight }) =>
  viewOf(fight)
    .page.events.filter(({ who, state }) => ORCS.includes(who!) && state !== "lost")
    .map(({ target }) => target)
    .join(" ");
const DICE = { party: 6, foes: 1 };
const player = { gm: false, owns: new Set(["a"]) };

describe("a target rule", () => {
  it("passes over a hidden creature in an export too, though it has been revealed since", () => {
    const fight = table("segments", { a: { side: "party", hidden: true } }).begin(
      all({ targets: { side: "party" } }, ["o1"]),
      DICE,
    );
    fight.do("out", { who: ["b"] }).do("edit", { edit: { a: { hidden: false } } });
    const file = exportFight(fight.fight);
    expect([declared(fight, ["o1"]), declared({ fight: played(file) }, ["o1"])]).toEqual(["c", "c"]);
    for (const upTo of ["start", "end"]) expect(playFightFile(file, upTo).fight.roster[0].hidden).toBeFalsy();
  });

  it.each([
    [["b", "c"], "b c b c"],
    ["b", "b b b b"],
    [{ Side: "PARTY" }, "a b c a"],
    ["Nearest enemy", "a b c a"],
  ])("%j shares its targets out evenly", (targets, expected) => {
    expect(blows(table().begin(all({ targets }), DICE))).toBe(expected);
  });

  it("counts those who were given the same rule earlier", () => {
    const fight = table().declare(all({ targets: ["a", "b"] }, ["o1", "o2", "o3"]));
    expect(declared(fight.declare({ o4: { targets: ["a", "b"] } }))).toBe("a b a b");
  });

  it("takes the next target when one goes out, for blows to come and later rounds, and tells the GM", () => {
    const fight = table().begin(all({ targets: { side: "party" } }), DICE);
    const first = viewOf(fight.fight).page.events.find(({ who }) => who === "o1")!;
    while (fight.fight.round.played !== first.id) fight.next();
    fight.do("out", { who: "a" });
    expect(blows(fight)).toBe("a b c c");
    expect(viewOf(fight.fight).retargeted).toMatchObject([
      { who: "o1", from: "a", to: "b" },
      { who: "o4", from: "a", to: "c" },
    ]);
    expect(viewOf(fight.fight, player).retargeted).toBeUndefined();
    expect(blows(fight.nextRound(DICE))).toBe("b b c c");
    expect(blows({ fight: played(JSON.stringify(exportFight(fight.fight))) })).toBe("b b c c");
  });

  it("follows a creature that leaves, and keeps the last target when none is left", () => {
    const fight = table("multiplexor").begin(all({ targets: ["a", "b"] }));
    expect(blows(fight.do("leave", { who: "a" }))).toBe("b b b b");
    expect(blows(fight.do("out", { who: "b" }))).toBe("b b b b");
  });

  it("forgets one who leaves before the fight", () => {
    const fight = table()
      .declare(all({ targets: ["a", "b"] }))
      .do("out", { who: "a" })
      .do("leave", { who: "a" });
    expect(viewOf(fight.fight).retargeted).toBeUndefined();
    expect(exportFight(fight.fight).rounds[0].declare!.o1).toEqual({ action: "attack", target: "b", targets: ["b"] });
  });

  it("gives one who wakes a target that is in", () => {
    const fight = table().begin(all({ targets: ["a", "b"] }), DICE);
    fight.do("out", { who: "o1" }).do("out", { who: "a" }).do("in", { who: "o1" });
    expect(declared(fight)).toBe("b b b b");
  });

  it("holds again in the next round for a creature that was aimed by hand", () => {
    const fight = table().begin(all({ targets: ["a", "b"] }), DICE);
    fight.do("aim", { who: "o1", target: "c" }).do("retarget", { event: "1 o2:blow", target: "c" });
    expect([blows(fight), blows(fight.nextRound(DICE))]).toEqual(["c c a b", "a b a b"]);
  });

  it("ends for the round for a creature that is aimed by hand", () => {
    const fight = table().begin(all({ targets: ["a", "b"] }), DICE);
    fight.do("aim", { who: "o1", target: "c" }).do("out", { who: "c" });
    expect(declared(fight)).toBe("c b a b");
  });

  it("is told who is nearest only if it asks for that", () => {
    const fight = table().declare({ o1: { targets: "nearest" }, o2: { targets: ["a", "b"] } });
    for (const who of ["o1", "o2"]) fight.do("nearest", { who, target: "c" });
    expect(declared(fight, ["o1", "o2"])).toBe("c a");
  });

  it("shows a player the same fight with or without hidden creatures", () => {
    const seen = (more, hidden: string[]) => {
      const fight = table("segments", more).begin(all({ targets: { side: "party" } }, [...hidden, ...ORCS]), DICE);
      return viewOf(fight.do("out", { who: "b" }).fight, player).page;
    };
    const lurkers = { thief: { side: "party", hidden: true }, lurker: { hidden: true } };
    expect(seen(lurkers, ["lurker"])).toEqual(seen({}, []));
  });

  it("is the GM's alone to give and to read", () => {
    const { fight } = table("segments", { spy: { hidden: true } }).begin({ a: { targets: ["o1", "spy"] } }, DICE);
    expect(JSON.stringify(viewOf(fight, player))).not.toContain("spy");
    const command = readCommand({ type: "declare", declare: { a: { targets: ["spy"] } } });
    expect(attempt(() => permit(fight, player, command))).toMatchObject({ refusal: { code: "gmOnly" } });
  });

  it.each([
    [["a", "zed"], "zed"],
    [{ side: "prty" }, "There is no side “prty”"],
    [[], "cannot be empty"],
  ])("%j is refused with its cause", (targets, cause) => {
    const file = { rules: "multiplexor", combatants: [{ id: "a" }], rounds: [{ declare: { a: { targets } } }] };
    expect(fault(file)).toContain(cause);
  });
});

describe("a squad", () => {
  it.each([{ target: "a" }, { targets: ["a"] }])("takes the nearest enemy when %j has gone", (aim) => {
    const fight = table()
      .do("squad", { who: ["o1", "o2"], name: "Ambush" })
      .begin(all(aim), DICE)
      .do("out", { who: "a" });
    expect(blows(fight)).toBe("b c a a");
    expect(blows(fight.nextRound(DICE))).toBe("b c a a");
    expect(blows({ fight: played(exportFight(fight.fight)) })).toBe("b c a a");
  });

  it("can still be sent at a sleeper", () => {
    const fight = table().do("squad", { who: ORCS, name: "Ambush" }).do("out", { who: "a", reason: "asleep" });
    expect(blows(fight.begin(all({ target: "a" }), DICE).do("out", { who: "b" }))).toBe("a a a a");
  });

  it("stays on Hold or on Nothing until it does something else", () => {
    const fight = table().begin({ o1: "hold", o2: "hold", o3: "none" }, DICE).nextRound(DICE);
    const state = () => [viewOf(fight.fight).held.map(({ who }) => who), fight.coming.split(" | ")[0]];
    expect(state()).toEqual([["o1", "o2"], "1 o4:blow"]);
    fight
      .nextRound()
      .declare({ o1: "attack", o3: { action: "cast", time: 1 } })
      .do("next", { dice: DICE });
    fight.nextRound(DICE);
    expect(state()).toEqual([["o2"], "1 o1:blow o3:blow o4:blow"]);
  });

  it("is a stack of its own in later rounds and in an export, and its name is the GM's", () => {
    const fight = table().do("edit", { edit: Object.fromEntries(ORCS.map((id, i) => [id, { name: `Orc ${i}` }])) });
    fight
      .do("squad", { who: ["o1", "o2"], name: "Ambush" })
      .begin({}, DICE)
      .nextRound(DICE);
    for (const each of [fight.fight, played(exportFight(fight.fight))]) {
      const { page, creatures } = viewOf(each);
      const orcs = page.events.filter(({ who }) => ORCS.includes(who!));
      expect(stacksOf(orcs, creatures).map((stack) => stack.length)).toEqual([2, 2]);
    }
    expect(JSON.stringify(viewOf(fight.fight, player))).not.toContain("Ambush");
    expect(fight.do("squad", { who: ORCS }).fight.roster.some(({ squad }) => squad)).toBe(false);
  });
});

describe("a ruling on a stack", () => {
  it("gives hits to those named and misses to the rest, and only among the blows that it ends", () => {
    const fight = table("multiplexor").begin(all({ target: "a" }));
    const ids = (who) => fight.fight.round.events.filter((event) => who.includes(event.who)).map(({ id }) => id);
    const events = ORCS.map((who) => `0 ${who}:blow`);
    expect(fight.refuses("next", { events, hits: ids(["a"]) })).toBe("notPlayed");
    fight.do("next", { events, hits: ids(["o2", "o3"]) });
    expect(events.map((name) => fight.event(name).hit)).toEqual([false, true, true, false]);
  });
});
