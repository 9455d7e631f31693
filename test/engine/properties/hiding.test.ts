import assert from "node:assert/strict";
import { describe, it } from "vitest";
import {
  applyCommand,
  attempt,
  historyOf,
  isLive,
  isPast,
  markerOf,
  newFight,
  pageOf,
  permit,
  previewDeclaration,
  viewOf,
} from "../../../src/engine/index.ts";
import { Chance, randomCommand, randomCreatures, randomDeclaration, randomDice, SETS } from "../random-commands.ts";
import { forAnyFight, forAnySeed } from "../random-fights.ts";
import { accepted } from "../table.ts";

const players = ["all", "who", "present"].map((foresight) => ({ gm: false, owns: new Set(["c0"]), foresight }));
const roundsOf = (fight) => [...fight.history, fight.round];

/** Everything that a player's page is drawn from. */
function allSeen(fight, viewer) {
  const view = viewOf(fight, viewer);
  const choice = { action: "cast", time: 2 };
  return {
    view,
    pages: view.pages.map((number) => pageOf(fight, viewer, number)),
    history: view.pages.map((number) => historyOf(fight, viewer, number)),
    previews: [false, true].map((nextRound) => previewDeclaration(fight, viewer, "c0", choice, nextRound)),
  };
}

/** The labels of hidden declarations that have been played. */
function landedLabels(fight) {
  return roundsOf(fight).flatMap((round) =>
    round.events
      .filter((event) => event.who !== null && event.kind !== "begin" && isLive(event))
      .filter((event) => isPast(round, event.id) || (event.finished && event.kind !== "effect"))
      // A routine gives its blows names of their own.
      .flatMap(({ label, who, secret }) => [
        label,
        secret && round.declared[who]?.routine && round.declared[who].label,
      ]),
  );
}

