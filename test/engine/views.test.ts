import { describe, expect, it } from "vitest";
import {
  attempt,
  historyOf,
  markerOf,
  momentsFrom,
  perform,
  permit,
  previewDeclaration,
  stacksOf,
  pageOf,
  viewOf,
} from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";
import { accepted, cast, Table } from "./table.ts";

const player = (foresight = "all") => ({ gm: false, owns: new Set(["hero"]), foresight });
const seen = (table: Table, viewer = player()) =>
  viewOf(table.fight, viewer).page.events.map((event) => `${event.time} ${event.who}: ${words.deed(event)}`);

/** The foes act in 2, and the party in 5. */
const ambush = (declare = {}, orc = {}) =>
  new Table("segments", { hero: {}, friend: { side: "party" }, orc }).begin(declare, { party: 5, foes: 2 });

describe("a player's view", () => {
  it("has no enemies before the start", () => {
    expect(viewOf(new Table("segments", { hero: {}, orc: {} }).fight, player()).creatures).toMatchObject([
      { id: "hero" },
    ]);
  });

  it("passes over a hidden creature's turn, and shows him once revealed", () => {
    const table = ambush({ orc: cast(3, { label: "Web" }) }, { hidden: true });
    const before = viewOf(table.fight, player());
    expect(before.now).toMatchObject([{ who: "hero" }]);
    expect(viewOf(table.next().fight, player())).toEqual(before);
    table.do("edit", { edit: { orc: { hidden: false } } });
    expect(seen(table).slice(0, 2)).toEqual(["2 orc: Begins casting Web", "5 orc: Web lands"]);
  });

  it("shows a hidden declaration once it lands, and not the one that replaces it", () => {
    const table = ambush({ orc: cast(1, { label: "Web", secret: true }), friend: "none" });
    expect(seen(table)).toEqual(["2 orc: Acts", "5 hero: Attack"]);
    expect(seen(table.next())).toEqual(["2 orc: Acts", "3 orc: Acts", "5 hero: Attack"]);
    expect(seen(table.next())).toEqual(["2 orc: Begins casting Web", "3 orc: Web lands", "5 hero: Attack"]);
    expect(viewOf(table.fight, player()).page.declared.orc.label).toBe("Web");
    table.declare({ orc: cast(1, { label: "Sleep", secret: true }) });
    expect(JSON.stringify(viewOf(table.fight, player()))).not.toContain("Sleep");
  });

  it("does not say that a hidden declaration was a spell when it is spoiled", () => {
    const table = new Table("individual", { hero: {}, orc: {} }).begin(
      { orc: cast(5, { secret: true }) },
      { hero: 1, orc: 1 },
    );
    table.do("hit", { who: ["orc"] });
    expect(viewOf(table.fight, player()).page.events[1]).toMatchObject({ veiled: true, lost: { cause: "cancelled" } });
  });

  it.each([
    ["all", ["2 orc: Begins casting Web", "3 orc: Web lands", "5 hero: Attack"]],
    ["who", ["2 orc: Begins casting Web", "3 orc: Acts", "5 hero: Attack"]],
    ["present", ["2 orc: Begins casting Web", "5 hero: Attack"]],
  ])("with foresight %s", (foresight, events) => {
    expect(seen(ambush({ orc: cast(1, { label: "Web" }), friend: "none" }), player(foresight))).toEqual(events);
  });

  it("says what an enemy's spell is once it has been begun, unless only the present is shown", () => {
    const table = ambush({ orc: cast(5, { label: "Web" }), friend: "none" });
    const landing = (foresight) =>
      viewOf(table.fight, player(foresight)).page.events.findLast(
        ({ who, state }) => who === "orc" && state !== "now" && state !== "played",
      );
    expect(landing("who")).toMatchObject({ veiled: true });
    table.next();
    expect([landing("who").label, landing("present")]).toEqual(["Web", undefined]);
    table.do("hit", { who: ["orc"] });
    expect(landing("who")).toMatchObject({ label: "Web", lost: { cause: "spoiled" } });
  });

  it("counts another player's spell as begun once they have ended its begin, though a hidden creature is still to act", () => {
    const table = new Table("count-up", { hero: {}, rival: {}, lurker: { hidden: true } });
    table.begin({ rival: cast(5, { label: "Web" }) }, { lurker: 1, rival: 2, hero: 4 });
    const events = [table.fight.round.events.find(({ kind }) => kind === "begin").id];
    const fight = perform(table.fight, permit(table.fight, { owns: new Set(["rival"]) }, { type: "next", events }));
    expect(markerOf(fight.round).who).toBe("lurker");
    const landing = viewOf(fight, player("who")).page.events.find(({ who, time }) => who === "rival" && time === "7");
    expect(landing).toMatchObject({ kind: "effect", state: "coming", label: "Web" });
  });

  it("shows the GM's note only where it would show the damage", () => {
    const declare = { hero: { action: "attack", target: "orc" }, orc: { action: "attack", target: "hero" } };
    const table = new Table("individual", { hero: {}, orc: {} }).begin(declare, { hero: 1, orc: 2 });
    table.do("next", { hit: true, note: "9 hp" }).do("next", { hit: true, note: "4 hp" });
    const notes = (viewer) => pageOf(table.fight, viewer, 1).events.map(({ note }) => note);
    expect([notes({ gm: true }), notes(player())]).toEqual([
      ["9 hp", "4 hp"],
      [undefined, "4 hp"],
    ]);
  });

  it("counts the moments before the player's own", () => {
    expect(viewOf(ambush({ orc: cast(1) }).fight, player()).you).toMatchObject({ between: 1, event: { time: "5" } });
  });
});

