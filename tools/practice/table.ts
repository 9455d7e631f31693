import Handlebars from "handlebars";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HOST_FOLDER } from "../../test/host/server/assets.ts";
import { cachedBundle } from "../../test/host/server/bundle.ts";
import { type Answer, type Host, serve, type ServeOptions, type WorldData } from "../../test/host/server/index.ts";
import { ROOT } from "../root.ts";
import { castFight } from "./cast.ts";
import { SHAPES } from "./page/sheets.ts";
import { drawPortrait } from "./portraits.ts";

export { ROOT };

const SAMPLES = join(ROOT, "samples");
/** From the host's folder. */
const PAGE = "../../tools/practice/page";

const pageFile = (name: string): string => readFileSync(join(HOST_FOLDER, PAGE, name), "utf8");

export const frameBundle = (): Promise<string> => cachedBundle("practice", `${PAGE}/frame.ts`, [PAGE, "common"]);

export const sampleNames = (): string[] =>
  readdirSync(SAMPLES).flatMap((file) => (file.endsWith(".json") ? [file.slice(0, -".json".length)] : []));

export const sampleText = (name: string): string => readFileSync(join(SAMPLES, `${name}.json`), "utf8");

function answer({ pathname, searchParams }: URL, script: string): Answer | undefined {
  if (pathname === "/" && !searchParams.has("user")) return { type: "text/html", body: pageFile("door.html") };
  if (pathname === "/practice/frame.css") return { type: "text/css", body: pageFile("frame.css") };
  if (pathname === "/practice/frame.js") return { type: "text/javascript; charset=utf-8", body: script };
  const portrait = drawPortrait(Number(/^\/practice\/portraits\/(\d+)\.svg$/.exec(pathname)?.[1]));
  if (portrait) return { type: "image/svg+xml", body: portrait };
  const sample = sampleNames().find((name) => pathname === `/practice/samples/${encodeURIComponent(name)}`);
  if (sample) return { type: "application/json", body: JSON.stringify(castFight(sampleText(sample))) };
}

/** The same world, in which the GM has already had the welcome. */
export const welcomed = (data: WorldData = {}): WorldData => ({
  ...data,
  settings: { "blow-by-blow.welcomed": true, ...data.settings },
});

export type TableOptions = Omit<ServeOptions, "route" | "extraHtml">;

/** A system that the table has sheets for also gets its way of rolling. */
export async function withRolls(system: TableOptions["system"]): Promise<TableOptions["system"]> {
  if (!system?.id || system.folder || system.script || !Object.hasOwn(SHAPES, system.id)) return system;
  const bundle = await cachedBundle("rolls", `${PAGE}/system.ts`, [PAGE]);
  return { ...system, script: readFileSync(bundle, "utf8") };
}

/** Serves the host with Blow by Blow loaded before any other `modules`, which are its guests, and the table's frame on each seat. */
export async function servePracticeTable({ modules = [], ...options }: TableOptions = {}): Promise<Host> {
  const script = readFileSync(await frameBundle(), "utf8");
  const frame = Handlebars.compile(pageFile("frame.hbs"));
  const { generation = 13 } = options;
  return serve({
    ...options,
    // Most samples' tokens stand in files, and not at their fights' distances.
    data: { ...options.data, settings: { "blow-by-blow.measureDistance": false, ...options.data?.settings } },
    system: await withRolls(options.system),
    modules: [ROOT],
    guests: modules,
    route: (url) => answer(url, script),
    extraHtml: (user) =>
      frame({
        generation,
        hasSheets: Boolean(options.system?.folder) || Object.hasOwn(SHAPES, options.system?.id ?? ""),
        isGM: user === "gm",
        isPlayer: user === "player",
        samples: user === "gm" && sampleNames(),
      }),
  });
}
