import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const mayNotImport = (files, folders, message) => ({
  files: [files],
  rules: {
    "no-restricted-imports": ["error", { patterns: [{ group: folders.map((folder) => `**/${folder}/**`), message }] }],
  },
});

export default defineConfig(
  { ignores: ["dist/", "lib/", "release/", ".cache/", "test-results/", "playwright-report/"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }],
    },
  },
  { files: ["src/**/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
  mayNotImport("src/engine/**", ["foundry", "systems", "ui"], "The engine knows nothing of Foundry."),
  mayNotImport("src/systems/**", ["foundry", "ui"], "An adapter needs only the engine."),
  mayNotImport("src/foundry/**", ["ui"], "The views depend on src/foundry, not the other way."),
  mayNotImport("test/host/**", ["src"], "The host knows nothing of the module."),
);
