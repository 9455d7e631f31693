// Plain JavaScript with no dependencies, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a command in the checkout, and says whether it succeeded. */
export function run(command, args, env = {}) {
  const options = { cwd: root, stdio: "inherit", env: { ...process.env, ...env } };
  // On Windows npm and npx are batch files, which only a shell can start.
  const windows = process.platform === "win32";
  const { status } = windows
    ? spawnSync([command, ...args].join(" "), { ...options, shell: true })
    : spawnSync(command, args, options);
  return status === 0;
}

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

/** Whether each direct dependency is there at the locked version. */
function isInstalled() {
  const { packages } = readJson("package-lock.json");
  return Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    if (!existsSync(join(root, folder, "package.json"))) return false;
    return readJson(folder, "package.json").version === packages[folder].version;
  });
}

export function install() {
  const needed = readJson("package.json").engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(needed, "en", { numeric: true }) < 0) {
    fail(`Blow by Blow's tools need Node ${needed} or later, and this is ${process.versions.node}.`);
  }
  if (isInstalled()) return;
  console.log("Installing the dependencies…");
  if (!run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"])) fail("`npm ci` failed; its reason is above.");
}
