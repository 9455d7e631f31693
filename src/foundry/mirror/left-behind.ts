// What goes on running when an encounter ends, or a creature leaves one.
import {
  appliedAt,
  eventsDue,
  presentMoment,
  foreseesEnd,
  holding,
  holdingOn,
  isFallen,
  secondsIn,
  secondsUntil,
  sightOf,
  type Condition,
  type Fight,
} from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { inPlay } from "../common/in-play.ts";
import { goesWithCreature, timedOf, type Running } from "../common/running.ts";
import { actorOf } from "../common/statuses.ts";
import { journalOf } from "../common/stored.ts";
import { onlookerOf } from "../common/viewer.ts";
import { worldTimeAt, worldTimeOfEnd } from "../common/world-clock.ts";

const fresh = (): Pick<Running, "id" | "told"> => ({ id: foundry.utils.randomID(8), told: game.time.worldTime - 1 });

function runningOf(combat: Combat.Implementation, fight: Fight, condition: Condition): Running {
  const { who, until, next, caster } = condition;
  // Its stop has come, and the hit points have not been changed.
  const isWaiting = presentMoment(fight.round).some(
    ({ id, kind, source }) => kind === "ongoing" && source === condition.id && appliedAt(fight.round, id) === undefined,
  );
  const sustainer = combat.combatants.get(caster ?? "");
  return defined({
    ...fresh(),
    kind: "condition",
    name: findIn(fight.roster, who)?.name,
    ...timedOf(fight, condition),
    caster: sustainer && actorOf(sustainer)?.uuid,
    next: isWaiting ? game.time.worldTime : next && worldTimeOfEnd(combat, fight, next),
    until: until && worldTimeOfEnd(combat, fight, until),
    endHidden: (until && !foreseesEnd(sightOf(fight, onlookerOf(combat)), condition)) || undefined,
  });
}

/** Whether `other` was played more lately than `combat`. */
function isAhead(other: Combat.Implementation, combat: Combat.Implementation): boolean {
  const [its, ours] = [journalOf(other)?.head, journalOf(combat)!.head];
  if (!its || other === combat) return false;
  const lead = (its.value.lastMoved ?? 0) - (ours.value.lastMoved ?? 0);
  return lead > 0 || (lead === 0 && its.value.origin === ours.value.origin && its.revision >= ours.revision);
}

/** Nothing comes from a paused fight or a copy, for a creature that has gone on to play in another. */
export function leftOn(combatant: Combatant.Implementation): Running[] {
  const [combat, actor] = [combatant.parent!, actorOf(combatant)];
  const { fight } = journalOf(combat)!.head.value;
  const conditions = holdingOn(fight.conditions, combatant.id).filter(goesWithCreature);
  if (conditions.length === 0 || isFallen(findIn(fight.roster, combatant.id)?.out)) return [];
  if (
    actor ? inPlay((each) => actorOf(each) === actor).some(({ parent }) => isAhead(parent!, combat)) : combatant.actorId
  )
    return [];
  return conditions
    .filter(({ until }) => actor || until)
    .map((condition) => defined({ ...runningOf(combat, fight, condition), actor: actor?.uuid }));
}

export function leftBy(combat: Combat.Implementation): Running[] {
  const { fight, origin } = journalOf(combat)!.head.value;
  const isCopy = game.combats.some((each) => journalOf(each)?.head.value.origin === origin && isAhead(each, combat));
  if (isCopy) return [];
  return [
    ...combat.combatants.contents.flatMap(leftOn),
    ...holdingOn(fight.conditions, null).map((condition) => runningOf(combat, fight, condition)),
    ...eventsDue(fight.round).map((event): Running =>
      defined({
        ...fresh(),
        kind: "event",
        terms: defined({ label: event.label, secret: event.secret }),
        until: worldTimeAt(combat, fight, event),
        every: event.every === undefined ? undefined : secondsIn(fight.round, event.every),
      }),
    ),
  ];
}

/** The times of ongoing effects that a fight missed, because the world's clock was moved on by `seconds` in the middle of it. */
export function missedBy(combat: Combat.Implementation, fight: Fight, seconds: number): Running[] {
  const start = game.time.worldTime - seconds;
  return holding(fight.conditions).flatMap((condition): Running | [] => {
    const { id, who, next, until } = condition;
    const combatant = combat.combatants.get(who ?? "");
    if (!next || secondsUntil(fight, next) > seconds) return [];
    return defined({
      ...runningOf(combat, fight, condition),
      // Redo comes here again.
      id: `${combat.id}.${id}.${next.round}.${next.time}`,
      actor: combatant && actorOf(combatant)?.uuid,
      next: start + secondsUntil(fight, next),
      until: start + Math.min(seconds, until ? secondsUntil(fight, until) : seconds),
      told: start - 1,
      over: true,
    });
  });
}
