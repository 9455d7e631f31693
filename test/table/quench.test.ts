import { describe, expect, test } from "vitest";
import manifest from "../../module.json" with { type: "json" };
import { FLIPPED_SWITCHES, GENERATIONS, quenchModule } from "../host/harness/index.ts";
import { plain, seat } from "./seats.ts";

const creatures = [{ name: "Brad", owner: "ann" }];
const contents = (gm) =>
  plain([
    ...["actors", "combats", "messages", "scenes"].map((key) => gm.game[key].map((each) => each.toObject())),
    gm.game.time.worldTime,
  ]);

async function run(options) {
  const { world, gm } = await seat({ creatures, users: ["gm"], modules: [".", await quenchModule()], ...options });
  const before = contents(gm);
  const report = plain(await gm.window.quench.runBatches("blow-by-blow.**"));
  await world.settle();
  expect(contents(gm)).toEqual(before);
  return report;
}

describe.each(GENERATIONS)("the Quench batch, in generation %i", (generation) => {
  test("passes, and removes all that it made", async () => {
    const { failures, stats } = await run({ generation, settings: { defaultRules: "segments" } });
    expect(failures).toEqual([]);
    expect(stats.passes).toBe(generation === 14 ? 27 : 26);
  }, 240_000);

  test("with the host's switches flipped, fails only where effects would then not expire", async () => {
    const { failures } = await run({ generation, switches: FLIPPED_SWITCHES });
    expect(failures.map(({ title }) => title)).toEqual(
      generation === 14 ? [expect.stringContaining("effect registry")] : [],
    );
  }, 240_000);
});

test("Copy diagnostics gives the versions, system, classes, settings and fight", async () => {
  const { world, gm, press } = await seat({
    creatures,
    rules: "multiplexor",
    system: { id: "ose", version: "2.1", fake: "rerolls" },
  });
  await press(gm, "startCombat");
  const Menu = gm.game.settings.menus.get("blow-by-blow.diagnostics").type;
  await new Menu().render(true);
  await world.settle();
  const copied = JSON.parse([gm.record.clipboard].flat().at(-1));
  expect(copied).toMatchObject({
    module: manifest.version,
    foundry: expect.stringMatching(/^13\./),
    system: "ose 2.1",
    settings: { turnEvents: "round" },
    fight: { rules: "multiplexor", combatants: [{ name: "Brad" }] },
  });
  expect(copied.combatClasses.slice(0, 2)).toEqual(["TimelineCombat", "RerollingCombat"]);
});
