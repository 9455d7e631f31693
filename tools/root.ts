import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The module's folder, whether this runs from a checkout or from an installed package's `lib/`. */
export const ROOT = dirname(createRequire(import.meta.url).resolve("blow-by-blow/package.json"));
