import { expect, it } from "vitest";
import { briefOf } from "../../src/engine/index.ts";
import { fault, played } from "./table.ts";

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
