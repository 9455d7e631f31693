import { findIn } from "../../util/index.ts";
import type { Command } from "../commands.ts";
import type { Fight } from "../fight.ts";
import { refuse } from "../refusal.ts";
import { sightOf } from "./sight.ts";
import { isAwaited } from "./states.ts";
import type { Viewer } from "./types.ts";
import { viewOf } from "./view.ts";

/** Refuses what this viewer may not ask. A player is judged by their own view, so that no refusal tells them anything. */
export function permit(fight: Fight, viewer: Viewer, command: Command): void {
  if (viewer.gm) return;
  const view = viewOf(fight, viewer);
  const sight = sightOf(fight, viewer);
  const eventOf = (id: string): (typeof view.now)[number] => {
    const event = findIn(view.page.events, id);
    return event?.mine ? event : refuse("notYours");
  };
  const checkPresent = (id: string): void => {
    const event = eventOf(id);
    if (event.moment !== view.now[0]?.moment || !isAwaited(event)) refuse("notYourBlow");
  };

  switch (command.type) {
    case "declare":
      for (const [id, { target }] of Object.entries(command.declare)) {
        if (!sight.knows(id)) refuse("notYours");
        if (target !== undefined && !sight.sees(target)) refuse("nobody", { value: target });
      }
      if (command.sincePlayed) refuse("gmOnly");
      if (!view.declaresNow && !command.nextRound) refuse("diceRolled");
      return;
    case "next":
      if (command.through || command.dice || command.hit !== undefined || command.note) refuse("gmOnly");
      if (!command.events?.length) refuse("notYourBlow");
      return command.events.forEach(checkPresent);
    case "hold":
      return checkPresent(command.event);
    case "act":
      if (eventOf(command.event).state !== "held") refuse("gmOnly");
      return;
    case "dice":
      for (const key of Object.keys(command.dice)) {
        if (!view.wantsDice.includes(key)) refuse(sight.knows(key) ? "alreadyRolled" : "notYours");
      }
      return;
    default:
      refuse("gmOnly");
  }
}
