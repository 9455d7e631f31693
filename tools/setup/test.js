import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { requireChromium } from "./chromium.js";
import { fail, install, root } from "./install.js";

/** The checks of a stage run side by side. The quick stage comes first, and each runner has all the cores to itself. */
const STAGES = [
  {
    format: "npx prettier --check --cache --cache-location .cache/prettier .",
    // Not cached: the rule on folders' entries looks at other files than the one that it checks.
    lint: "npx eslint .",
    types: "npm run -s typecheck",
  },
  { vitest: "npx vitest run" },
  { browser: "npx playwright test" },
];

/** Runs a check with its name before each line that it prints. */
async function check([name, command]) {
  const started = Date.now();
  console.log(`[${name}] > ${command}`);
  const child = spawn(command, { cwd: root, shell: true, stdio: ["ignore", "pipe", "pipe"] });
  for (const input of [child.stdout, child.stderr])
    createInterface({ input }).on("line", (line) => console.log(`[${name}] ${line}`));
  const [status] = await once(child, "close");
  console.log(`[${name}] ${status === 0 ? "Passed" : "Failed"} in ${Math.round((Date.now() - started) / 1000)} s.`);
  return status === 0 ? [] : [`\`${command}\` failed.`];
}

install();
requireChromium();
for (const stage of STAGES) {
  const failures = (await Promise.all(Object.entries(stage).map(check))).flat();
  if (failures.length) fail(`\n${failures.join("\n")}`);
}
