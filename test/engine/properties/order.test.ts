import assert from "node:assert/strict";
import { describe, it } from "vitest";
import {
  applyCommand,
  briefOf,
  comparePlaces,
  holding,
  isLive,
  isPast,
  markerOf,
  newFight,
  performAll,
  playedOf,
  restOf,
  rulesetOf,
  secondsElapsed,
} from "../../../src/engine/index.ts";
import { randomCommand, randomCreatures, randomDice, randomVariant, SETS } from "../random-commands.ts";
import { forAnyFight, forAnySeed } from "../random-fights.ts";
import { accepted } from "../table.ts";

const roundsOf = (fight) => [...fight.history, fight.round];
const playedIds = (fight) => roundsOf(fight).flatMap((round) => playedOf(round).map(({ id }) => id));
const stored = (value) => JSON.parse(JSON.stringify(value));

describe.each(SETS)("any fight under %s", (rules) => {
  it("never runs backwards, and never changes what has been played", () => {
    forAnyFight(rules, () => ({ before, fight }) => {
      const { round } = fight;
      const order = [...playedOf(round), ...restOf(round).filter(isLive)];
      order.forEach((event, i) => assert.ok(comparePlaces(order[i - 1] ?? event, event) <= 0, `${event.id} is early`));
      assert.ok(order.every((event) => event.round >= round.number));
      assert.deepEqual(playedIds(fight).slice(0, playedIds(before).length), playedIds(before));
      assert.ok(secondsElapsed(fight) >= before.round.seconds);
      const next = restOf(round).find((event) => isLive(event) && event.round === round.number);
      assert.equal(round.marker, fight.phase === "play" ? (next?.id ?? null) : null);
      assert.equal(round.playedCount, playedOf(round).length);
      if (!rulesetOf(round.rules).clock.continuous) assert.ok(order.every(({ time }) => !time.includes("/")));
    });
  });

  it("plays or loses each event exactly once, under an id of its own", () => {
    forAnyFight(rules, () => ({ before, command, fight }) => {
      const ended = fight.history.flatMap((round) =>
        round.events.filter((event) => event.round <= round.number && (event.lost || !event.held)),
      );
      const ids = [...ended, ...fight.round.events].map(({ id }) => id);
      assert.equal(new Set(ids).size, ids.length);
      for (const round of fight.history) {
        assert.deepEqual(
          restOf(round).filter((event) => isLive(event) && event.round <= round.number),
          [],
        );
      }
      // Only placing a creature again takes an event away, and a running clock does that as each round opens.
      // So does a condition that starts or ends.
      if (command.type !== "next" || command.cost || before.conditions !== fight.conditions) return;
      const vanished = before.round.events.filter(
        (event) => isLive(event) && !event.provisional && !ids.includes(event.id),
      );
      assert.deepEqual(vanished, []);
    });
  });

  it("passes every end that is due, and has a creature out just while a condition says so", () => {
    forAnyFight(rules, () => ({ fight }) => {
      const { round, roster } = fight;
      const running = holding(fight.conditions);
      const marker = rulesetOf(round.rules).clock.open ? undefined : markerOf(round);
      // An end that another condition follows waits as a stop.
      assert.ok(restOf(round).every(({ kind, condition }) => kind !== "end" || condition));
      const waits = ({ id }) => restOf(round).some(({ source }) => source === id);
      for (const { until } of running.filter((each) => each.until && !waits(each))) {
        assert.ok(until.round >= round.number && (!marker || comparePlaces(until, marker) >= 0));
      }
      for (const { id, out } of roster.filter(({ left }) => !left)) {
        assert.equal(
          out !== undefined,
          running.some((each) => each.who === id && each.out),
        );
      }
    });
  });

  it("keeps the GM's moves and notes when stats or dice change", () => {
    forAnySeed((chance) => {
      const creatures = randomCreatures(chance, rules, 3);
      let fight = performAll(newFight({ id: rules }), [{ type: "join", creatures }, { type: "start" }]);
      const tryTo = (command) => (fight = applyCommand(fight, command).fight ?? fight);
      if (fight.phase === "declare") tryTo({ type: "next", dice: randomDice(chance, fight) });
      const coming = () => restOf(fight.round).filter((event) => isLive(event) && event.kind === "blow");
      for (const note of ["first", "second"]) {
        tryTo({ type: "result", event: chance.pick(coming()).id, note });
        tryTo({ type: "move", event: chance.pick(coming()).id, after: String(chance.whole(1, 5)) });
      }
      const moved = () => coming().flatMap(({ who, was, round, time }) => (was ? `${who} ${round} ${time}` : []));
      const notes = () => fight.round.events.flatMap(({ note }) => note?.split(", ") ?? []);
      const ruled = [moved().sort(), notes().sort()];
      for (let i = 0; i < 4; i++) {
        tryTo(randomCommand(chance, fight, { types: ["edit", "dice"] }));
        // One for whom the round has no room is left with nothing to hold a note.
        if (new Set(restOf(fight.round).map(({ who }) => who)).size < creatures.length) return;
        assert.deepEqual([moved().sort(), notes().sort()], ruled);
      }
    });
  });

  it("gives each begin one effect, which comes after it", () => {
    forAnyFight(rules, () => ({ fight: { round } }) => {
      round.events.forEach((event, i) => {
        if (event.kind !== "begin") return;
        const effects = round.events.filter((each) => each.begin === event.id);
        if (isLive(event)) assert.equal(effects.length, 1);
        else assert.deepEqual(effects.filter(isLive), []);
        for (const effect of effects.filter(isLive)) assert.ok(round.events.indexOf(effect) > i);
      });
    });
  });

  it("uses a declared spell or item at most once", () => {
    forAnyFight(rules, () => ({ fight }) => {
      const { round } = fight;
      // Each hidden declaration has a label of its own.
      const spells = roundsOf(fight)
        .flatMap((each) => each.events.filter((event) => each === round || isPast(each, event.id)))
        .filter((event) => event.kind === "effect" && event.action && event.secret && isLive(event));
      const restored = roundsOf(fight).some(({ rulings }) => rulings.some(({ command }) => command.type === "restore"));
      if (!restored) assert.equal(new Set(spells.map(({ label }) => label)).size, spells.length);
    });
  });

  it("is the same after being stored and read back, and goes on identically", () => {
    forAnyFight(rules, () => ({ before, command, fight }) => {
      assert.deepEqual(stored(fight), fight);
      assert.deepEqual(accepted(applyCommand(stored(before), stored(command))).fight, fight);
    });
  });

  it("has the same moments whatever the roster's order", () => {
    forAnySeed((chance) => {
      const variant = randomVariant(chance, rules);
      const creatures = randomCreatures(chance, rules, chance.whole(2, 6));
      let fights = [creatures, creatures.toReversed()].map(
        (each) => accepted(applyCommand(newFight(variant), { type: "join", creatures: each })).fight,
      );
      const types = ["next", "declare", "surprise", "dice", "hit", "out", "in", "join", "leave", "edit", "rules"];
      for (let i = 0; i < 80; i++) {
        const random = randomCommand(chance, fights[0], { types });
        // Targets are shared out in the roster's order.
        if (random.type === "declare") for (const each of Object.values(random.declare)) delete each.targets;
        const command = random.type === "next" && !random.dice ? { type: "next", through: "moment" } : random;
        const outcomes = fights.map((fight) => applyCommand(fight, command));
        assert.equal(outcomes[0].ok, outcomes[1].ok);
        if (outcomes[0].ok) fights = outcomes.map(({ fight }) => fight);
        const [one, other] = fights.map(({ round }) =>
          restOf(round)
            .filter(isLive)
            .toSorted((a, b) => (a.id < b.id ? -1 : 1)),
        );
        assert.deepEqual(other, one, `After ${JSON.stringify(command)}`);
      }
      assert.deepEqual(briefOf(fights[1]), briefOf(fights[0]));
    });
  });

  it("answers a damaged command with a refusal or a fight, and never throws", () => {
    const junk = [null, "", "x", -1, 1e30, 0.5, true, [], [[]], {}, { a: {} }, "toString", "__proto__", "1/0"];
    forAnyFight(rules, () => {
      let turn = 0;
      const damaged = (value) => {
        const keys = typeof value === "object" && value ? Object.keys(value) : [];
        if (keys.length === 0 || ++turn % 5 === 0) return junk[++turn % junk.length];
        const key = keys[turn % keys.length];
        return Object.assign(structuredClone(value), { [key]: damaged(value[key]) });
      };
      return ({ before, command }) => {
        const outcome = applyCommand(before, damaged(command));
        assert.ok(outcome.ok ? outcome.fight.round : outcome.refusal.code);
      };
    });
  });
});
