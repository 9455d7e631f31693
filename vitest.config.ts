import { defineConfig } from "vitest/config";

const TABLE = ["test/table/**/*.test.ts"];
const RELEASE = ["test/{package,practice}/**/*.test.ts"];
const globalSetup = "tools/setup/build.js";

export default defineConfig({
  test: {
    // The host's harness loads a module's scripts into each client's own context.
    execArgv: ["--experimental-vm-modules", "--disable-warning=ExperimentalWarning"],
    // Vitest leaves a core free by default, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: [...TABLE, ...RELEASE],
          // Files share a process, so jsdom loads and warms up once. Table tests cannot: Node never frees a tab that has loaded the module.
          isolate: false,
          setupFiles: "test/fresh-modules.ts",
        },
      },
      { extends: true, test: { name: "table", include: TABLE, globalSetup } },
      { extends: true, test: { name: "release", include: RELEASE, globalSetup } },
    ],
  },
});
