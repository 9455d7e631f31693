import assert from "node:assert/strict";
import { describe, it } from "vitest";
import {
  applyCommand,
  attempt,
  historyOf,
  isAwaited,
  isLive,
  isPast,
  lastPlayed,
  markerOf,
  newFight,
  pageOf,
  perform,
  permit,
  previewDeclaration,
  readCommand,
  restOf,
  viewOf,
} from "../../../src/engine/index.ts";
import { groupBy, range } from "../../../src/util/index.ts";
import {
  Chance,
  randomCommand,
  randomCreatures,
  playersPart,
  randomDeclaration,
  randomDice,
  SETS,
} from "../random-commands.ts";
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

/** Within a moment, it means nothing where a held or lost event is listed, or which event gives the moment its name. */
function unordered({ view, pages, history, previews }) {
  const isApart = (event) => event?.state === "held" || event?.state === "lost";
  const least = new Map(
    pages.flatMap(({ events }) =>
      [...groupBy(events, ({ moment }) => moment)].map(([name, all]) => [name, all.map(({ id }) => id).sort()[0]]),
    ),
  );
  const landings = JSON.parse(
    JSON.stringify(previews, (key, value) => (["moment", "state", "id"].includes(key) ? undefined : value)),
  );
  const text = JSON.stringify(
    { view: { ...view, page: null, position: null }, pages, history, landings },
    (key, value) => {
      if (key === "moment") return least.get(value);
      if (!Array.isArray(value)) return value;
      const eventOf = (each) => each?.event ?? each;
      const apart = value.filter((each) => isApart(eventOf(each)));
      return [
        ...value.filter((each) => !apart.includes(each)),
        ...apart.sort((a, b) => eventOf(a).id.localeCompare(eventOf(b).id)),
      ];
    },
  );
  return JSON.parse(text);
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
      const isBegun = ({ begin }) =>
        begin && (who.events.find(({ id }) => id === begin)?.state ?? "played") === "played";
      assert.ok(
        future(who).every(
          (event) => !event.why && (event.made || isBegun(event) || (event.veiled && !event.action && !event.target)),
        ),
      );
      assert.deepEqual(future(present), []);
      assert.deepEqual(friends(present), friends(all));
      for (const { declared } of [who, present]) assert.ok(enemies.every((id) => !declared[id]));
    });
  });

  it("sees the same with and without a hidden creature that moves nobody's blow, whatever they do meanwhile", () => {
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
      /** What has happened cannot be gone behind, so there the rules do move a player's event. */
      const hasTimePassedUnseen = () => {
        const last = lastPlayed(full.round);
        return last?.who === "c9" && (!bare.round.marker || (!bare.round.played && !["0", "1"].includes(last.time)));
      };
      const owner = { gm: false, owns: new Set(["c0", "c2", "c3"]) };
      /** The player does something that their page offers, and gets the same answer. */
      const playerActs = () => {
        const { now, held, page } = viewOf(bare, owner);
        const due = page.events.filter((event) => event.mine && isAwaited(event) && event.moment === now[0]?.moment);
        const offered = [
          ...due.flatMap(({ id }) => [
            ...range(3).map(() => ({ type: "next", events: [id] })),
            { type: "hold", event: id },
          ]),
          ...held.map(({ id }) => ({ type: "act", event: id })),
          { type: "declare", declare: { c0: playersPart(declared("c0")[1]) } },
        ];
        const command = readCommand(chance.pick(offered));
        const outcomes = [full, bare].map((fight) =>
          attempt(() => ({ fight: perform(fight, permit(fight, owner, command)) })),
        );
        assert.deepEqual(outcomes[0].refusal, outcomes[1].refusal);
        if (!outcomes[0].ok) return;
        const his = (fight) =>
          restOf(fight.round)
            .filter(({ who }) => who === "c9")
            .filter(isLive).length;
        assert.equal(his(outcomes[0].fight), his(full), "A player passed a hidden event.");
        [full, bare] = outcomes.map(({ fight }) => fight);
      };
      const compare = () => {
        const player = chance.pick([owner, ...players]);
        const [withHim, without] = [full, bare].map((fight) => allSeen(fight, player));
        if (hasTimePassedUnseen()) withHim.previews[0] = without.previews[0];
        if (JSON.stringify(withHim) !== JSON.stringify(without))
          assert.deepEqual(unordered(withHim), unordered(without));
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
        const unaimed = lurking.action === "charge" && { target: undefined, targets: undefined };
        full = after(full, { type: "declare", declare: { c9: { ...lurking, ...unaimed } } });
        compare();
        const dice = randomDice(chance, full);
        const { c9: _his, ...others } = dice;
        [full, bare] = [after(full, { type: "next", dice }), after(bare, { type: "next", dice: others })];
        while (full.round.marker) {
          if (chance.next() < 0.15) compare();
          const { id, who } = markerOf(full.round);
          if (chance.next() < (who === "c9" ? 0.8 : 0.4) && !hasTimePassedUnseen()) playerActs();
          else if (who === "c9") full = after(full, { type: "next", events: [id] });
          else both({ type: "next", events: [id] });
          // Simultaneous events have no order, so one that joins a moment may be listed elsewhere in it. Play then parts.
          const [withHim, without] = [full, bare].map((fight) => viewOf(fight, owner).page.events.filter(isAwaited));
          const timed = (events) => events.map(({ who, kind, at }) => `${at} ${who} ${kind}`).sort();
          assert.deepEqual(timed(withHim), timed(without));
          if (withHim.some(({ id }, i) => id !== without[i].id)) return;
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
          assert.ok(["declare", "aim", "next", "hold", "act", "dice", "pay", "cost"].includes(command.type));
          const events = command.events ?? (command.event ? [command.event] : []);
          const owners = events.map((id) => fight.round.events.find((event) => event.id === id).who);
          const named = [
            ...owners,
            ...[command.who ?? []].flat(),
            ...Object.keys(command.declare ?? command.dice ?? {}),
          ];
          assert.ok(named.every((id) => id === "c0") && (named.length > 0 || command.type === "dice"));
        }
      };
    });
  });
});
