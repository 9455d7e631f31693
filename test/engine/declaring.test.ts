import { describe, expect, it } from "vitest";
import { briefOf, exportFight, viewOf } from "../../src/engine/index.ts";
import { brief, cast, played, Table, trigger } from "./table.ts";

const DICE = { party: 3 };
const chosen = (weapon, more = {}) => ({ weapon, lookUp: true, ...more });
const shot = (weapon, more = {}) => chosen(weapon, { action: "missile", ...more });
const sheet = (speed) => ({
  weapon: "Sword",
  speed: 2,
  weapons: [
    { item: "sword", weapon: "Sword", speed: 2 },
    { item: "fang", weapon: "Fang", speed },
    { item: "quick", weapon: "Sword +3", speed: 0 },
  ],
});
const edit = (table, a) => table.do("edit", { edit: { a } });
const alone = (stats = {}) => new Table("segments", { a: stats });
const armed = (declaration) => edit(alone(), { sheet: sheet(1) }).begin({ a: declaration });
const blows = (table) => table.do("next", { dice: DICE }).coming.replaceAll(" a:blow", "");

describe("a chosen weapon", () => {
  const fang = chosen("Fang", { item: "fang" });

  it("has the figures that it has when the round is placed", () => {
    expect(blows(armed(fang))).toBe("4");
    expect(blows(edit(armed(fang), { sheet: sheet(3) }))).toBe("6");
    expect(blows(edit(armed(fang), { stats: { weapon: "pike" } }))).toBe("7");
    expect(blows(edit(armed(fang), { stats: { speed: 0 } }))).toBe("3");
    expect(blows(edit(edit(armed(fang), { stats: { speed: 0 } }), { unset: ["speed"] }))).toBe("4");
    expect(blows(armed(chosen("Sword +3", { item: "quick" })))).toBe("3");
  });

  it("is found on the sheet by a typed name", () => {
    expect(blows(armed(chosen("fang")))).toBe("4");
    expect(blows(edit(armed({}), { stats: { weapon: "FANG" } }))).toBe("4");
  });

  it("is the same after an export", () => {
    const { fight } = armed(fang).do("next", { dice: DICE }).nextRound(DICE).next();
    expect(briefOf(played(exportFight(fight)))).toEqual(briefOf(fight));
  });

  it("shoots as often as the table says, and strikes once in an archer's hand", () => {
    expect(blows(alone({ weapon: "bow" }).begin({ a: shot("bow") }))).toBe("1 | 3");
    expect(blows(alone({ weapon: "bow", blows: 1 }).begin({ a: shot("bow") }))).toBe("3");
    expect(blows(alone({ weapon: "bow", blows: 2 }).begin({ a: chosen("dagger") }))).toBe("3");
    expect(blows(alone({ weapon: "mace", blows: 2 }).begin({ a: chosen("dagger") }))).toBe("1 | 3");
  });

  it("has typed blows for one round", () => {
    const table = alone().begin({ a: chosen("dagger", { blows: 3 }) });
    expect(blows(table)).toBe("1 | 3 | 5");
    expect(blows(table.nextRound())).toBe("3");
  });
});

it("leaves a declaration that gives its own stats as it was", () => {
  const rounds = [{ dice: DICE, declare: { a: { action: "missile", weapon: "bow" } } }];
  expect(brief("segments", { a: {} }, rounds)).toBe("1: 3 a:blow");
  expect(blows(armed({ weapon: "Fang", item: "fang", speed: 4 }))).toBe("7");
  expect(
    blows(
      alone()
        .begin({ a: { blows: 2 } }, DICE)
        .nextRound(),
    ),
  ).toBe("1 | 3");
});

it("gives a routine its blows back when the GM's figure is taken off", () => {
  const table = edit(alone().begin({ a: { routine: "claw, bite, weapon" } }), { stats: { blows: 1 } });
  expect(blows(edit(table, { unset: ["blows"] }))).toBe("1 | 3 | 5");
});

it("counts a speed factor as the rules do", () => {
  expect(blows(edit(armed({}), { stats: { factor: 6 } }))).toBe("4");
  expect(blows(alone({ factor: 7 }).begin())).toBe("5");
});

it("says what a creature goes on to do once its item is used", () => {
  const table = new Table("multiplexor", { a: { blows: 4 }, b: {} }).begin({ a: trigger(1) }).next(3);
  expect(viewOf(table.fight).creatures[0].afterwards).toEqual({ action: "attack" });
});

it("does not wait for one who is casting all round", () => {
  const table = new Table("individual", { a: {} }).begin({ a: cast("2 rounds") }, { a: 3 }).nextRound();
  const { creatures, page } = viewOf(table.fight);
  expect(creatures[0]).toMatchObject({ ready: true, casting: page.events[0].id });
});

it("asks for the other surprise die before it rolls initiative", () => {
  const table = new Table("segments", { a: {}, b: {} }).begin().do("surprise", { dice: { foes: 2 } });
  expect(table.refuses("next", { dice: { party: 3, foes: 3 } })).toBe("missingSurprise");
  expect(table.do("surprise", { dice: { party: 5 } }).coming).toBe("1 a:blow | 2 a:blow");
});
