import { median, percentile, table } from "./report.ts";
import { openStage } from "./stage.ts";
import { step } from "./work.ts";

const REPEATS = 5;

export const TASKS = ["steps", "first", "reroll", "roster"];

/** A fight is begun once, so each sample has pages of its own, which have drawn nothing of it yet. */
async function begin(browser, { work, ...options }) {
  const stage = await openStage(browser, options);
  await stage.run(work.prepare);
  await stage.idle();
  return { stage, samples: await stage.measure(work.firstDraw) };
}

async function timeTracker(browser, tracker, tasks) {
  const { work } = tracker;
  const firstDraws = [];
  for (let i = 1; tasks.includes("first") && i < REPEATS; i++) {
    const { stage, samples } = await begin(browser, tracker);
    firstDraws.push(...samples);
    await stage.close();
  }
  const { stage, samples } = await begin(browser, tracker);
  const results = tasks.includes("first") ? { "First draw": [...firstDraws, ...samples] } : {};
  if (tasks.includes("steps")) {
    // Every size warms up on the same number of drawn steps.
    for (let i = 0; i < 30; i++) await stage.run(step);
    await stage.run(work.nearRoundsEnd);
    results["Step"] = await stage.measure(step, 100);
    await stage.run(async () => void (game.combat.combatant ?? (await game.combat.nextTurn())));
  }
  if (tasks.includes("reroll")) results["Reroll everyone"] = await stage.measure(work.reroll, REPEATS);
  if (tasks.includes("roster")) results["Add and remove ten"] = await stage.measure(work.addAndRemove, REPEATS);
  await stage.close();
  return results;
}

const times = (samples, seat) => samples.map((sample) => sample[seat].ms);

/** The GM's medians side by side, and ours as a multiple of each other tracker's. */
function summarise(runs, sizes) {
  const names = (ours) => [...new Set(runs.filter((run) => run.ours === ours).map(({ name }) => name))];
  const [others, [us]] = [names(false), names(true)];
  const rows = ["Step", "First draw"]
    .filter((task) => runs[0].results[task])
    .flatMap((task) =>
      sizes.map((count) => {
        const ms = (name) =>
          median(times(runs.find((run) => run.name === name && run.count === count).results[task], "gm"));
        return [`${task}, ${count}`, ...[...others, us].map(ms), ...others.map((name) => ms(us) / ms(name))];
      }),
    );
  if (rows.length > 0)
    table("The GM's medians", ["Milliseconds", ...others, us, ...others.map((name) => `÷ ${name}`)], rows);
}

/** Times each tracker at each size, and prints the tables and the ratios of a step. */
export async function compareTrackers(browser, trackers, sizes, tasks) {
  const runs = [];
  for (const count of sizes) {
    for (const { name, sizes: only, ...tracker } of trackers) {
      if (only && !(only.includes(count) && tasks.includes("steps"))) continue;
      console.error(`${name}, ${count} combatants`);
      const results = await timeTracker(browser, { ...tracker, count }, only ? ["steps"] : tasks);
      runs.push({ name, count, ours: tracker.modules.length > 0, results });
    }
  }

  for (const task of Object.keys(runs[0].results)) {
    const rows = runs
      .filter(({ results }) => results[task])
      .map(({ name, count, results: { [task]: samples } }) => [
        count,
        name,
        ...["gm", "player"].flatMap((seat) => [median(times(samples, seat)), percentile(times(samples, seat), 0.95)]),
        ["gm", "player"].map((seat) => median(samples.map((sample) => sample[seat].elements))).join(" / "),
        median(samples.map(({ writes }) => writes)),
        median(samples.map(({ bytes }) => bytes)),
      ]);
    table(
      task,
      [
        "Combatants",
        "Tracker",
        "GM median ms",
        "GM p95",
        "Player median ms",
        "Player p95",
        "Elements",
        "Writes",
        "Bytes",
      ],
      rows,
    );
  }

  summarise(runs, sizes);
  if (!tasks.includes("steps")) return;
  const stepOf = (name, count, seat) => {
    const run = runs.find((each) => each.name === name && each.count === count);
    return run ? median(times(run.results.Step, seat)) : NaN;
  };
  const ratios = trackers
    .slice(1)
    .flatMap(({ name }) =>
      ["gm", "player"].map((seat) => [
        name,
        seat,
        stepOf(name, 200, seat) / stepOf(trackers[0].name, 200, seat),
        stepOf(name, 200, seat) / stepOf(name, 10, seat),
      ]),
    );
  if (sizes.includes(200))
    table("A step at 200 combatants", ["Tracker", "Seat", "÷ the baseline's", "÷ its own at 10"], ratios);
}
