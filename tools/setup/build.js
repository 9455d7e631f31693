// The global setup of Vitest and Playwright, so that no test runs against a stale `dist/`.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root } from "./install.js";

const DIST = join(root, "dist");

async function buildInMemory() {
  // Vitest sets NODE_ENV to "test", and the tests must see the build that users get.
  const { NODE_ENV = "test" } = process.env;
  process.env.NODE_ENV = "production";
  const [{ output }] = await build({ root, logLevel: "warn", build: { write: false } });
  process.env.NODE_ENV = NODE_ENV;
  return new Map(output.map((file) => [file.fileName, Buffer.from(file.code ?? file.source)]));
}

/** Another run may be reading `dist/`, so it is never emptied, and a file is replaced whole or left alone. */
async function refresh() {
  const files = await buildInMemory();
  const draft = join(root, ".cache", `build-${process.pid}`);
  for (const folder of [DIST, join(root, ".cache")]) mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of files) {
    const path = join(DIST, name);
    if (existsSync(path) && bytes.equals(readFileSync(path))) continue;
    writeFileSync(draft, bytes);
    renameSync(draft, path);
  }
  for (const name of readdirSync(DIST)) if (!files.has(name)) rmSync(join(DIST, name), { force: true });
}

export default async function setup(runner) {
  await refresh();
  // Vitest's watch mode calls this setup only once.
  runner.onTestsRerun?.(refresh);
}
