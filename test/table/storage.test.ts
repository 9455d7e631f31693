import { expect, test } from "vitest";
import { allRules } from "../../src/engine/index.ts";
import { combatWrites, count, declare, idFor, seatUnseen, sizeOf, viewOf, worldData } from "./seats.ts";

test.each(["round", "blow"])(
  "a step is one write of under 1 kB, in round 1 and in round 50, with a turn each %s",
  async (turnEvents) => {
    const creatures = ["Mage", "Orc", "Ogre"].map((name) => ({ name, stats: { blows: 2 } }));
    // With another scene in view nothing is drawn, which keeps fifty rounds quick.
    const data = worldData(creatures, { active: false, settings: { turnEvents, askEachRound: true } });
    data.scenes.push({ _id: idFor("lobby"), name: "Lobby", active: true });
    const { world, gm, ann, must, press } = await seatUnseen({ creatures, data, rules: "multiplexor" });
    const landings = count(ann, "blowByBlow.landing");
    async function playRound() {
      await must(gm, declare("Mage", { action: "cast", label: "Web ~ 50", time: 5 }));
      await must(gm, { type: "next" });
      world.writes.length = 0;
      await must(gm, { type: "next" });
      await must(gm, { type: "next", hit: true, note: "3 hp" });
      while (viewOf(gm).phase === "play") await must(gm, { type: "next" });
      // The last one opens the next round.
      return combatWrites(world).map(sizeOf).slice(0, -1);
    }
    await press(gm, "startCombat");
    const first = await playRound();
    while (viewOf(gm).round < 50) await playRound();
    const fiftieth = await playRound();

    expect([first.length, fiftieth.length]).toEqual([6, 6]);
    expect(Math.max(...first, ...fiftieth)).toBeLessThan(1000);
    expect(landings.at(-1)[1]).toMatchObject({ round: 50, label: "Web ~ 50" });
    const followed = viewOf(ann);
    await ann.reload();
    expect(viewOf(ann)).toEqual(followed);
  },
);

test("under every set a step is one write of under 1 kB, be it Next or a player's Done on a whole round's pulses", async () => {
  const creatures = [{ name: "Mage", owner: "ann" }, { name: "Orc" }, { name: "Ogre" }];
  const settings = { askEachRound: true, openDeclare: false };
  const { world, gm, ann, must, press } = await seatUnseen({ creatures, settings, rules: "multiplexor" });
  async function playRound(action) {
    await must(gm, [...creatures.map(({ name }) => declare(name, { action })), { type: "next" }]);
    const steps = [];
    while (viewOf(gm).phase === "play") {
      const own = viewOf(ann).now.find(({ mine }) => mine);
      world.writes.length = 0;
      await (own ? must(ann, { type: "next", events: [own.id] }) : must(gm, { type: "next" }));
      steps.push(combatWrites(world).map(sizeOf));
    }
    // The last one opens the next round.
    return steps.slice(0, -1);
  }
  await press(gm, "startCombat");
  const rounds = { "a run": await playRound("move") };
  for (const { id } of allRules()) {
    await must(gm, { type: "timeline", rules: id });
    expect(viewOf(gm).page.rules.id).toBe(id);
    rounds[id] = await playRound("attack");
  }
  for (const [name, steps] of Object.entries(rounds)) {
    expect(new Set(steps.map(({ length }) => length)), name).toEqual(new Set([1]));
    expect(Math.max(...steps.flat()), name).toBeLessThan(1000);
  }
});
