// What must not grow: the engine's cost for each event, the writes, the memory and the start-up script.
import { applyCommand, newFight } from "../../src/engine/index.ts";
import { median, table } from "./report.ts";
import { openStage } from "./stage.ts";
import { step, timeline } from "./work.ts";

function cpuSince(started) {
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

function playFight(rules, count, rounds) {
  const send = (fight, command) => applyCommand(fight, command).fight;
  const creatures = Array.from({ length: count }, (_, i) => ({
    id: `c${i}`,
    side: i % 2 ? "a" : "b",
    stats: { blows: 1 + (i % 3), dexterity: i % 10 },
  }));
  const started = process.cpuUsage();
  let fight = send(send(newFight({ id: rules }), { type: "join", creatures }), { type: "start" });
  while (fight.round.number <= rounds) {
    fight = send(fight, fight.phase === "declare" ? { type: "next", dice: { a: 2, b: 4 } } : { type: "next" });
  }
  return { ms: cpuSince(started), size: JSON.stringify(fight).length };
}

export function engineGrowth() {
  const rows = ["multiplexor", "segments"].flatMap((rules) =>
    [
      ["500 combatants", 500, 10],
      ["100 rounds", 50, 100],
    ].map(([name, count, rounds]) => {
      // One small fight is too short to time, so each large one is set against the mean of ten played just before it.
      const pairs = Array.from({ length: 9 }, () => {
        const small = Array.from({ length: 10 }, () => playFight(rules, 50, 10));
        const { ms, size } = playFight(rules, count, rounds);
        return { time: (10 * ms) / small.reduce((sum, each) => sum + each.ms, 0), size: size / small[0].size };
      });
      return [rules, name, median(pairs.map(({ time }) => time)), pairs[0].size];
    }),
  );
  table("The engine, against 50 combatants for 10 rounds", ["Rules", "Fight", "Time ×", "Size ×"], rows);
}

const steps = async (count) => {
  for (let i = 0; i < count; i++) {
    await game.combat.nextTurn();
    await new Promise(requestAnimationFrame);
  }
};

const playTo = async (round) => {
  while (game.combat.round < round) await game.combat.nextTurn();
};

const reopenViews = async (times) => {
  const ours = () =>
    [...foundry.applications.instances.values()].filter((app) => app.hasFrame && app.element.matches(".blow"));
  for (let i = 0; i < times; i++) {
    for (const view of ["board", "chart", "history", "roster", "declare"]) {
      await game.modules.get("blow-by-blow").api.open(view);
      if (ours().length !== 1) throw new Error(`The ${view} did not open.`);
      for (const app of ours()) await app.close({ animate: false });
    }
  }
};

const storedBytes = (stage) => stage.gm.page.evaluate(() => JSON.stringify(game.combat.flags).length);

async function begun(browser, count) {
  const stage = await openStage(browser, { count, modules: ["."] });
  await stage.run(timeline.prepare, "multiplexor");
  await stage.run(timeline.firstDraw);
  return stage;
}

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
  const large = await begun(browser, 100);
  await large.run(playTo, 5);
  const [stored, [{ writes, bytes }]] = [await storedBytes(large), await large.measure(step)];
  await large.close();
  table(
    "Writes, and the stored fight",
    ["Combatants", "Round", "Most writes for a step", "Most bytes for a step", "Bytes stored"],
    [...rows, [100, 5, writes, bytes, stored]],
  );
}

/** Runs in the page. It holds a second copy of the last rounds, as text and parsed, to show what history alone weighs. */
function copyHistory(count) {
  const sealed = Object.values(game.combat.flags["blow-by-blow"].rounds).slice(-count);
  const texts = JSON.parse(JSON.stringify(sealed));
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
  table("Memory on the GM's page, at 50 combatants", ["When", "Data kB", "Compiled code kB", "Browser's own kB", "DOM nodes", "Listeners"], rows);
  table("The steps against their history", ["Growth of data, kB", "A copy of those 11 rounds, kB"], [[kB(after - before), kB(history)]]);
}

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
