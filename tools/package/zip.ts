import { zipSync } from "fflate";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifestFor, ZIP_NAME, type Manifest, type Release } from "./manifest.ts";

const FOLDERS = ["dist", "lang", "styles", "templates"];
const BUNDLED_LICENCES = "dist/THIRD-PARTY-LICENSES.md";

/** A zip's paths have forward slashes on every system. Editors' hidden files and backups stay behind. */
function filesUnder(root: string, path: string): string[] {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  const names = readdirSync(join(root, path)).filter((name) => !/^\.|~$/.test(name));
  return names.sort().flatMap((name) => filesUnder(root, `${path}/${name}`));
}

/** Writes the built module's zip into `out`, with a copy of its manifest beside it. Returns the zip's path. */
export function writeZip(root: string, out: string, release?: Release): string {
  const readJson = (name: string): Manifest => JSON.parse(readFileSync(join(root, name), "utf8")) as Manifest;
  const manifest = manifestFor(readJson("module.json"), readJson("package.json").version, release);
  const { license, readme, esmodules, styles, languages } = manifest;
  const named = [license, BUNDLED_LICENCES, ...esmodules, ...styles, ...languages.map(({ path }) => path)];
  const missing = named.filter((path) => !existsSync(join(root, path)));
  if (missing.length) throw new Error(`The module lacks ${missing.join(", ")}. Has it been built?`);
  if (readme && existsSync(join(root, readme))) named.push(readme);

  const paths = new Set([...named, ...FOLDERS.flatMap((folder) => filesUnder(root, folder))]);
  const text = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  const files = Object.fromEntries([...paths].map((path) => [path, readFileSync(join(root, path))]));
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "module.json"), text);
  writeFileSync(join(out, ZIP_NAME), zipSync({ "module.json": text, ...files }, { level: 9 }));
  return join(out, ZIP_NAME);
}
