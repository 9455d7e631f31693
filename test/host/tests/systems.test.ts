import { describe, expect, it } from "vitest";
import { GENERATIONS } from "../harness/index.ts";
import { table, takeCalls } from "./table.ts";

describe.each(GENERATIONS)("the fake systems in Foundry %i", (generation) => {
  const automationOver = async (fake, turns) => {
    const { world, gm, combat } = await table({ generation, system: { fake } });
    for (const turn of turns) {
      await combat.update({ turn });
      await world.settle();
    }
    return { gm, names: gm.systemCalls.filter(({ event }) => event === "automation").map(({ name }) => name) };
  };

  it("ignores-skipped acts for every turn passed over, each time", async () => {
    expect((await automationOver("ignores-skipped", [2, 0, 2])).names).toEqual(["B", "C", "B", "C"]);
  });

  it("acts-on-update acts once a round, and never for a move to a lower index", async () => {
    const { names } = await automationOver("acts-on-update", [2, 1, 2]);
    expect(names).toEqual(generation === 13 ? ["C"] : ["B", "C"]);
  });

  it("own-tracker draws parts of its own names, and leaves skipped turns alone", async () => {
    const { gm, names } = await automationOver("own-tracker", [2]);
    const parts = [...gm.ui.combat.element.querySelectorAll("[data-application-part]")];
    expect(parts.map(({ dataset }) => dataset.applicationPart)).toEqual(["systemHeader", "systemList", "systemFooter"]);
    expect(parts[1].querySelectorAll("li.combatant")).toHaveLength(4);
    expect(names).toEqual(["C"]);
  });

  it("rerolls rolls at the start and each round, and then writes turn 0", async () => {
    const { world, gm, combat } = await table({ generation, system: { fake: "rerolls" } }, {});
    world.queueDice(1, 2, 3, 4, 6, 5, 4, 3);
    await combat.startCombat();
    expect(combat.combatant.name).toBe("D");
    await combat.update({ round: 2, turn: 2 }, { turnEvents: false });
    await world.settle();
    expect([combat.turn, combat.combatant.name, gm.game.messages.size]).toEqual([0, "A", 8]);
    expect(takeCalls(gm).filter((call) => call.startsWith("reroll"))).toEqual(["reroll 0", "reroll 2"]);
  });
});
