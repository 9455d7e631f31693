// Hears the game system's rolls, from its chat messages and its hooks.
import type { Speaker, Use } from "../../systems/index.ts";
import { Queue } from "../../util/index.ts";
import { broadcast, onBroadcast } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { diceLanded } from "../common/dice-so-nice.ts";
import { guarded } from "../common/errors.ts";
import { setting } from "../common/settings.ts";
import { Signal } from "../common/signal.ts";
import { timelineOf } from "../common/timeline.ts";

export interface SeenRoll {
  /** The same on every client, and no other roll's. */
  id: string;
  speaker: Speaker;
  use: Use;
  user: User.Implementation;
}

/** Once for each roll, on every client, in the order made, and not before its dice have landed. */
export const rollSeen = new Signal<[SeenRoll]>();

const inOrder = new Queue();
const listens = (): boolean => setting("followRolls") && game.combats.some((combat) => !!timelineOf(combat));

function announce(roll: SeenRoll, landed?: Promise<void>): void {
  void guarded("a roll was not followed", () =>
    inOrder.add(async () => {
      await landed;
      rollSeen.emit(roll);
    }),
  );
}

export function watchRolls(): void {
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const [use, user] = [listens() ? activeAdapter().used?.(message) : undefined, game.users.get(userId)];
    if (!use || !user) return;
    if (message.whisper.length > 0 || message.blind) use.secret = true;
    const { token, actor } = message.speaker;
    announce({ id: message.id!, speaker: { token, actor }, use, user }, diceLanded(message.id!));
  });
  // A system's own hook fires only on the client that rolled, so it is passed on to the others.
  for (const [hook, read] of Object.entries(activeAdapter().hooks?.() ?? {})) {
    // The type package cannot know a system's hooks.
    Hooks.on(hook as "ready", (...args: unknown[]) => {
      const { actor, ...use } = (listens() && read(...args)) || {};
      if (!(actor instanceof Actor)) return;
      const roll = { id: foundry.utils.randomID(), speaker: { token: actor.token?.id, actor: actor.id }, use };
      broadcast("used", roll);
      announce({ ...roll, user: game.user });
    });
  }
  onBroadcast("used", ({ id, speaker, use }, user) => {
    if (listens()) announce({ id: String(id).slice(0, 40), speaker: Object(speaker), use: Object(use), user });
  });
}
