import type { Environment, Manifest, Welcome } from "../common/protocol.ts";
import { installFakeSystem } from "../systems/index.ts";
import { fillConfig } from "./config.ts";
import { Connection } from "./connection.ts";
import { buildDocuments, fillGame } from "./game.ts";
import { installGlobals } from "./globals.ts";
import { guests } from "./guests.ts";
import { Hooks } from "./hooks.ts";
import { extendPrimitives } from "./primitives.ts";
import { game, runtime } from "./runtime.ts";
import { receive } from "./socket.ts";
import { installInterface, startInterface } from "./ui/index.ts";
import { views } from "./ui/views.ts";

type Package = [folder: string, manifest: Manifest];

/** Starts a client in Foundry's order: scripts, `init`, `i18nInit`, documents, `setup`, interface, `ready`. */
export async function boot(environment: Environment): Promise<void> {
  const connection = new Connection(environment, () =>
    runtime.bridge.notifyError("The connection to the server is lost."),
  );
  const welcome = await connection.welcome;
  Object.assign(runtime, { connection, generation: welcome.generation, switches: welcome.switches });
  fillConfig(welcome.seed);
  fillGame(welcome);
  installGlobals();
  await installInterface();

  for (const id of welcome.guests) guests.add(id);
  // Foundry has jQuery for everyone, but loading it would slow every test.
  if (guests.size > 0) await environment.importModule("scripts/jquery/dist/jquery.min.js");
  if (guests.size > 0) extendPrimitives();

  const modules = welcome.modules.map((manifest): Package => [`modules/${manifest.id}`, manifest]);
  const system: Package = [`systems/${welcome.system.manifest.id}`, welcome.system.manifest];
  const packages = [system, ...modules];
  await Promise.all(packages.flatMap(([folder, manifest]) => addStyles(environment, folder, manifest)));
  if (runtime.switches.systemLoadsFirst) await runSystem(welcome, environment, system);
  for (const module of modules) await runScripts(environment, module);
  if (!runtime.switches.systemLoadsFirst) await runSystem(welcome, environment, system);

  Hooks.callAll("init");
  await game.i18n.initialize(packages);
  Hooks.callAll("i18nInit");
  buildDocuments(welcome);
  Hooks.callAll("setup");
  await startInterface();
  connection.listen(receive);
  game.ready = true;
  Hooks.callAll("ready");
  // Viewing the first scene asks for this render, and Foundry does not wait for it.
  await views.combat.render();
}

async function runScripts(environment: Environment, [folder, { esmodules = [] }]: Package): Promise<void> {
  for (const path of esmodules) await environment.importModule(`${folder}/${path}`).catch(console.error);
}

async function runSystem(
  { system: { fake, script } }: Welcome,
  environment: Environment,
  system: Package,
): Promise<void> {
  await runScripts(environment, system);
  if (fake) installFakeSystem(fake);
  if (script) new Function(script)();
  environment.runSystem?.();
}

/** A package's styles land in the `system` or `modules` layer unless its manifest names another, or null for none. */
function addStyles(environment: Environment, folder: string, { styles = [] }: Manifest): Promise<void>[] {
  const usual = folder.startsWith("systems/") ? "system" : "modules";
  return styles.map(async (entry) => {
    const { src, layer = usual } = typeof entry === "string" ? { src: entry } : entry;
    await environment.addStyle(`${folder}/${src}`, layer).catch(console.error);
  });
}
