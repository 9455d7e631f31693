import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Rolldown } from "vite";
import { HOST_FOLDER } from "./assets.ts";

const ROOT = join(HOST_FOLDER, "../..");
const CACHE = join(ROOT, ".cache/host");
/** A copy of the host that ships without its sources has its bundles in this folder. */
export const PREBUILT = "prebuilt";
const STALE_MS = 60 * 60 * 1000;

/** The path of the client's script, built if its sources have changed. */
export function clientBundle(): Promise<string> {
  return cachedBundle("client", "client/main.ts", ["client", "common", "systems"]);
}

/** Bundles `entry` into a cache folder of its own, named for the contents of `folders`. */
export async function cachedBundle(name: string, entry: string, folders: string[]): Promise<string> {
  const prebuilt = join(HOST_FOLDER, PREBUILT, `${name}.js`);
  if (existsSync(prebuilt)) return prebuilt;
  const file = join(CACHE, `${name}-${fingerprint(folders)}`, `${name}.js`);
  if (existsSync(file)) return file;
  const { build } = await import("vite");
  const [result] = (await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      target: "es2023",
      lib: { entry: join(HOST_FOLDER, entry), formats: ["iife"], name: "standInBundle" },
      // Hook names are built from class names.
      rolldownOptions: { output: { keepNames: true, strict: true } },
    },
  })) as Rolldown.RolldownOutput[];
  if (!result) throw new Error(`Vite built nothing from ${entry}.`);
  writeWhole(file, result.output[0].code);
  dropStale(name);
  return file;
}

/** Another process may be building the same file, so it must never be seen half written. */
export function writeWhole(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, text);
  renameSync(draft, file);
}

function fingerprint(folders: string[]): string {
  const sources = folders.flatMap((folder) =>
    readdirSync(join(HOST_FOLDER, folder), { recursive: true, encoding: "utf8" }).map((path) =>
      join(HOST_FOLDER, folder, path),
    ),
  );
  const hash = createHash("sha256");
  for (const file of [...sources.sort(), join(ROOT, "package-lock.json")]) {
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

function dropStale(name: string): void {
  for (const entry of readdirSync(CACHE).filter((folder) => folder.startsWith(`${name}-`))) {
    const modified = statSync(join(CACHE, entry), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - modified > STALE_MS) rmSync(join(CACHE, entry), { recursive: true, force: true });
  }
}
