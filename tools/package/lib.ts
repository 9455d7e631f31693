// Builds `lib/`: the engine and the commands as plain JavaScript, so that the installed package needs no build tools.
// It mirrors the source tree, so each file finds its neighbours where it does in a checkout.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "vite";
import { clientBundle, PREBUILT } from "../../test/host/server/bundle.ts";
import { frameBundle } from "../practice/table.ts";
import { ROOT } from "../root.ts";

const LIB = join(ROOT, "lib");
const ENTRIES = ["src/engine/public/index.ts", "tools/bin.ts", "tools/practice/rehearsal.ts"];
const PAGES = ["test/host/page", "tools/practice/page"];

await build({
  configFile: false,
  root: ROOT,
  publicDir: false,
  logLevel: "warn",
  build: {
    ssr: true,
    outDir: LIB,
    target: "node20",
    rolldownOptions: {
      input: ENTRIES.map((entry) => join(ROOT, entry)),
      output: { preserveModules: true, preserveModulesRoot: ROOT, entryFileNames: "[name].js" },
    },
  },
});

for (const folder of PAGES) {
  cpSync(join(ROOT, folder), join(LIB, folder), { recursive: true, filter: (path) => !path.endsWith(".ts") });
}
cpSync(await clientBundle(), join(LIB, "test/host", PREBUILT, "client.js"));
cpSync(await frameBundle(), join(LIB, "test/host", PREBUILT, "practice.js"));

// `npm test` checks the types. Here they are only written out.
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const emit = ["--noCheck", "--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
execFileSync(process.execPath, [tsc, "-p", "src/engine", ...emit, "--rootDir", ROOT, "--outDir", LIB], {
  cwd: ROOT,
  stdio: "inherit",
});

// The refusal codes' type is read from the English words. A declaration serves callers who do not resolve JSON.
const { refusal } = JSON.parse(readFileSync(join(ROOT, "lang/en.json"), "utf8")).BLOW;
mkdirSync(join(LIB, "lang"), { recursive: true });
writeFileSync(join(LIB, "lang/en.d.json.ts"), `export declare const BLOW: ${JSON.stringify({ refusal })};\n`);
