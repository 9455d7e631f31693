import { accessSync, constants, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fail, run } from "./install.js";

// The headless shell comes first: it opens no browser window round a page, which saves much of a test's time.
const SHELL = "chromium-headless-shell";
const NAMES = [SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const onPath = (name, env) =>
  (env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isProgram);

/** The browser named by CHROMIUM_PATH, or else one on PATH, or else Playwright's own. */
export function findChromium(env = process.env) {
  if (env.CHROMIUM_PATH) {
    if (isProgram(env.CHROMIUM_PATH)) return env.CHROMIUM_PATH;
    throw new Error(`CHROMIUM_PATH is "${env.CHROMIUM_PATH}", which is not a program.`);
  }
  const playwrights = () => createRequire(import.meta.url)("@playwright/test").chromium.executablePath();
  return NAMES.map((name) => onPath(name, env)).find(Boolean) ?? [playwrights()].find(isProgram);
}

export function requireChromium() {
  const fromApt = (name) => () =>
    process.getuid?.() === 0 &&
    onPath("apt-get", process.env) &&
    run("apt-get", ["update"]) &&
    run("apt-get", ["install", "--yes", name], { DEBIAN_FRONTEND: "noninteractive" });
  const installers = [fromApt(SHELL), fromApt("chromium"), () => run("npx", ["playwright", "install", "chromium"])];
  try {
    for (const installer of installers) {
      if (findChromium()) return;
      installer();
    }
    if (findChromium()) return;
  } catch (error) {
    fail(error.message);
  }
  fail(
    "The browser tests need Chromium, which was not found and could not be installed.\n" +
      "Install it (`sudo apt-get install chromium`, or `npx playwright install --with-deps chromium`),\n" +
      "or set CHROMIUM_PATH to a Chromium or Chrome program.",
  );
}
