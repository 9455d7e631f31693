import { basename, dirname, join } from "node:path";
import { cachedBundle, writeWhole } from "./bundle.ts";

/** The folder of the stand-in for the Quench module, to list in a world's `modules`. */
export async function quenchModule(): Promise<string> {
  const script = await cachedBundle("quench", "quench/main.ts", ["quench"]);
  const manifest = { id: "quench", title: "Quench (stand-in)", version: "0.10.0", esmodules: [basename(script)] };
  writeWhole(join(dirname(script), "module.json"), JSON.stringify(manifest));
  return dirname(script);
}
