// Knows which roll or card the damage that this client is applying came from.
import { dig, type Method, type WoundSource } from "../../systems/index.ts";
import { defined } from "../../util/index.ts";
import { broadcast, onBroadcast } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { pressedFor, watchDamageButtons } from "./damage-buttons.ts";

/** How long a player's request may take to follow their word of it. */
const LONGEST_REQUEST = 1000;

/** By the actor's UUID, since a system may work on a copy of it. Each serves one update. */
const expected = new Map<unknown, WoundSource>();

/** Call it in `preUpdateActor`. Undefined unless the game system has shown where this very change comes from. */
export function woundSourceOf(actor: Actor.Implementation): WoundSource | undefined {
  const found = expected.get(actor.uuid) ?? pressedFor(actor);
  const speaker = found?.speaker && defined({ token: found.speaker.token, actor: found.speaker.actor });
  return found && defined({ roll: found.roll, speaker, item: found.item });
}

function expect(uuid: unknown, source: WoundSource, patience = 0): void {
  expected.set(uuid, source);
  setTimeout(() => expected.get(uuid) === source && expected.delete(uuid), patience);
}

/** Has `listener` called before the method at this path from `game`, if there is one. */
function before(path: string, listener: Method): void {
  const at = path.lastIndexOf(".");
  const [owner, name] = [Object(dig(game, path.slice(0, at))) as object, path.slice(at + 1)];
  const found: unknown = Reflect.get(owner, name);
  if (typeof found !== "function") return;
  Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
    listener(...args);
    return found.apply(this, args);
  });
}

export function watchWoundSources(): void {
  const adapter = activeAdapter();
  for (const [hook, read] of Object.entries(adapter.woundHooks?.() ?? {})) {
    // The type package cannot know a system's hooks.
    Hooks.on(hook as "ready", (...args: unknown[]) => {
      const { actor, ...source } = read(...args) ?? {};
      if (actor instanceof Actor) expect(actor.uuid, source);
    });
  }
  for (const [path, read] of Object.entries(adapter.woundMethods?.() ?? {})) {
    before(path, (...args) => {
      const { actor, ...source } = read(...args) ?? {};
      if (!(actor instanceof Actor)) return;
      if (game.user.isGM) expect(actor.uuid, source);
      else broadcast("wounding", { uuid: actor.uuid, source });
    });
  }
  onBroadcast("wounding", ({ uuid, source }) => game.user.isGM && expect(uuid, Object(source), LONGEST_REQUEST));
  // After every listener has had its turn to ask. A GM who did not make the change learns of it from the second hook.
  Hooks.on("preUpdateActor", ({ uuid }) => {
    const source = expected.get(uuid);
    queueMicrotask(() => expected.get(uuid) === source && expected.delete(uuid));
  });
  Hooks.on("updateActor", ({ uuid }, _changed, _options, userId) => {
    if (userId !== game.user.id) expected.delete(uuid);
  });
  if (adapter.damageButtons) watchDamageButtons(adapter.damageButtons);
}
