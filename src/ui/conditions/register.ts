// The button on a token's HUD, and the question about a status that a player has changed.
import { guarded, playerChangedStatus, say, timelineOf, words, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { creaturesOf, hudButton, offer } from "../shared/index.ts";
import { openConditions } from "./condition-menu.ts";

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
  playerChangedStatus.listen((combat, command, player) => {
    const { type, label, who: [id] = [] } = command;
    const has = ({ view }: Timeline): boolean =>
      view.conditions.some((each) => each.who === id && each.label === label);
    offer(combat, `status ${id} ${label}`, (timeline) => {
      const who = findIn(timeline.view.creatures, id)?.name;
      if (!who || has(timeline) !== (type === "end")) return undefined;
      const text = say(`BLOW.condition.byPlayer.${type}.text`, {
        player: player.name,
        who,
        what: words.condition(command),
      });
      return { text, choices: [{ label: say(`BLOW.condition.byPlayer.${type}.yes`), commands: [command] }] };
    });
  });
}
