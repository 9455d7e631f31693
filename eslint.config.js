import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { folders } from "./tools/lint/folders.js";

const engine = (...folders) => folders.map((folder) => `src/engine/${folder}`);
const foundry = (...folders) => folders.map((folder) => `src/foundry/${folder}`);
const below = ["src/util", "src/engine", "src/history", "src/systems"];

/** Each folder of `src/ui/` may import only those before it, so that no circle of imports can cross one. */
const UI = [
  ...["shared", "conditions", "declare", "roster", "ruling", "round", "board", "chart", "history", "map", "record"],
  ...["strip", "tracker", "keys", "house", "sheet", "welcome", "diagnostics"],
].map((folder) => `src/ui/${folder}`);
const inOrder = (folder, i) => [folder, [...below, "src/foundry", "src/ui/scripts.ts", ...UI.slice(0, i)]];

/** What each folder may import besides itself. A folder that is not listed may import any entry. */
const MAY_IMPORT = {
  "src/util": [],
  "src/engine": ["src/util"],
  "src/engine/model": ["src/util"],
  "src/engine/input": ["src/util", ...engine("model")],
  "src/engine/rules": ["src/util", ...engine("model", "input")],
  "src/engine/scheduling": ["src/util", ...engine("model", "input", "rules")],
  "src/engine/record": ["src/util", ...engine("model", "scheduling")],
  "src/engine/view": ["src/util", ...engine("model", "rules", "scheduling", "record")],
  "src/engine/commands": ["src/util", ...engine("model", "input", "rules", "scheduling", "record", "view")],
  "src/engine/formats": ["src/util", ...engine("model", "input", "rules", "scheduling", "commands")],
  "src/history": ["src/util", "src/engine"],
  "src/systems": ["src/util", "src/engine"],
  "src/foundry": below,
  "src/foundry/common": below,
  "src/foundry/authority": [...below, ...foundry("common")],
  "src/foundry/observe": [...below, ...foundry("common", "authority")],
  "src/foundry/mirror": [...below, ...foundry("common", "authority")],
  "src/foundry/documents": [...below, ...foundry("common", "authority", "mirror")],
  ...Object.fromEntries(UI.map(inOrder)),
  "test/host": [],
};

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
  {
    files: ["src/**/*.ts", "tools/**/*.ts", "test/host/**/*.ts"],
    ignores: ["**/*.d.ts"],
    plugins: { local: { rules: { folders } } },
    rules: { "local/folders": ["error", MAY_IMPORT] },
  },
);
