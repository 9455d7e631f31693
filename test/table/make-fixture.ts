// `npm run fixture [-- FOLDER]` writes the fixture of the stored format that this checkout, or the one built in FOLDER, writes.
import { mkdirSync, writeFileSync } from "node:fs";
import { historyIn, playedWorld } from "./stored-history.ts";
import { ID } from "./world.ts";

const [module = "."] = process.argv.slice(2);
const world = await playedWorld(module);
const history = await historyIn(module, structuredClone(world));
const folder = `test/fixtures/format-${world.combats[0].flags[ID].format}`;
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/history.json`, `${JSON.stringify({ history, world }, null, 2)}\n`);
console.log(`Wrote ${folder}/history.json, with ${history.length} versions.`);
