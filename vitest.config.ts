import { defineConfig } from "vitest/config";

const TABLE = ["test/table/**/*.test.ts"];
const HOST = ["test/host/**/*.test.ts"];
/** These start other processes. */
const RELEASE = ["test/{package,practice}/**/*.test.ts", "test/engine/play.test.ts"];

const common = {
  // The host's harness loads a module's scripts into each client's own context.
  // Most of what tests make is short-lived, so a larger young generation saves collecting it.
  execArgv: ["--experimental-vm-modules", "--disable-warning=ExperimentalWarning", "--max-semi-space-size=64"],
  testTimeout: 60_000,
  hookTimeout: 60_000,
};
// Files share a process, so jsdom loads and warms up once.
const sharing = { ...common, isolate: false, setupFiles: "test/fresh-modules.ts" };
const built = { ...common, globalSetup: "tools/setup/build.js" };

export default defineConfig(({ mode }) => ({
  test: {
    // Vitest leaves a core free by default, which is half of a small machine. In a project, this would defeat --maxWorkers.
    maxWorkers: "100%",
    // A project does not inherit the mode.
    env: { TEST_MODE: mode },
    projects: [
      { test: { ...sharing, name: "unit", include: ["test/**/*.test.ts"], exclude: [...TABLE, ...HOST, ...RELEASE] } },
      { test: { ...sharing, name: "host", include: HOST } },
      // Each file has a process of its own, because a closed tab that had loaded the module stays in memory.
      { test: { ...built, name: "table", include: TABLE } },
      { test: { ...built, name: "release", include: RELEASE } },
    ],
  },
}));
