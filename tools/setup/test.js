import { requireChromium } from "./chromium.js";
import { fail, install, run } from "./install.js";

const CHECKS = [
  ["npm", "run", "-s", "build"],
  ["npx", "prettier", "--check", "."],
  ["npx", "eslint", "."],
  ["npm", "run", "-s", "typecheck"],
  ["npx", "vitest", "run"],
  ["npx", "playwright", "test"],
];

install();
requireChromium();
for (const [command, ...args] of CHECKS) {
  const line = [command, ...args].join(" ");
  console.log(`\n> ${line}`);
  if (!run(command, args)) fail(`\n\`${line}\` failed.`);
}
