import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as v from "valibot";
import type { Manifest, SystemModel } from "../common/protocol.ts";
import type { Generation } from "../common/switches.ts";
import { systemModel, type Template } from "./template.ts";

export interface PackageFolder {
  folder: string;
  manifest: Manifest;
}

export interface SystemFolder extends PackageFolder {
  model: SystemModel;
}

const version = v.optional(v.union([v.string(), v.number()]));
const ManifestSchema = v.looseObject({
  id: v.pipe(v.string(), v.regex(/^[\w-]+$/, "may hold only letters, digits, hyphens and underscores")),
  title: v.string(),
  version: v.string(),
  esmodules: v.optional(v.array(v.string())),
  styles: v.optional(v.array(v.union([v.string(), v.object({ src: v.string(), layer: v.nullish(v.string()) })]))),
  languages: v.optional(v.array(v.looseObject({ lang: v.string(), path: v.string() }))),
  socket: v.optional(v.boolean()),
  compatibility: v.optional(v.object({ minimum: version, verified: version, maximum: version })),
  scripts: v.optional(v.pipe(v.array(v.string()), v.empty("the stand-in loads esmodules only"))),
});

function readJson(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
  }
}

function readManifest(file: string, generation: Generation): Manifest {
  const { success, output, issues } = v.safeParse(ManifestSchema, readJson(file));
  if (!success) throw new Error(`${file}: ${v.getDotPath(issues[0]) ?? "the manifest"}: ${issues[0].message}`);
  const { minimum = generation, maximum = generation } = output.compatibility ?? {};
  if (generation < parseInt(String(minimum)) || generation > parseInt(String(maximum))) {
    throw new Error(`${file}: its compatibility leaves out Foundry ${generation}.`);
  }
  return output;
}

export function readModule(given: string, generation: Generation): PackageFolder {
  const folder = resolve(given);
  return { folder, manifest: readManifest(join(folder, "module.json"), generation) };
}

export function readSystem(given: string, generation: Generation): SystemFolder {
  const folder = resolve(given);
  const [file, template] = [join(folder, "system.json"), join(folder, "template.json")];
  if (!existsSync(folder)) throw new Error(`There is no game system at ${folder}: the folder does not exist.`);
  if (!existsSync(file)) throw new Error(`There is no game system at ${folder}: it has no system.json.`);
  const manifest = readManifest(file, generation);
  const missing = manifest.esmodules?.find((path) => !existsSync(join(folder, path)));
  if (missing)
    throw new Error(`${file} names ${missing}, which is missing. Build the system first, or use a release of it.`);
  return {
    folder,
    manifest,
    model: systemModel(manifest, (existsSync(template) ? readJson(template) : {}) as Template),
  };
}
