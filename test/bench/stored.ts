// How a step's write, and the stored fight, grow with rounds and combatants.
import { table } from "./report.ts";
import { begun } from "./stage.ts";
import { step } from "./work.ts";

const playTo = async (round) => {
  while (game.combat.round < round) await game.combat.nextTurn();
};

const storedBytes = (stage) => stage.gm.page.evaluate(() => JSON.stringify(game.combat.flags).length);

export async function storedGrowth(browser) {
  const stage = await begun(browser, 10);
  const rows = [];
  for (const round of [1, 5, 50]) {
    await stage.run(playTo, round);
    const stored = await storedBytes(stage);
    const samples = await stage.measure(step, 15);
    rows.push([
      10,
      round,
      Math.max(...samples.map(({ writes }) => writes)),
      Math.max(...samples.map(({ bytes }) => bytes)),
      stored,
    ]);
  }
  await stage.close();
  const large = await begun(browser, 120);
  await large.run(playTo, 11);
  const [stored, [{ writes, bytes }]] = [await storedBytes(large), await large.measure(step)];
  await large.close();
  table(
    "Writes, and the stored fight",
    ["Combatants", "Round", "Most writes for a step", "Most bytes for a step", "Bytes stored"],
    [...rows, [120, 11, writes, bytes, stored]],
  );
}
