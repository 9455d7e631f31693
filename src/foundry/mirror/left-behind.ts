// What goes on running when an encounter ends, or a creature leaves one.
import {
  appliedAt,
  DYING,
  isAboutFall,
  landingsDue,
  LIMITS,
  openQuestions,
  reasonCode,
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
  type FightEvent,
  type GivenCondition,
  type Question,
} from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { lastTimeApplied, pointsCounted, withDurationsRolled } from "../authority/index.ts";
import { inPlay } from "../common/in-play.ts";
import { say, words } from "../common/module.ts";
import { dyingIn, fallOf, freshRunning, goesWithCreature, timedOf, type Running } from "../common/running.ts";
import { actorOf } from "../common/statuses.ts";
import { journalOf } from "../common/stored.ts";
import { onlookerOf, viewerOf } from "../common/viewer.ts";
import { worldTimeAt, worldTimeOfEnd } from "../common/world-clock.ts";

function runningOf(combat: Combat.Implementation, fight: Fight, condition: Condition): Running {
  const { who, until, next, caster, times = 0 } = condition;
  // Its stop has come, and the hit points have not been changed.
  const isWaiting = presentMoment(fight.round).some(
    ({ id, kind, source }) => kind === "ongoing" && source === condition.id && appliedAt(fight.round, id) === undefined,
  );
  const timed = timedOf(fight, condition);
  const due = isWaiting ? game.time.worldTime : next && worldTimeOfEnd(combat, fight, next);
  const ahead = lastTimeApplied(journalOf(combat)!.head.value, condition.id) - times + Number(isWaiting);
  const sustainer = combat.combatants.get(caster ?? "");
  return defined({
    ...freshRunning(),
    kind: "condition",
    name: findIn(fight.roster, who)?.name,
    ...timed,
    dying: dyingIn(combat, fight, who),
    left: Math.min(0, pointsCounted(fight, who)) || undefined,
    caster: sustainer && actorOf(sustainer)?.uuid,
    next: due === undefined ? undefined : due + Math.max(0, ahead) * timed.every!,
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

/** A spell or an item that is under way. One that would have landed within the round is due at once. */
function landingOf(combat: Combat.Implementation, fight: Fight, landing: FightEvent): Running {
  const { name, id } = findIn(fight.roster, landing.who)!;
  const isKnown = !landing.secret && viewerOf(combat).players?.has(id);
  const label = say("BLOW.condition.running.landing", { what: words.what(landing), who: name }).slice(0, LIMITS.text);
  return {
    ...freshRunning(),
    kind: "event",
    terms: defined({ label, secret: !isKnown || undefined }),
    until: landing.round > fight.round.number ? worldTimeAt(combat, fight, landing) : game.time.worldTime,
  };
}

/** A save that is still to be made, or a character's fall that the GM has not ruled on. */
async function unanswered(combat: Combat.Implementation, fight: Fight, question: Question): Promise<Running | []> {
  const { kind, who, figure, condition } = question;
  const [id, combatant] = [who[0]!, combat.combatants.get(who[0]!)];
  const actor = combatant && actorOf(combatant)?.uuid;
  const creature = { name: findIn(fight.roster, id)?.name, actor, dying: dyingIn(combat, fight, id) };
  if (!actor) return [];
  if (kind !== "save") {
    const isDying = holdingOn(fight.conditions, id).some(({ label }) => reasonCode(label) === DYING.label);
    return isAboutFall(question) && creature.dying && figure !== undefined && !isDying ? fallOf(creature, figure) : [];
  }
  const then = timedOf(fight, (await withDurationsRolled(condition)) as GivenCondition);
  const terms = defined({ label: condition!.label, secret: condition!.secret });
  return defined({
    ...freshRunning(),
    ...creature,
    kind: "condition",
    asks: kind,
    terms,
    then,
    until: game.time.worldTime,
  });
}

export async function leftBy(combat: Combat.Implementation): Promise<Running[]> {
  const { fight, origin } = journalOf(combat)!.head.value;
  const isCopy = game.combats.some((each) => journalOf(each)?.head.value.origin === origin && isAhead(each, combat));
  if (isCopy) return [];
  return [
    ...combat.combatants.contents.flatMap(leftOn),
    ...holdingOn(fight.conditions, null).map((condition) => runningOf(combat, fight, condition)),
    ...eventsDue(fight.round).map((event): Running =>
      defined({
        ...freshRunning(),
        kind: "event",
        terms: defined({ label: event.label, secret: event.secret }),
        until: worldTimeAt(combat, fight, event),
        every: event.every === undefined ? undefined : secondsIn(fight.round, event.every),
      }),
    ),
    ...landingsDue(fight.round).map((landing) => landingOf(combat, fight, landing)),
    ...(await Promise.all(openQuestions(fight).map((question) => unanswered(combat, fight, question)))).flat(),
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
