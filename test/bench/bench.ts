// npm run bench -- [--module DIR] [--sizes 10,50,200,500] [--only steps,reroll,roster,engine,stored,memory,start]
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
  const trackers = [
    { name: "Baseline", modules: [], work: ordinary },
    { name: "Blow by Blow", modules: ["."], work: timeline },
    {
      name: "Blow by Blow, `render: false` ignored",
      modules: ["."],
      work: timeline,
      switches: { renderFalseSparesTracker: false },
      only: [10, 200],
    },
    ...(values.module
      ? [
          { name: basename(values.module), modules: [], guests: [values.module], work: ordinary },
          {
            name: `Blow by Blow with ${basename(values.module)}`,
            modules: ["."],
            guests: [values.module],
            work: timeline,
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
  const known = [...TASKS, ...Object.keys(parts)];
  if (!wanted.every((part) => known.includes(part))) throw new Error(`--only takes: ${known.join(", ")}.`);
  console.log(
    `Stand-in figures. Chromium ${browser.version()}, Node ${process.version}, ${cpus().length} × ${cpus()[0].model}.`,
  );
  if (wanted.some((part) => TASKS.includes(part))) await compareTrackers(browser, trackers, sizes, wanted);
  for (const part of wanted) await parts[part]?.();
}

let browser;
try {
  const { values } = parseArgs({
    options: {
      module: { type: "string" },
      sizes: { type: "string", default: "10,50,200,500" },
      only: { type: "string", default: "steps,reroll,roster,engine,stored,memory,start" },
    },
  });
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  await bench(browser, values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await browser?.close();
}
// A failure may leave a world listening.
process.exit();
