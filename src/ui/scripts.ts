// The module has three parts: what every world loads, all that a fight needs, and the windows for setting up.
import { guarded, timelineChanged, timelineOf } from "../foundry/index.ts";
import { loadTemplates } from "./shared/index.ts";

export type Play = typeof import("./play.ts");

let play: Play | undefined;
let loading: Promise<Play> | undefined;

const withTemplates = async <Script>(script: Promise<Script>): Promise<Script> =>
  (await Promise.all([script, loadTemplates()]))[0];

async function startPlay(reloaded: boolean): Promise<Play> {
  const ready = game.ready || new Promise<void>((resolve) => Hooks.once("ready", resolve));
  [play] = await Promise.all([withTemplates(import("./play.ts")), ready]);
  play.registerPlay(reloaded);
  return play;
}

export const loadedPlay = (): Play | undefined => play;
export const loadPlay = (): Promise<Play> => (loading ??= startPlay(!game.ready));
export const loadSetup = (): Promise<typeof import("./setup.ts")> => withTemplates(import("./setup.ts"));

/** Call before the game is ready, once its documents have been made. */
export function loadPlayWithFirstFight(): void {
  const load = (): Promise<void> => guarded("the timeline could not be loaded", loadPlay);
  if (game.combats.some((combat) => !!timelineOf(combat))) void load();
  const stop = timelineChanged.listen(() => (stop(), load()));
}
