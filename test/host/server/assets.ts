import { readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { PackageFolder } from "./packages.ts";

export const HOST_FOLDER = fileURLToPath(new URL("..", import.meta.url));
export const PAGE_FOLDER = join(HOST_FOLDER, "page");

const packageFolder = (name: string): string => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
const isPrivate = (segment: string): boolean => segment.startsWith(".") || segment.toLowerCase() === "node_modules";

/** The files that a client may fetch: the packages' folders, the fonts, jQuery, and the host's page. */
export class Assets {
  readonly #roots: [prefix: string, folder: string][];

  constructor(modules: PackageFolder[], system?: PackageFolder) {
    const under = (kind: string, { folder, manifest }: PackageFolder): [string, string] => [
      `/${kind}/${manifest.id}/`,
      folder,
    ];
    this.#roots = [
      ...modules.map((module) => under("modules", module)),
      ...(system ? [under("systems", system)] : []),
      ["/fonts/signika/", packageFolder("@fontsource/signika")],
      ["/fonts/fontawesome/", packageFolder("@fortawesome/fontawesome-free")],
      ["/scripts/jquery/", packageFolder("jquery")],
      ["/", PAGE_FOLDER],
    ];
  }

  page(): string {
    return readFileSync(join(PAGE_FOLDER, "index.html"), "utf8");
  }

  /** The file for a URL's path, or null. Links are followed only as far as they stay in their folder. */
  locate(urlPath: string): string | null {
    try {
      const path = decodeURIComponent(urlPath);
      const [prefix, folder] = this.#roots.find(([start]) => path.startsWith(start)) ?? [];
      if (!prefix || !folder || path.split(/[/\\]/).some(isPrivate)) return null;
      const root = realpathSync(folder);
      const file = realpathSync(join(root, path.slice(prefix.length)));
      const inside = file.startsWith(root + sep) && !relative(root, file).split(sep).some(isPrivate);
      return inside && statSync(file).isFile() ? file : null;
    } catch {
      return null;
    }
  }
}