describe("permit", () => {
  const verdict = (table: Table, command: object) => {
    const outcome = attempt(() => ({ done: permit(table.fight, player(), command) }));
    return outcome.ok || outcome.refusal.code;
  };

  it("lets a player end or hold their own present blow, and nobody else's", () => {
    const table = ambush();
    const end = (name: string) => verdict(table, { type: "next", events: [table.id(name)] });
    expect([end("5 hero:blow"), end("2 orc:blow")]).toEqual(["notYourBlow", "notYours"]);
    table.next();
    expect([end("5 hero:blow"), end("5 friend:blow")]).toEqual([true, "notYours"]);
    expect(verdict(table, { type: "hold", event: table.id("5 hero:blow") })).toBe(true);
    expect(verdict(table, { type: "next" })).toBe("notYourBlow");
    expect(verdict(table, { type: "out", who: ["hero"] })).toBe("gmOnly");
  });

  it("lets a player declare after the dice only for the next round, and not at a hidden target", () => {
    const table = ambush({}, { hidden: true });
    const declare = (hero: object, nextRound?: boolean) =>
      verdict(table, { type: "declare", declare: { hero }, nextRound });
    expect([declare({}), declare({}, true), declare({ target: "orc" }, true)]).toEqual(["diceRolled", true, "nobody"]);
  });

  it("lets a player roll their own die once", () => {
    const table = new Table("individual", { hero: {}, orc: {} }).begin();
    const roll = (who: string) => verdict(table, { type: "dice", dice: { [who]: 3 } });
    expect([roll("hero"), roll("orc")]).toEqual([true, "notYours"]);
    table.do("dice", { dice: { hero: 9 } });
    expect(roll("hero")).toBe("alreadyRolled");
  });
});

describe("a preview", () => {
  const times = (table: Table, declaration: object, nextRound = false) =>
    accepted(previewDeclaration(table.fight, player(), "hero", declaration, nextRound)).landings.map(({ events }) =>
      events.map(({ time }) => time).join(),
    );

  it("ranges over the die until it is rolled", () => {
    const table = new Table("segments", { hero: {}, orc: {} }).begin();
    expect(times(table, { weapon: "mace", move: 1 })).toEqual(["4", "5", "6", "7", "8", "9"]);
    expect(times(table.do("dice", { dice: { party: 3 } }), cast(2))).toEqual(["3,5"]);
  });

  it("counts from the marker, or from the next round's start", () => {
    const table = new Table("multiplexor", { hero: {}, orc: { blows: 4 } }).begin().next(2);
    expect(times(table, { blows: 2 })).toEqual(["10"]);
    expect(times(table, { blows: 2 }, true)).toEqual(["0,10"]);
  });

  it("is of the choice, and not of a blow that the GM has added", () => {
    const table = new Table("segments", { hero: {}, orc: {} }).begin().do("add", { who: "hero", time: 1 });
    expect(times(table, { weapon: "mace", move: 1 })).toEqual(["4", "5", "6", "7", "8", "9"]);
  });

  it("answers alike for a hidden creature and for nobody", () => {
    const { fight } = ambush({}, { hidden: true });
    const code = (who: string, target?: string) => previewDeclaration(fight, player(), who, { target }).refusal.code;
    expect([code("orc"), code("ghost")]).toEqual(["notYours", "notYours"]);
    expect([code("hero", "orc"), code("hero", "ghost")]).toEqual(["nobody", "nobody"]);
  });
});

it("keeps a readable history of a round", () => {
  const table = ambush({ orc: { target: "hero", weapon: "club" }, friend: "none" });
  table
    .do("next", { hit: true, note: "3 hp" })
    .do("hit", { who: ["orc"] })
    .do("out", { who: ["hero"], reason: "stunned" });
  const { creatures } = viewOf(table.fight);
  expect(historyOf(table.fight, { gm: true }, 1).map((line) => words.history(line, creatures))).toEqual([
    "orc: Club → hero. Hit, 3 hp",
    "Out (stunned): hero",
    "Is hit: orc",
    "hero: Attack. Lost: Stunned",
  ]);
});

it("stacks like creatures within a moment", () => {
  const table = new Table("multiplexor", { hero: { dexterity: 15 }, "Orc 1": {}, Ogre: {}, "Orc 2": {} }).begin();
  const { page, creatures } = viewOf(table.fight);
  const stacks = [...momentsFrom(page.events)].map((moment) =>
    stacksOf(moment, creatures).map((stack) => stack.map(({ who }) => who)),
  );
  expect(stacks).toEqual([[["hero"]], [["Orc 1", "Orc 2"], ["Ogre"]]]);
});
