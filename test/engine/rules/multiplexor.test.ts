import { describe, expect, it } from "vitest";
import { viewOf } from "../../../src/engine/index.ts";
import { brief, cast, Table, trigger } from "../table.ts";

const play = brief.bind(null, "multiplexor");
const anew = (after: string, declare: object) => ({ rulings: [{ after, declare }] });

describe("the Events Multiplexor", () => {
  it("spreads blows evenly over twenty seconds, exactly", () => {
    expect(play({ a: { blows: 3 } })).toBe("1: 0 a:blow | 20/3 a:blow | 40/3 a:blow");
    expect(play({ a: { blows: "3/2" } }, [{}, {}])).toBe("1: 0 a:blow | 10 a:blow | 2: 0 a:blow");
    expect(play({ a: { blows: "1/2" } }, [{}, {}, {}])).toBe("1: 0 a:blow | 3: 0 a:blow");
  });

  it("opens each round by Dexterity plus length, and later puts fewer blows first", () => {
    const roster = {
      quick: { blows: 4, dexterity: 18 },
      pike: { blows: 2, dexterity: 3, weapon: "pike" },
      slow: { blows: 2, dexterity: 5 },
    };
    expect(play(roster)).toBe(
      "1: 0 pike:blow | 0 quick:blow | 0 slow:blow | 5 quick:blow | 10 pike:blow | 10 slow:blow | 10 quick:blow | 15 quick:blow",
    );
  });

  it("makes what is still tied simultaneous", () => {
    expect(play({ a: { dexterity: 10.1, weaponLength: 0.2 }, b: { dexterity: 10.3 } })).toBe("1: 0 a:blow b:blow");
  });

  it("gives movers a pulse at each second but the fight's first, as one stop", () => {
    const movers = { declare: { a: "move", b: "move" } };
    expect(play({ a: {}, b: {} }, [movers, movers], { options: { roundSeconds: 2 } })).toBe(
      "1: 1 a:move b:move | 2: 0 a:move b:move | 1 a:move b:move",
    );
    const table = new Table("multiplexor", { a: { pace: 8 }, b: {} }).begin(movers.declare);
    expect(viewOf(table.fight).now.map(({ feet }) => feet)).toEqual([8, 5]);
    expect(table.do("next", { until: 1 }).played).toBe("1: 1 a:move b:move");
  });

  it("plays moves, then effects, then blows", () => {
    const declare = { b: cast(1), c: trigger(1), d: "move" };
    expect(play({ a: { blows: 2 }, b: {}, c: {}, d: {} }, [{ declare }], { options: { roundSeconds: 2 } })).toBe(
      "1: 0 a:blow b:begin c:begin | 1 d:move | 1 b:effect c:effect | 1 a:blow",
    );
  });

  it("skips a caster's blows until the spell lands, and gives them back if it is lost", () => {
    const declare = { a: cast(10) };
    expect(play({ a: { blows: 4 } }, [{ declare }])).toBe("1: 0 a:begin | 10 a:effect | 10 a:blow | 15 a:blow");
    expect(play({ a: { blows: 4 } }, [{ declare, rulings: [{ after: "0 a:begin", hit: ["a"] }] }])).toBe(
      "1: 0 a:begin | 5 a:blow | 10 a:blow | 15 a:blow",
    );
  });

  it("does not give back a skipped blow that was simultaneous with the hit, wherever the caster is listed", () => {
    const round = { declare: { mage: cast(15) }, rulings: [{ after: "10 orc:blow", hit: ["mage"] }] };
    for (const roster of [
      { mage: { blows: 2 }, orc: { blows: 2 } },
      { orc: { blows: 2 }, mage: { blows: 2 } },
    ]) {
      expect(play(roster, [round])).toBe("1: 0 mage:begin orc:blow | 10 orc:blow");
    }
  });

  it("begins a spell in the next round if need be, unless the caster has declared anew", () => {
    const late = anew("0 a:blow", { a: cast(2) });
    expect(play({ a: {} }, [late, {}])).toBe("1: 0 a:blow | 2: 0 a:begin | 2 a:effect");
    expect(play({ a: {} }, [late, { declare: { a: "attack" } }])).toBe("1: 0 a:blow | 2: 0 a:blow");
    expect(play({ a: { blows: 0.5 } }, [late, {}, {}])).toBe("1: 0 a:blow | 3: 0 a:begin | 2 a:effect");
  });

  it("begins a second spell only when the first has landed", () => {
    expect(play({ a: { blows: 4 } }, [{ declare: { a: cast(7) }, ...anew("0 a:begin", { a: cast(1) }) }])).toBe(
      "1: 0 a:begin | 7 a:effect | 10 a:begin | 11 a:effect | 15 a:blow",
    );
  });

  it("abandons a spell on moving, in its own round or the next", () => {
    const options = { options: { roundSeconds: 3 } };
    expect(play({ a: {} }, [{ declare: { a: cast(2) }, ...anew("0 a:begin", { a: "move" }) }], options)).toBe(
      "1: 0 a:begin | 1 a:move | 2 a:move",
    );
    expect(play({ a: {} }, [{ declare: { a: cast(4) } }, { declare: { a: "move" } }], options)).toBe(
      "1: 0 a:begin | 2: 0 a:move | 1 a:move | 2 a:move",
    );
  });

  describe("declaring anew", () => {
    const pair = { a: { blows: 2 }, b: { blows: 4, dexterity: 9 } };
    const upTo10 = "1: 0 a:blow | 0 b:blow | 5 b:blow | 10 a:blow";

    it.each([
      [{ blows: 5 }, " | 10 b:blow | 12 b:blow | 16 b:blow"],
      [cast(3), " | 10 b:begin | 13 b:effect | 15 b:blow"],
      ["none", ""],
    ])("as %j keeps or drops the blow at this very time, and takes the later spots", (b, rest) => {
      expect(play(pair, [anew("10 a:blow", { b })])).toBe(upTo10 + rest);
    });

    it("gives no new blow at this very time", () => {
      expect(play(pair, [{ declare: { b: "none" }, ...anew("10 a:blow", { b: "attack" }) }])).toBe(
        "1: 0 a:blow | 10 a:blow | 15 b:blow",
      );
    });

    it("counts from the marker at the table, for a latecomer too", () => {
      const table = new Table("multiplexor", { a: { blows: 2 }, b: {} }).begin().next(2);
      expect(table.declare({ b: { blows: 4 } }).coming).toBe("10 a:blow | 15 b:blow");
      table.do("join", { creatures: [{ id: "wolf", stats: { blows: 5 } }] });
      expect(table.coming).toBe("10 a:blow | 12 wolf:blow | 15 b:blow | 16 wolf:blow");
    });

    it("places afresh while nothing has been played", () => {
      const table = new Table("multiplexor", { a: {}, b: {} }).begin();
      expect(table.declare({ b: { weapon: "spear" } }).coming).toBe("0 b:blow | 0 a:blow");
    });
  });

  it("puts a defence before the GM, but none while a spell or item waits for its blow", () => {
    const roster = { a: { blows: 2, dexterity: 11 }, b: {} };
    const defence = (table: Table) => viewOf(table.fight).now[0].defence;
    const begun = (b: object) => new Table("multiplexor", roster).begin({ a: { target: "b" }, b });
    expect(defence(begun({ defence: "Parry" }))).toBe("Parry");
    expect(defence(begun(trigger(15, { defence: "Parry" })))).toBeUndefined();
    expect(defence(begun(trigger(15, { defence: "Parry" })).next(2))).toBe("Parry");
  });
});
