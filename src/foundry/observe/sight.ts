// Where the game system lists only what a player can see, so does the timeline. Only a player's own client knows
// what that is, and it tells the GMs, who judge that player's commands and write the chat cards.
import { broadcast, onBroadcast } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { timelineChanged, timelineOf } from "../common/timeline.ts";
import { unseenBy } from "../common/viewer.ts";

function outOfSight(): string[] {
  const matters = canvas?.ready && activeAdapter().listsBySight?.() && timelineOf(game.combat);
  const tokens = (matters && canvas?.tokens?.placeables) || [];
  return tokens.filter((token) => token.inCombat && !token.isVisible).map(({ id }) => id);
}

export function watchSight(refresh: () => void): void {
  function note(user: User.Implementation, ids: string[]): boolean {
    if ([...(unseenBy.get(user.id!) ?? [])].join() === ids.join()) return false;
    unseenBy.set(user.id!, new Set(ids));
    refresh();
    return true;
  }

  if (game.user.isGM) {
    onBroadcast("unseen", ({ ids }, sender) => Array.isArray(ids) && note(sender, ids.map(String)));
    Hooks.on("userConnected", (user, connected) => void (connected || note(user, [])));
    if (activeAdapter().listsBySight?.()) broadcast("askUnseen");
    return;
  }
  function look(asked = false): void {
    const ids = outOfSight();
    if (note(game.user, ids) || asked) broadcast("unseen", { ids });
  }
  // Many tokens are refreshed in one frame.
  let due = false;
  function lookSoon(): void {
    if (!due) queueMicrotask(() => ((due = false), look()));
    due = true;
  }
  for (const hook of ["sightRefresh", "canvasReady", "refreshToken"] as const) Hooks.on(hook, lookSoon);
  timelineChanged.listen(lookSoon);
  onBroadcast("askUnseen", () => look(true));
}
