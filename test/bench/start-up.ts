// What a world pays for the module before, and without, a timeline fight.
import { table } from "./report.ts";
import { openStage } from "./stage.ts";
import { steps, timeline } from "./work.ts";

export async function startUp(browser) {
  const stage = await openStage(browser, { count: 10, modules: ["."] });
  const sizes = async (when) => [
    when,
    (await stage.gm.scriptBytes()) / 1000,
    (await stage.player.scriptBytes()) / 1000,
  ];
  const rows = [await sizes("No fight uses the timeline")];
  await stage.run(async () => void (await game.combat.startCombat()));
  stage.writes.length = 0;
  await stage.run(steps, 20);
  const ours = stage.writes.filter((write) => /blow-by-blow|blowByBlow/.test(JSON.stringify(write))).length;
  const drawn = await Promise.all([stage.gm, stage.player].map(({ page }) => page.locator('[class*="blow"]').count()));
  table(
    "Twenty steps of an encounter without the timeline",
    ["Writes", "Of them ours", "Elements of ours"],
    [[stage.writes.length, ours, drawn[0] + drawn[1]]],
  );

  await stage.run(timeline.prepare, "multiplexor");
  await Promise.all([stage.gm.load(), stage.player.load()]);
  rows.push(await sizes("Reloading in the middle of a fight"));
  await stage.close();
  table("Script loaded at start-up, in kB gzipped", ["World", "GM", "Player"], rows);
}
