// The button on a token's HUD, and the question about a status that a player has changed.
import { playerChangedStatus, say, words, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { creaturesOf, offer, registerHudButton } from "../shared/index.ts";
import { openConditions } from "./condition-menu.ts";

export function registerConditions(): void {
  registerHudButton({
    className: "blow-hud-conditions",
    icon: "fa-hourglass-half",
    label: "BLOW.condition.title",
    click(timeline, who, button) {
      const selected = creaturesOf(timeline.combat, canvas?.tokens?.controlled ?? []);
      openConditions(timeline, button, { who: [who, ...selected] });
    },
  });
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
