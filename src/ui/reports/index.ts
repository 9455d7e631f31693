// Listens for rolls, targeting and wounds. The code that makes commands of them is loaded when the first one comes.
import { guarded, rollSeen, setting, timelineOf, type SeenRoll } from "../../foundry/index.ts";
import { isDeclaring } from "../declare/index.ts";

const load = (): Promise<typeof import("./lazy.ts")> => import("./lazy.ts");

async function report({ speaker, use, user }: SeenRoll): Promise<void> {
  // The timeline would show everybody the result of a private roll.
  if (game.user.isGM) await (await load()).reportUse(speaker, use.secret ? { ...use, hit: undefined } : use, user);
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
  rollSeen.listen(report);
  watchTargets();
}
