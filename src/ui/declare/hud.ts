// The Declare button on a token's HUD.
import { findIn } from "../../util/index.ts";
import { say, timelineOf } from "../../foundry/index.ts";
import { hudButton } from "../shared/index.ts";
import { openDeclare } from "./declare-window.ts";

/** The creature that a token is in a timeline fight, if this user may declare for it. The encounter in view comes first. */
function declarerOf(token: TokenDocument.Implementation): { combat: Combat.Implementation; who: string } | undefined {
  for (const combat of [game.combat, ...game.combats]) {
    const view = timelineOf(combat)?.view;
    const creature = view && findIn(view.creatures, combat!.combatants.find((each) => each.token === token)?.id);
    if (creature && (view.gm || creature.mine)) return { combat: combat!, who: creature.id };
  }
  return undefined;
}

function addHudButton(token: TokenDocument.Implementation | undefined, hud: HTMLElement): void {
  hud.querySelector(".blow-hud")?.remove();
  const declarer = token && declarerOf(token);
  if (!declarer) return;
  const button = hudButton(hud, "blow-hud", "fa-bullhorn", say("BLOW.keys.hud"));
  button.addEventListener("click", () => void openDeclare(declarer.combat, [declarer.who]));
}

export function registerHud(): void {
  Hooks.on("renderTokenHUD", (hud, element) => addHudButton(hud.document, element));
}
