// Knows which roll or card the damage that this client is applying came from.
import type { WoundSource } from "../../systems/index.ts";
import { activeAdapter } from "../common/adapters.ts";

const expected = new WeakMap<Actor.Implementation, WoundSource>();

/** Call it in `preUpdateActor`. Undefined unless the game system has shown where this very change comes from. */
export const woundSourceOf = (actor: Actor.Implementation): WoundSource | undefined => expected.get(actor);

export function watchWoundSources(): void {
  for (const [hook, read] of Object.entries(activeAdapter().woundHooks?.() ?? {})) {
    // The type package cannot know a system's hooks.
    Hooks.on(hook as "ready", (...args: unknown[]) => {
      const { actor, ...source } = read(...args) ?? {};
      if (!(actor instanceof Actor)) return;
      expected.set(actor, source);
      setTimeout(() => expected.delete(actor));
    });
  }
}
