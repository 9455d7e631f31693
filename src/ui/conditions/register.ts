// The button on a token's HUD, and the question at an encounter's end.
import { guarded, isSample, say, timelineOf } from "../../foundry/index.ts";
import { creaturesOf, hudButton } from "../shared/index.ts";
import { openConditions } from "./condition-menu.ts";
import { askWhatStays } from "./still-running.ts";

function addHudButton(token: TokenDocument.Implementation | undefined, hud: HTMLElement): void {
  hud.querySelector(".blow-hud-conditions")?.remove();
  const combat = [game.combat, ...game.combats].find(
    (each) => timelineOf(each)?.view.gm && each!.combatants.some((combatant) => combatant.token === token),
  );
  if (!combat || !token) return;
  const button = hudButton(hud, "blow-hud-conditions", "fa-hourglass-half", say("BLOW.condition.title"));
  button.addEventListener("click", () => {
    const who = creaturesOf(combat, [token.object ?? [], canvas?.tokens?.controlled ?? []].flat());
    const timeline = timelineOf(combat);
    if (timeline) void guarded("a ruling failed", () => openConditions(timeline, button, { who }));
  });
}

export function registerConditions(): void {
  Hooks.on("renderTokenHUD", (hud, element) => addHudButton(hud.document, element));
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    const timeline = userId === game.user.id && !isSample(combat) ? timelineOf(combat) : undefined;
    if (!timeline?.view.gm || timeline.view.conditions.length === 0) return;
    void guarded("the conditions still running were not shown", () => askWhatStays(timeline));
  });
}
