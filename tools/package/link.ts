import { existsSync, lstatSync, mkdirSync, realpathSync, statSync, symlinkSync, unlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Takes Foundry's user data folder, the `Data` in it, or the `modules` in that. */
function modulesFolder(given: string): string {
  if (!isFolder(given)) throw new Error(`There is no folder ${given}.`);
  if (isFolder(join(given, "Data"))) return join(given, "Data/modules");
  if (isFolder(join(given, "modules"))) return join(given, "modules");
  if (basename(given) === "modules") return given;
  throw new Error(`${given} is not a Foundry data folder: it has neither Data nor modules in it.`);
}

/** Makes `checkout` a module of that Foundry, and returns the link's path. Only an earlier link is ever replaced. */
export function linkModule(checkout: string, dataFolder: string): string {
  const link = join(modulesFolder(resolve(dataFolder)), "blow-by-blow");
  if (existsSync(link) && realpathSync(link) === realpathSync(checkout)) return link;
  const there = lstatSync(link, { throwIfNoEntry: false });
  if (there && !there.isSymbolicLink())
    throw new Error(`${link} is already there, and is not a link. Uninstall the module or move it away first.`);
  if (there) unlinkSync(link);
  mkdirSync(dirname(link), { recursive: true });
  // On Windows a junction needs no administrator. Elsewhere the type is ignored.
  symlinkSync(checkout, link, "junction");
  return link;
}
