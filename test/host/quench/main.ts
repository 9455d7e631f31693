import { assert, expect } from "chai";
import * as fc from "fast-check";
import { newSuite, type Result, runSuite, type Step, type Suite } from "./suite.ts";

// A module like any other: it knows the host only by Foundry's globals.
declare const Hooks: {
  once(hook: string, callback: () => void): number;
  callAll(hook: string, ...args: unknown[]): void;
};

type Register = (context: ReturnType<typeof contextFor>) => unknown;

function contextFor(root: Suite) {
  let open = root;
  const adder = (list: "before" | "after" | "beforeEach" | "afterEach") => (first: string | Step, second?: Step) =>
    void open[list].push(second ?? (first as Step));
  return {
    assert,
    expect,
    fc,
    before: adder("before"),
    after: adder("after"),
    beforeEach: adder("beforeEach"),
    afterEach: adder("afterEach"),
    it: (title: string, run?: Step) => void open.tests.push({ title, run }),
    describe(title: string, define: (this: { timeout(ms: number): void }) => void): void {
      const [outer, suite] = [open, newSuite(title)];
      outer.suites.push(suite);
      open = suite;
      define.call({ timeout: (ms) => (suite.timeout = ms) });
      open = outer;
    },
  };
}

const matches = (glob: string, key: string): boolean =>
  new RegExp(`^${glob.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`).test(key);

const batches = new Map<string, { register: Register; displayName: string }>();

const quench = {
  registerBatch(key: string, register: Register, { displayName = key } = {}): void {
    if (batches.has(key)) throw new Error(`The batch "${key}" is already registered.`);
    batches.set(key, { register, displayName });
  },

  /** Unlike Quench's own, this resolves only when the run has ended, and with the report that `quenchReports` gets as JSON. */
  async runBatches(keys: string | string[] = "**") {
    const tests: Result[] = [];
    for (const [key, { register, displayName }] of batches) {
      if (![keys].flat().some((glob) => matches(glob, key))) continue;
      const root = newSuite(displayName);
      await register(contextFor(root));
      tests.push(...(await runSuite(root)));
    }
    const having = (wanted: Result["state"]): Result[] => tests.filter(({ state }) => state === wanted);
    const [passes, failures, pending] = [having("passed"), having("failed"), having("pending")];
    const stats = { tests: tests.length, passes: passes.length, failures: failures.length, pending: pending.length };
    const report = { stats, tests, passes, failures, pending };
    Hooks.callAll("quenchReports", { json: JSON.stringify(report) });
    return report;
  },
};

Hooks.once("init", () => Object.assign(globalThis, { quench }));
Hooks.once("setup", () => Hooks.callAll("quenchReady", quench));
