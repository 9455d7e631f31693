import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "vite";
import { writeZip } from "./package/zip.ts";
import { ROOT } from "./root.ts";

try {
  const { values } = parseArgs({ options: { tag: { type: "string" }, repository: { type: "string" } } });
  await build({ root: ROOT, logLevel: "warn" });
  console.log(`Wrote ${writeZip(ROOT, join(ROOT, "release"), values)}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
