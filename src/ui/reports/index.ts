// Listens for rolls, targeting and wounds. The code that makes commands of them is loaded when the first one comes.
import { activeAdapter, broadcast, guarded, onBroadcast, setting, timelineOf } from "../../foundry/index.ts";
import type { Use } from "../../systems/index.ts";
import { isDeclaring } from "../declare/index.ts";
import type { Speaker } from "./rolls.ts";

const load = (): Promise<typeof import("./lazy.ts")> => import("./lazy.ts");
const hasFight = (): boolean => game.combats.some((combat) => !!timelineOf(combat));

function report(speaker: Speaker, use: Use | undefined, user: User.Implementation | undefined): void {
  if (use && user && game.user.isGM)
    void guarded("a roll was not recorded", async () => (await load()).reportUse(speaker, use, user));
}

function watchRolls(): void {
  const listens = (): boolean => setting("followRolls") && hasFight();
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const use = game.user.isGM && listens() ? activeAdapter().used?.(message) : undefined;
    // The timeline would show everybody the result of a private roll.
    const shown = use && message.whisper.length > 0 ? { ...use, hit: undefined } : use;
    report(message.speaker, shown, game.users.get(userId));
  });
  // A system's own hook fires only on the client that rolled, so it is passed on to the GMs.
  for (const [hook, read] of Object.entries(activeAdapter().hooks?.() ?? {})) {
    // The type package cannot know a system's hooks.
    Hooks.on(hook as "ready", (...args: unknown[]) => {
      const { actor, ...use } = (listens() && read(...args)) || {};
      if (!(actor instanceof Actor)) return;
      const speaker = { token: actor.token?.id, actor: actor.id };
      broadcast("used", { speaker, use });
      report(speaker, use, game.user);
    });
  }
  onBroadcast("used", ({ speaker, use }, sender) => listens() && report(Object(speaker), Object(use), sender));
}

function watchTargets(): void {
  let loading = false;
  Hooks.on("targetToken", (user, _token, targeted) => {
    if (loading || !targeted || !user.isSelf || !setting("followTargets") || !timelineOf(game.combat)) return;
    // An open panel takes the target itself.
    if (isDeclaring(game.combat!)) return;
    // One gesture fires for each of its tokens.
    loading = true;
    void guarded("a target was not taken", async () => {
      const { reportTarget } = await load().finally(() => (loading = false));
      await reportTarget();
    });
  });
}

/** Resolves to whether a blow accounts for the wound. */
export const reportWound = async (combatant: Combatant.Implementation, lost: number): Promise<boolean> =>
  setting("followWounds") && (await load()).reportWound(combatant, lost);

export function registerReports(): void {
  Hooks.once("ready", watchRolls);
  watchTargets();
}
