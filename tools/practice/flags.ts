import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { GENERATIONS, type Generation } from "../../test/host/common/switches.ts";
import { FAKE_SYSTEMS } from "../../test/host/systems/names.ts";
import type { SystemOptions } from "../../test/host/server/index.ts";

const DEFAULT_PORT = 30013;

export const HELP = `Serves the practice table, a stand-in for Foundry with Blow by Blow loaded, on 127.0.0.1.

  --port N            Where to listen (default ${DEFAULT_PORT}; 0 for any free port)
  --no-open           Do not open a browser
  --fight FILE        Start with this fight begun
  --generation 13|14  Which Foundry to stand in for (default 13)
  --module DIR        Also load this module's folder; may be repeated
  --system DIR        Load the built game system in this folder, by its system.json
  --system ID         Imitate the game system with this id, or a fake system: ${FAKE_SYSTEMS.join(", ")}
  --help              Show this`;

const OPTIONS = {
  port: { type: "string" },
  "no-open": { type: "boolean" },
  fight: { type: "string" },
  generation: { type: "string" },
  module: { type: "string", multiple: true },
  system: { type: "string" },
  help: { type: "boolean" },
} as const;

export interface Flags {
  port: number;
  open: boolean;
  fight?: string;
  generation: Generation;
  modules: string[];
  system?: SystemOptions;
  help: boolean;
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS }).values;
  } catch (cause) {
    const [problem] = (cause as Error).message.split(/\.\s|\.$/);
    throw new Error(`${problem}. --help lists the flags.`, { cause });
  }
}

/** A bare word is an id, unless a game system's folder here has that name. */
function readSystem(given: string): SystemOptions {
  if (!/^[\w-]+$/.test(given) || existsSync(join(given, "system.json"))) return { folder: resolve(given) };
  return { id: given, fake: FAKE_SYSTEMS.find((fake) => fake === given) };
}

export function readFlags(argv: string[]): Flags {
  const { port = String(DEFAULT_PORT), generation: asked = "13", system, fight, ...rest } = parse(argv);
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
  const generation = GENERATIONS.find((known) => String(known) === asked);
  if (!generation) throw new Error(`--generation takes 13 or 14, not "${asked}".`);
  if (system === "") throw new Error("--system takes a game system's folder, or an id such as dnd5e.");
  if (fight === "") throw new Error("--fight takes the path of a fight file.");
  return {
    port: Number(port),
    open: !rest["no-open"],
    fight,
    generation,
    modules: rest.module ?? [],
    system: system ? readSystem(system) : undefined,
    help: rest.help ?? false,
  };
}
