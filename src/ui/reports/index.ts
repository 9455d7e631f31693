// Listens for rolls, targeting and wounds.
import { guarded, rollSeen, setting, timelineOf, type SeenRoll } from "../../foundry/index.ts";
import { isDeclaring } from "../declare/index.ts";
import { reportUse } from "./rolls.ts";
import { reportTarget } from "./targets.ts";

export { reportWound } from "./wounds.ts";

async function report({ speaker, use, user }: SeenRoll): Promise<void> {
  // The timeline would show everybody the result of a private roll.
  if (game.user.isGM) await reportUse(speaker, use.secret ? { ...use, hit: undefined } : use, user);
}

function watchTargets(): void {
  let asked = false;
  Hooks.on("targetToken", (user, _token, targeted) => {
    if (asked || !targeted || !user.isSelf || !setting("followTargets") || !timelineOf(game.combat)) return;
    // An open panel takes the target itself.
    if (isDeclaring(game.combat!)) return;
    // One gesture fires for each of its tokens.
    asked = true;
    queueMicrotask(() => {
      asked = false;
      void guarded("a target was not taken", reportTarget);
    });
  });
}

export function registerReports(): void {
  rollSeen.listen(report);
  watchTargets();
}
