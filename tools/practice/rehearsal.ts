// A process of its own: it begins a fight as the GM, with no browser, and sends back the world that results.
import { randomUUID } from "node:crypto";
import { openWorld } from "../../test/host/harness/index.ts";
import type { WorldData, WorldOptions } from "../../test/host/server/index.ts";
import type { Cast } from "./cast.ts";
import { stageFight } from "./page/stage.ts";

export interface Request {
  cast: Cast;
  options: WorldOptions;
}

export type Outcome = { data: WorldData } | { error: string };

async function rehearse({ cast, options }: Request): Promise<WorldData> {
  const world = await openWorld({ ...options, seed: randomUUID() });
  const gm = await world.connect("gm");
  await stageFight(gm, cast, true).finally(() => world.errors.forEach((error) => console.error(error)));
  await world.settle();
  const stored = (documents: Iterable<{ uuid: string }> = []) => [...documents].map(({ uuid }) => world.read(uuid));
  const { actors, scenes, combats, messages, collections } = gm.game;
  const settings = stored(collections.get("Setting")).filter(({ user }) => !user);
  return {
    actors: stored(actors),
    scenes: stored(scenes),
    combats: stored(combats),
    messages: stored(messages),
    settings: Object.fromEntries(settings.map(({ key, value }) => [key, JSON.parse(value as string)])),
  };
}

process.once("message", (request: Request) => {
  void rehearse(request)
    .then(
      (data): Outcome => ({ data }),
      (error: Error): Outcome => ({ error: error.message }),
    )
    .then((outcome) => process.send?.(outcome, () => process.exit()));
});
