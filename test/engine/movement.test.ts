import { describe, expect, it } from "vitest";
import { GM, invitationOf, pageOf, perform, permit, runOf, viewOf, withFeetOf } from "../../src/engine/index.ts";
import { cast, Table } from "./table.ts";

const player = (id: string) => ({ gm: false, owns: new Set([id]) });
const at = (target: string, distance?: number) => ({ target, distance });

function stop({ fight }: Table, viewer = GM): string {
  const view = viewOf(fight, viewer);
  const movers = withFeetOf(runOf(view), view.now).map(({ who, feet }) => `${who} ${feet}`);
  return `${view.now[0].time} to ${runOf(view).at(-1).time}: ${movers.join(", ")}`;
}

function done(table: Table, id: string, until?: number): Table {
  const events = viewOf(table.fight, player(id)).now.flatMap((event) => (event.mine ? event.id : []));
  table.fight = perform(
    table.fight,
    permit(table.fight, player(id), { type: "next", events, ...(until && { until }) }),
  );
  return table;
}

describe("a run of pulses", () => {
  const running = (c: object = {}) =>
    new Table("multiplexor", { a: {}, b: { pace: 10 }, c: { blows: 6, ...c } }).begin({ a: "move", b: "move" }).next();

  it("is one stop, up to the next thing that happens", () => {
    const table = running();
    expect(stop(table)).toBe("1 to 3: a 15, b 30");
    expect(table.next().played).toBe("1: 0 c:blow | 1 a:move b:move | 2 a:move b:move | 3 a:move b:move");
    expect(stop(table.next())).toBe("4 to 6: a 15, b 30");
  });

  it("is cut short by the GM, or by a player for everybody", () => {
    expect(stop(running().do("next", { until: 2 }))).toBe("3 to 3: a 5, b 10");
    for (const until of [1, 2]) {
      const table = done(running(), "a", until);
      expect(stop(table, player("b"))).toBe(`1 to ${until}: b ${10 * until}`);
      expect(table.next().coming).toMatch(new RegExp(`^${until + 1} a:move b:move`));
    }
  });

  it("is over when each player has pressed Done once", () => {
    expect(done(done(running(), "b"), "a").coming).toMatch(/^10\/3 c:blow/);
  });

  it("ends where somebody else sets off", () => {
    const table = running().declare({ c: "move" });
    expect(stop(table)).toBe("1 to 1: a 5, b 10");
    expect(stop(table.next())).toBe("2 to 19: a 90, b 180, c 90");
  });

  it("does not show a player where a hidden creature strikes, nor pass over it", () => {
    const table = running({ hidden: true });
    expect(stop(table, player("a"))).toBe("1 to 19: a 95, b 190");
    expect(done(done(table, "a"), "b").coming).toMatch(/^10\/3 c:blow/);
  });

  it("leads a closing creature to its blows, at the target that it has by then", () => {
    const table = new Table("multiplexor", { a: { blows: 5 }, b: {}, c: {} }).begin({ a: at("b", 20) }).next(2);
    expect(stop(table)).toBe("1 to 3: a 15");
    table.do("retarget", { event: "1 a:move", target: "c" }).next();
    expect(table.event("4 a:blow")).toMatchObject({ state: "now", target: "c" });
  });
});

describe("who is invited to move", () => {
  function invited({ fight }: Table, viewer = GM): string | undefined {
    const found = invitationOf(viewOf(fight, viewer), () => pageOf(fight, viewer, fight.round.number - 1));
    return (
      found && `${found.first} to ${found.last}: ${found.movers.map(({ who, feet }) => `${who} ${feet}`).join(", ")}`
    );
  }
  const melee = (declared: object) =>
    new Table("multiplexor", { a: { blows: 6 }, b: {}, c: { pace: 10 } })
      .begin(declared)
      .do("next", { through: "moment" });

  it("is whoever has no target, or one that has fallen, for the seconds since the last stop", () => {
    const table = melee({ a: at("b"), b: at("a") });
    expect(invited(table)).toBe("1 to 3: c 30");
    expect(invited(table.next().do("out", { who: "b" }))).toBe("4 to 6: a 15, c 30");
    expect(invited(table, player("a"))).toBe("4 to 6: a 15");
    expect(invited(table.nextRound())).toBe("-3 to 0: a 20, c 40");
  });

  it("is no attacker where none names a target, and no caster", () => {
    expect(invited(melee({}))).toBeUndefined();
    expect(invited(melee({ b: cast(8), c: "none" }))).toBe("1 to 3: c 30");
  });

  it("is invited once, beside those who have pulses", () => {
    const table = melee({ a: at("b"), b: "move" });
    expect(invited(table)).toBe("1 to 3: c 30");
    expect(invited(table.next())).toBeUndefined();
  });

  it("is nobody at the fight's first instant", () => {
    expect(invited(new Table("multiplexor", { a: {}, b: {} }).begin({ a: at("b") }))).toBeUndefined();
  });
});
