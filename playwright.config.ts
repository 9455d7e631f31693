import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/setup/chromium.js";

export default defineConfig({
  testDir: "test/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./tools/setup/build.js",
  fullyParallel: true,
  workers: "100%",
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 20_000,
    // Without a graphics card, plain software drawing is quicker than an emulated one.
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu"] },
  },
});
