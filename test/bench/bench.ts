// npm run bench -- [--module DIR] [--generation 13] [--sizes 10,200] [--only steps,first,…]
import { chromium } from "@playwright/test";
import { cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { findChromium } from "../../tools/setup/chromium.js";
import { engineGrowth } from "./engine.ts";
import { memoryGrowth } from "./memory.ts";
import { startUp } from "./start-up.ts";
import { storedGrowth } from "./stored.ts";
import { compareTrackers, TASKS } from "./trackers.ts";
import { ordinary, timeline } from "./work.ts";

async function bench(browser, values) {
  const sizes = values.sizes.split(",").map(Number);
  if (!sizes.every((size) => Number.isInteger(size) && size >= 5 && size <= 990))
    throw new Error("--sizes takes whole numbers from 5 to 990.");
  if (!["13", "14"].includes(values.generation)) throw new Error("--generation takes 13 or 14.");
  const trackers = [
    { name: "Baseline", modules: [], work: ordinary },
    { name: "Blow by Blow", modules: ["."], work: timeline },
    {
      name: "Blow by Blow, `render: false` ignored",
      modules: ["."],
      work: timeline,
      switches: { renderFalseSparesTracker: false },
      part: "rendered",
      sizes: [10, 200],
    },
    ...(values.module
      ? [
          { name: basename(values.module), modules: [], guests: [values.module], work: ordinary },
          {
            name: `Blow by Blow with ${basename(values.module)}`,
            modules: ["."],
            guests: [values.module],
            work: timeline,
            part: "together",
          },
        ]
      : []),
  ];
  const parts = {
    engine: engineGrowth,
    stored: () => storedGrowth(browser),
    memory: () => memoryGrowth(browser),
    start: () => startUp(browser),
  };
  const wanted = values.only.split(",");
  const known = [...TASKS, "rendered", "together", ...Object.keys(parts)];
  if (!wanted.every((part) => known.includes(part))) throw new Error(`--only takes: ${known.join(", ")}.`);
  console.log(
    `Stand-in figures. Chromium ${browser.version()}, Node ${process.version}, ${cpus().length} × ${cpus()[0].model}.`,
  );
  const chosen = trackers
    .filter(({ part }) => !part || wanted.includes(part))
    .map((tracker) => ({ ...tracker, generation: Number(values.generation) }));
  if (wanted.some((part) => TASKS.includes(part))) await compareTrackers(browser, chosen, sizes, wanted);
  for (const part of wanted) await parts[part]?.();
}

let browser;
try {
  const { values } = parseArgs({
    options: {
      module: { type: "string" },
      generation: { type: "string", default: "14" },
      sizes: { type: "string", default: "10,50,200,500" },
      only: { type: "string", default: "steps,first,rendered,together,reroll,roster,engine,stored,memory,start" },
    },
  });
  // Another module may link to the web, which must not be part of its time.
  const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", offline] });
  await bench(browser, values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await browser?.close();
}
// A failure may leave a world listening.
process.exit();
