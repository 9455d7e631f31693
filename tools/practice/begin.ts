import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import type { WorldData } from "../../test/host/server/index.ts";
import type { Outcome, Request } from "./rehearsal.ts";

/**
 * A world in which the fight has begun. It is made before any seat opens, so either seat may come first.
 * Running a module without a browser takes a Node flag, hence the second process.
 */
export function worldWithFight(request: Request): Promise<WorldData> {
  // In a checkout this file is TypeScript. In the installed package it is JavaScript, and there is no tsx.
  const extension = extname(new URL(import.meta.url).pathname);
  const loader =
    extension === ".ts" ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href] : [];
  const execArgv = ["--experimental-vm-modules", "--disable-warning=ExperimentalWarning", ...loader];
  const child = fork(new URL(`rehearsal${extension}`, import.meta.url), { execArgv });
  return new Promise((resolve, reject) => {
    child.once("message", (outcome: Outcome) =>
      "data" in outcome ? resolve(outcome.data) : reject(new Error(outcome.error)),
    );
    child.once("error", reject);
    child.once("close", () => reject(new Error("The fight could not be begun.")));
    child.send(request);
  });
}
