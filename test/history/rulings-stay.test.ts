// What the GM ruled stays ruled.
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, presentMoment } from "../../src/engine/index.ts";
import { backedOver, hasRulingsAhead } from "../../src/history/index.ts";
import { range } from "../../src/util/index.ts";
import { Chance, randomCommand, randomDice, SETS } from "../engine/random-commands.ts";
import { lizardMen, Table } from "../engine/table.ts";
import { StoredFight } from "./stored-fight.ts";
import { cases } from "../cases.ts";

const nextRound = { type: "next", through: "round" };
const endAll = ({ round }) => ({ type: "next", events: presentMoment(round).map(({ id }) => id) });
const hit = (note) => ({ type: "next", hit: true, note });
const times = (count, command) => range(count).map(() => command);
const rulingsOf = ({ history, round }) =>
  [...history, round]
    .flatMap(({ rulings }) => rulings)
    .filter(({ command }) => !["next", "due"].includes(command.type));

/** Played to the end of round 1, with four asleep, End all in segment 5, and two hits after it. */
function ruledRound() {
  const stored = StoredFight.of(lizardMen().until("5 djaron:effect").fight);
  stored.send({ type: "out", who: ["lz1", "lz2", "lz3", "lz5"], reason: "asleep" }, "next");
  stored.send(endAll(stored.fight), hit("7 hp"), hit("12 hp"));
  return stored;
}

test("Next after Back goes over an End all, and on to the hits that followed", () => {
  const stored = ruledRound();
  const { fight } = stored;
  expect(stored.send(...times(4, "back"), ...times(4, "next"))).toEqual(fight);
});

test("Previous Round and then Next Round is the same round", () => {
  const stored = ruledRound();
  const { fight } = stored;
  expect(stored.send("backRound").round.number).toBe(1);
  expect(stored.send(nextRound)).toEqual(fight);
});

test("a Next Round that goes further than the fight had got keeps its rulings, and is one Undo", () => {
  const stored = StoredFight.of(lizardMen().fight);
  const ruled = stored.send(hit("7 hp"), hit("12 hp"));
  const start = stored.send("back", "back");
  expect(stored.send(nextRound).history[0].rulings).toEqual(ruled.round.rulings);
  expect([stored.send("undo"), stored.send("next", "next")]).toEqual([start, ruled]);
});

test("Back and then any mix of Next, End all and Next Round loses no ruling", () => {
  const RULINGS = ["next", "declare", "result", "hit", "out", "in", "move", "cancel", "hold", "act", "retarget"];
  const property = fc.property(fc.constantFrom(...SETS), fc.integer(), (rules, seed) => {
    const chance = new Chance(seed);
    const stored = StoredFight.of(new Table(rules, { ada: {}, bors: { side: "party" }, orc: {}, imp: {} }).fight);
    const stepOn = () => {
      const { fight } = stored;
      if (fight.phase === "declare") return { type: "next", dice: randomDice(chance, fight) };
      return chance.pick(["next", "next", nextRound, ...(fight.round.marker ? [endAll(fight)] : [])]);
    };
    stored.send("start");
    for (let i = chance.whole(3, 20); i > 0; i--) {
      const command = chance.next() < 0.4 ? stepOn() : randomCommand(chance, stored.fight, { types: RULINGS });
      attempt(() => ({ fight: stored.send(command) }));
    }
    const { fight } = stored;
    const ruled = rulingsOf(fight);
    for (let i = chance.whole(1, 5); i > 0; i--) stored.send(chance.pick(["back", "back", "backRound"]));
    // A player is let act only where that drops nothing.
    if (!hasRulingsAhead(stored.journal)) {
      const results = (rulings) => rulings.filter(({ command }) => command.type !== "cost");
      expect(results(rulingsOf(stored.fight))).toEqual(results(ruled));
    }
    let last;
    while (backedOver(stored.journal).length > 0) {
      last = stored.fight.phase === "declare" ? chance.pick(["next", nextRound]) : stepOn();
      stored.send(last);
    }
    expect(rulingsOf(stored.fight)).toEqual(ruled);
    if (last === "next") expect(stored.fight).toEqual(fight);
  });
  fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: Number(process.env.FUZZ_RUNS ?? cases(100)),
  });
});
