import { execFile, spawn } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { ROOT } from "../../tools/root.ts";

/** A folder outside the checkout, which goes when the test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "blow by blow ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }), 300_000);
  return folder;
}

/** A user's shell has none of what `npm test`, Vitest and a git hook add to the environment. */
const OURS = /^(npm_(package|lifecycle|config_local_prefix)|INIT_CWD|NODE_(ENV|PATH|OPTIONS)|GIT_(DIR|INDEX|WORK))/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));

export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Starts a command that runs until the test ends. Gives a way to read what it has printed. */
export function start(cwd, command, ...args) {
  const child = spawn(command, args, { cwd, env, detached: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  // npm does not pass a signal on, so its whole group gets it.
  onTestFinished(() => void (child.exitCode === null && process.kill(-child.pid)));
  return () => output;
}

/** The tracked files, copied, so that a build there does not disturb the other tests. */
export async function copyOfCheckout({ withDependencies = false } = {}) {
  const copy = scratch();
  const files = (await run(ROOT, "git", "ls-files", "-z")).split("\0");
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(copy, file));
  if (withDependencies) symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  return copy;
}
