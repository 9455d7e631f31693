import open from "open";
import type { WorldData } from "../../test/host/server/index.ts";
import { readSystem } from "../../test/host/server/packages.ts";
import { readTextFile } from "../play/read-file.ts";
import { worldWithFight } from "./begin.ts";
import { castFight } from "./cast.ts";
import { type Flags, HELP, readFlags } from "./flags.ts";
import { ROOT, servePracticeTable, welcomed } from "./table.ts";

async function begin(file: string, { generation, system }: Flags): Promise<WorldData> {
  try {
    const cast = castFight(readTextFile(file));
    for (const warning of cast.warnings) console.error(`${file}: warning: ${warning}`);
    return await worldWithFight({ cast, options: { generation, system, modules: [ROOT], data: welcomed() } });
  } catch (cause) {
    throw new Error(`${file}: ${(cause as Error).message}`, { cause });
  }
}

async function start(flags: Flags): Promise<void> {
  const { port, generation, modules, system, fight } = flags;
  // Before the fight is begun, or a fault in the folder would be put down to the fight file.
  const own = system?.folder && readSystem(system.folder, generation).manifest;
  const data = fight ? await begin(fight, flags) : undefined;
  const { url } = await servePracticeTable({ port, generation, modules, system, data });
  console.log(`The practice table is a stand-in for Foundry ${generation}, at ${url}/
  GM:      ${url}/?user=gm
  Player:  ${url}/?user=player
${own ? `It runs the code of ${own.title} ${own.version}.\n` : ""}Nothing is saved. Press Ctrl+C to stop.`);
  if (!flags.open) return;
  const apologise = (): void => console.log("No browser could be opened. Open one of those addresses yourself.");
  await open(`${url}/?user=gm`).then((browser) => browser.once("error", apologise), apologise);
}

/** Runs the practice table's command line. It resolves once the table is served, or has failed with exit status 1. */
export async function practice(argv: string[]): Promise<void> {
  try {
    const flags = readFlags(argv);
    if (flags.help) console.log(HELP);
    else await start(flags);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
