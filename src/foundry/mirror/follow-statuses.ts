// What it means to a fight when somebody puts a status on in Foundry, or takes one off. A GM's change is a ruling.
// A player's is only put to the GM.
import { fold, holdingOn, type Command } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { send } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { endOfEffect } from "../common/generation.ts";
import { inPlay } from "../common/in-play.ts";
import { isRunning, storedRunning } from "../common/running.ts";
import { setting } from "../common/settings.ts";
import { Signal } from "../common/signal.ts";
import {
  actorOf,
  hasOtherSource,
  markOf,
  ownEffects,
  statusesIn,
  statusesThatPutOut,
  statusOf,
  type Effect,
} from "../common/statuses.ts";
import { fightOf } from "../common/stored.ts";
import { isWriter } from "./running-list.ts";
import { settleRunning } from "./settling.ts";
import { takenOff } from "./statuses.ts";
import { requestEffects } from "./watch-statuses.ts";

export type StatusCommand = Extract<Command, { type: "condition" | "end" }>;

/** Emitted on each GM's client with the command that a player's change would have been, had a GM made it. */
export const playerChangedStatus = new Signal<
  [combat: Combat.Implementation, command: StatusCommand, player: User.Implementation]
>();

function commandsFor(combatant: Combatant.Implementation, effect: Effect, gained: boolean): StatusCommand[] {
  const [actor, fight, who] = [actorOf(combatant)!, fightOf(combatant.parent)!, [combatant.id!]];
  const creature = findIn(fight.roster, combatant.id);
  if (!creature || creature.left || creature.defeated) return [];
  const conditions = holdingOn(fight.conditions, creature.id).filter(({ secret }) => !secret);
  const [mark, statuses] = [markOf(effect), statusesIn(effect)];
  if (gained)
    return statusesThatPutOut(actor)
      .filter(({ status }) => statuses.includes(status) && !conditions.some((each) => statusOf(each) === status))
      .map(({ label }) => ({ type: "condition", who, label, out: true }));
  const marked = ownEffects(actor).map((each) => markOf(each)!.condition);
  const isLost = ({ label = "" }): boolean => {
    const status = statusOf({ label });
    if (mark) return fold(label) === mark.condition;
    return !!status && statuses.includes(status) && !marked.includes(fold(label)) && !hasOtherSource(actor, status);
  };
  return conditions.filter(isLost).map(({ label }) => ({ type: "end", who, label }));
}

async function follow(effect: Effect, userId: string, gained: boolean): Promise<void> {
  const [user, mark] = [game.users.get(userId), markOf(effect)];
  const actor = effect.parent instanceof Item ? effect.parent.parent : effect.parent;
  if (!game.user.isGM || !user || !(actor instanceof Actor) || !setting("statuses") || takenOff.has(effect)) return;
  if (mark ? gained : statusesIn(effect).length === 0) return;
  // Other modules delete an effect whose time is up, which may be a little before its end is played.
  if (mark && effect instanceof ActiveEffect && (endOfEffect(effect) ?? Infinity) <= game.time.worldTime) return;

  const playing = inPlay((each) => actorOf(each) === actor);
  const combat = playing[0]?.parent;
  const commands = playing.flatMap((each) => commandsFor(each, effect, gained));
  if (!user.isGM && combat) for (const command of commands) playerChangedStatus.emit(combat, command, user);
  if (!isWriter()) return;
  if (!user.isGM) return gained ? undefined : requestEffects(() => [actor]);
  for (const each of storedRunning())
    if (each.actor === actor.uuid && isRunning(each) && fold(each.terms.label ?? "") === mark?.condition)
      settleRunning([each], "end");
  if (combat && commands.length > 0) await send(combat, commands, { quiet: true });
}

export function followStatuses(): void {
  const heard = (effect: Effect, userId: string, gained: boolean): void =>
    void guarded("a status was not followed", () => follow(effect, userId, gained));
  for (const type of ["ActiveEffect", "Item"] as const) {
    Hooks.on(`create${type}`, (effect: Effect, _options: unknown, userId: string) => heard(effect, userId, true));
    Hooks.on(`delete${type}`, (effect: Effect, _options: unknown, userId: string) => heard(effect, userId, false));
  }
  Hooks.on("updateActiveEffect", (effect, changed, _options, userId) => {
    if ("disabled" in changed || "statuses" in changed || (!effect.active && !markOf(effect)))
      heard(effect, userId, effect.active);
  });
}
