import { table } from "./report.ts";
import { begun } from "./stage.ts";
import { steps } from "./work.ts";

const reopenViews = async (times) => {
  const ours = () =>
    [...foundry.applications.instances.values()].filter((app) => app.rendered && app.element.matches(".blow"));
  for (let i = 0; i < times; i++) {
    for (const view of ["board", "chart", "history", "roster", "declare"]) {
      await game.modules.get("blow-by-blow").api.open(view);
      if (ours().length !== 1) throw new Error(`The ${view} did not open.`);
      for (const app of ours()) await app.close({ animate: false });
    }
  }
};

/** Runs in the page. It holds a second copy of the last rounds, as text and parsed, to show what history alone weighs. */
function copyHistory(count) {
  const stored = Object.values(game.combat.flags["blow-by-blow"].past).slice(-count);
  const texts = JSON.parse(JSON.stringify(stored));
  globalThis.historyCopy = count ? [texts, texts.map((text) => JSON.parse(text.slice(9)))] : undefined;
}

export async function memoryGrowth(browser) {
  const stage = await begun(browser, 50);
  const { page, memory } = stage.gm;
  const kB = (bytes) => Math.round(bytes / 1000);
  const rows = [];
  const note = async (when) => {
    await page.evaluate(() => takeElements());
    const { data, code, native, nodes, listeners } = await memory();
    rows.push([when, kB(data), kB(code), kB(native), nodes, listeners]);
    return data;
  };
  // Each reading is at the same stop of a round, once the code has warmed up and the undo list is full.
  await stage.run(steps, 99 * 5);
  await stage.run(reopenViews, 10);
  const before = await note("Warmed up");
  await stage.run(steps, 99 * 11);
  const after = await note("1,089 steps (11 rounds) later");
  await page.evaluate(copyHistory, 11);
  const history = (await memory()).data - after;
  await page.evaluate(copyHistory, 0);
  for (const when of ["Each view opened and closed 50 times", "And 50 times more"]) {
    await stage.run(reopenViews, 50);
    await note(when);
  }
  await stage.close();
  table(
    "Memory on the GM's page, at 50 combatants",
    ["When", "Data kB", "Compiled code kB", "Browser's own kB", "DOM nodes", "Listeners"],
    rows,
  );
  table(
    "The steps against their history",
    ["Growth of data, kB", "A copy of those 11 rounds, kB"],
    [[kB(after - before), kB(history)]],
  );
}
