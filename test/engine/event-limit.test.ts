import { expect, it } from "vitest";
import { briefOf, LIMITS } from "../../src/engine/index.ts";
import { fault, played, Table } from "./table.ts";

const crowd = (length, stats) => Array.from({ length }, (_, i) => ({ id: `c${i}`, ...stats }));
const file = (combatants, first = {}) => ({
  rules: "multiplexor",
  combatants,
  rounds: [first, ...Array(999).fill({})],
});
const atOnce = (...commands) => ({ rulings: commands.map((command) => ({ played: 0, do: command })) });
const fuse = (label, every = "1 s") => ({ type: "add", label, after: "1 s", every });

it.each([
  ["sheets", file(crowd(100, { sheet: { blows: 60 } })), "rounds"],
  ["routines", file(crowd(100, { routine: "60 claws" })), "rounds"],
  [
    "newcomers",
    file(crowd(1), atOnce({ type: "join", creatures: crowd(50, { stats: { blows: 60 } }).slice(1) })),
    "rounds[1]",
  ],
  ["repeats", file(crowd(1), atOnce(...crowd(40).map(({ id }) => fuse(id, "1/3 s")))), "rounds[1]"],
])("%s that would pass the limit of events are refused at once", (_cause, given, place) => {
  expect(fault(given)).toBe(`${place}: The fight has more than the limit of 1000000 events.`);
});

it("a file stops among repeating events where it says", () => {
  const round = atOnce(fuse("a"), fuse("b"), fuse("c"));
  const upTo = (stop) => played({ rules: "multiplexor", combatants: crowd(1), rounds: [{ ...round, stop }] });
  expect([5, 6, 7].map((stop) => upTo(stop).round.playedCount)).toEqual([5, 6, 7]);
  expect(briefOf(upTo(undefined))).toHaveLength(20);
});

const ids = (length) => crowd(length).map(({ id }) => id);
const conditions = (count, who) => crowd(count).map(({ id }) => ({ type: "condition", label: id, who }));

it("a large fight is refused at its pace, whatever makes its events and however its rounds differ", () => {
  const hasted = atOnce({ type: "condition", who: ids(900), label: "Haste", rate: 60 });
  expect(fault({ ...file(crowd(900)), rounds: Array(20).fill(hasted) })).toBe(
    "rounds[1]: The fight has more than the limit of 1000000 events.",
  );
});

it("a round is refused before its counts have bought all their blows", () => {
  const dice = Object.fromEntries(ids(1000).map((id) => [id, 1000]));
  expect(fault({ rules: "count-down", combatants: crowd(1000, { speed: 1 }), rounds: [{ dice }] })).toMatch(
    "The round has more than the limit of 200000 events.",
  );
});

it("the limit of events holds at the table too, whichever command adds them", () => {
  const table = new Table("multiplexor", { a: {}, b: {} }).begin().nextRound();
  const { history, round } = table.fight;
  // Only the number of an earlier round's events matters here.
  const earlier = { ...history[0], events: Array(LIMITS.events - round.events.length).fill(history[0].events[0]) };
  table.fight = { ...table.fight, history: [earlier] };
  const adding = [
    ["add", fuse("a")],
    ["join", { creatures: [{ id: "c" }] }],
    ["declare", { declare: { a: { target: "b", distance: 50 } } }],
    ["edit", { edit: { a: { stats: { blows: 2 } } } }],
  ];
  expect(adding.map(([type, fields]) => table.refuses(type, fields))).toEqual(Array(4).fill("tooManyEvents"));
  table.do("condition", { who: ["a"], label: "Burning", every: "1 s" });
  expect([table.refuses("next"), table.refuses("next", { through: "round" })]).toEqual(["accepted", "tooManyEvents"]);
});

it("conditions are limited in a fight, and on one creature at once", () => {
  const given = (length, count) =>
    fault({ ...file(crowd(length)), rounds: [atOnce(...conditions(count, ids(length)))] });
  expect([given(1000, 10), given(1, 100)]).toEqual(["accepted", "accepted"]);
  expect(given(1000, 200)).toBe("rounds[0].rulings[10].do: The fight has more than the limit of 10000 conditions.");
  expect(given(1, 101)).toBe("rounds[0].rulings[100].do: At most 100 conditions can hold on one creature at once.");
});