describe.each(SETS)("a player of any fight under %s", (rules) => {
  it("is told nothing of a hidden creature, declaration or event, nor of another's defence", () => {
    forAnyFight(rules, () => {
      const ownLabels = new Set();
      let steps = 0;
      return ({ command, fight }) => {
        ownLabels.add(command.declare?.c0?.label).add([command.who].flat().includes("c0") && command.label);
        const seen = allSeen(fight, players[steps++ % 3]);
        const text = JSON.stringify(seen);
        for (const { id, name } of fight.roster.filter((creature) => creature.hidden && creature.id !== "c0")) {
          assert.doesNotMatch(text, new RegExp(`\\b(${id}|${name})\\b`));
        }
        const known = [...ownLabels, ...landedLabels(fight)];
        for (const [label] of text.matchAll(/Secret \d+/g)) assert.ok(known.includes(label), label);
        for (const { declared, events } of seen.pages) {
          assert.doesNotMatch(JSON.stringify([{ ...declared, c0: null }, events]), /Guard/);
          const ids = events.map(({ id }) => id);
          assert.ok(events.every(({ moment }) => ids.includes(moment)));
        }
        assert.doesNotMatch(JSON.stringify(seen.view.creatures.filter(({ mine }) => !mine)), /Guard|stats/);
      };
    });
  });

  it("sees as much of the enemy's future as the GM allows", () => {
    forAnyFight(rules, () => ({ fight }) => {
      const side = fight.roster.find(({ id }) => id === "c0")?.side;
      const enemies = fight.roster.filter((creature) => creature.side !== side).map(({ id }) => id);
      const [all, who, present] = players.map((player) => viewOf(fight, player).page);
      const future = ({ events }) => events.filter((event) => enemies.includes(event.who) && event.state === "coming");
      const friends = ({ events }) => events.filter((event) => !enemies.includes(event.who)).map(({ id }) => id);
      const told = future(all).filter((event) => event.feet === undefined);
      assert.deepEqual(
        future(who).map(({ id }) => id),
        told.map(({ id }) => id),
      );
      assert.ok(future(who).every((event) => event.veiled && !event.action && !event.target && !event.why));
      assert.deepEqual(future(present), []);
      assert.deepEqual(friends(present), friends(all));
      for (const { declared } of [who, present]) assert.ok(enemies.every((id) => !declared[id]));
    });
  });

  it("sees the same with and without a hidden creature that moves nobody's blow", () => {
    forAnySeed((chance) => {
      const variant = { id: rules, options: rules === "segments" ? { firstAndLast: false } : {} };
      const creatures = randomCreatures(chance, rules, 4).map((creature) => ({ ...creature, hidden: false }));
      const lurker = { ...randomCreatures(chance, rules, 1, 9)[0], side: "foes", hidden: true };
      // Under individual initiative, further blows wait for everybody's first.
      const oneBlow = rules === "individual" ? { blows: "1" } : {};
      const after = (fight, command) => accepted(applyCommand(fight, command)).fight;
      let [full, bare] = [creatures.toSpliced(chance.whole(2, 4), 0, lurker), creatures].map((each) =>
        after(newFight(variant, { standing: true, ask: true, pause: true }), { type: "join", creatures: each }),
      );
      const both = (command) => ([full, bare] = [after(full, command), after(bare, command)]);
      const compare = () => {
        for (const player of players) {
          const [withHim, without] = [full, bare].map((fight) => allSeen(fight, player));
          // A preview for this round counts from the true marker, which may be his.
          if (markerOf(full.round)?.who === "c9" || full.round.playedCount > bare.round.playedCount) {
            withHim.previews[0] = without.previews[0];
          }
          assert.deepEqual(withHim, without);
        }
      };
      const declared = (id) => {
        const declaration = { ...randomDeclaration(chance, rules, ["c0", "c1"]), ...oneBlow, condition: undefined };
        return [
          id,
          rules === "individual" && declaration.time?.includes("round") ? { ...declaration, time: 4 } : declaration,
        ];
      };

      compare();
      for (let round = 1; round <= 2; round++) {
        both({ type: "next" });
        both({ type: "declare", declare: Object.fromEntries(creatures.map(({ id }) => declared(id))) });
        // A charge at somebody would move their blow.
        const [, lurking] = declared("c9");
        const target = lurking.action === "charge" ? undefined : lurking.target;
        full = after(full, { type: "declare", declare: { c9: { ...lurking, target } } });
        compare();
        const dice = randomDice(chance, full);
        const { c9: _his, ...others } = dice;
        [full, bare] = [after(full, { type: "next", dice }), after(bare, { type: "next", dice: others })];
        while (full.round.marker) {
          if (chance.next() < 0.3) compare();
          const played = full.round.played;
          const awaited = bare.round.marker;
          full = after(full, { type: "next", through: "moment" });
          if (awaited && isPast(full.round, awaited)) bare = after(bare, { type: "next", through: "moment" });
          assert.notEqual(full.round.played, played);
        }
        compare();
      }
    });
  });

  it("is permitted only what concerns their own creature", () => {
    forAnyFight(rules, () => {
      const chance = new Chance(1);
      return ({ fight }) => {
        for (let i = 0; i < 5; i++) {
          const command = randomCommand(chance, fight);
          assert.ok(attempt(() => ({ done: permit(fight, { gm: true }, command) })).ok);
          if (!attempt(() => ({ done: permit(fight, players[0], command) })).ok) continue;
          assert.ok(["declare", "next", "hold", "act", "dice", "pay"].includes(command.type));
          const events = command.events ?? (command.event ? [command.event] : []);
          const owners = events.map((id) => fight.round.events.find((event) => event.id === id).who);
          const named = [
            ...owners,
            ...(command.who ? [command.who] : []),
            ...Object.keys(command.declare ?? command.dice ?? {}),
          ];
          assert.ok(named.every((id) => id === "c0") && (named.length > 0 || command.type === "dice"));
        }
      };
    });
  });
});
