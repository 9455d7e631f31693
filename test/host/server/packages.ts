import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as v from "valibot";
import type { Manifest } from "../common/protocol.ts";
import type { Generation } from "../common/switches.ts";

export interface ModuleFolder {
  folder: string;
  manifest: Manifest;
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

export function readModule(given: string, generation: Generation): ModuleFolder {
  const folder = resolve(given);
  const file = join(folder, "module.json");
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(file, "utf8"));
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
  }
  const { success, output, issues } = v.safeParse(ManifestSchema, json);
  if (!success) throw new Error(`${file}: ${v.getDotPath(issues[0]) ?? "the manifest"}: ${issues[0].message}`);
  const { minimum = generation, maximum = generation } = output.compatibility ?? {};
  if (generation < parseInt(String(minimum)) || generation > parseInt(String(maximum))) {
    throw new Error(`${file}: its compatibility leaves out Foundry ${generation}.`);
  }
  return { folder, manifest: output };
}
