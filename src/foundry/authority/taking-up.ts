// What a fight takes from the world with a command: all that is still running, the time that has passed, and the statuses
// that its creatures bring.
import {
  attempt,
  conditionsOn,
  eventsDue,
  holding,
  holdingOn,
  perform,
  readCommand,
  rulesetOf,
  sameLabel,
  secondsUntil,
  type Fight,
  type Place,
} from "../../engine/index.ts";
import type { Snapshot } from "../../history/index.ts";
import { defined, findIn, groupBy } from "../../util/index.ts";
import { isHealed, isRunning, storedRunning, timedOf, type Running, type Timed } from "../common/running.ts";
import { isSample } from "../common/sample.ts";
import { setting } from "../common/settings.ts";
import { actorOf, statusesNoted, statusesThatPutOut, statusOf } from "../common/statuses.ts";
import { secondsOwed } from "../common/world-clock.ts";

export type TakingUp = Pick<Snapshot, "fight" | "takenUp">;

const inSeconds = (seconds: number | undefined): string | undefined =>
  seconds === undefined ? undefined : `${Math.max(0, Math.round(seconds * 100) / 100)} s`;

const conditionFor = ({ terms, lasts, every, then }: Timed): object =>
  defined({ ...terms, lasts: inSeconds(lasts), every: inSeconds(every), then: then && conditionFor(then) });

/** From now to an ongoing effect's next time, where its first was or is `first` seconds from now. */
const untilNext = (first: number | undefined, every: number | undefined): string | undefined =>
  first === undefined || !every ? undefined : inSeconds(first > 0 ? first : every + (first % every));

/** Undefined if the fight refuses it. */
function tried(fight: Fight, command: object): Fight | undefined {
  const given = attempt(() => ({ fight: perform(fight, readCommand(defined(command))) }));
  return given.ok ? given.fight : undefined;
}

/** The fight with this in it, for the time that it has left. `idsOf` gives an actor's creatures. */
function withOne(fight: Fight, each: Running, idsOf: (actor?: string) => string[]): Fight | undefined {
  const { kind, name, actor, terms, every, until, next } = each;
  const fromNow = (time?: number): number | undefined => (time === undefined ? undefined : time - game.time.worldTime);
  if (kind === "event")
    return tried(fight, { type: "add", ...terms, every: inSeconds(every), after: inSeconds(fromNow(until)) });
  const bearers = name === undefined ? [null] : idsOf(actor);
  if (bearers.length === 0) return undefined;
  // One who is put back in the encounter has its conditions again already.
  const lacking = bearers.filter(
    (id) => !holdingOn(fight.conditions, id).some(({ label }) => sameLabel(label, terms.label)),
  );
  if (lacking.length === 0 || isHealed(each)) return fight;
  return tried(fight, {
    type: "condition",
    ...conditionFor({ ...each, lasts: fromNow(until) }),
    who: name === undefined ? undefined : lacking,
    caster: idsOf(each.caster)[0],
    first: untilNext(fromNow(next), every),
  });
}

function withRunning(combat: Combat.Implementation, state: TakingUp): TakingUp {
  const waiting = storedRunning().filter((each) => isRunning(each) && state.takenUp?.[each.id] === undefined);
  if (waiting.length === 0) return state;
  let { fight, takenUp } = state;
  const present = fight.roster.flatMap(({ id, left }) => (left ? [] : (combat.combatants.get(id) ?? [])));
  const byActor = groupBy(present, (each) => actorOf(each)?.uuid);
  const idsOf = (actor?: string): string[] => (actor && byActor.get(actor)?.map(({ id }) => id!)) || [];
  for (const each of waiting) {
    const given = withOne(fight, each, idsOf);
    if (given) [fight, takenUp] = [given, { ...takenUp, [each.id]: game.time.worldTime }];
  }
  return { fight, takenUp };
}

/** Takes the whole rounds that have passed outside fights, as by a calendar, off each condition and event in this one. */
export function withTimePassed(combat: Combat.Implementation, before: Fight): { fight: Fight; paid: number } {
  const { seconds } = rulesetOf(before.round.rules).clock;
  const paid = Math.floor(secondsOwed(combat) / seconds) * seconds;
  if (paid === 0) return { fight: before, paid };
  const left = (place?: Place): number | undefined => place && secondsUntil(before, place) - paid;
  const conditions = holding(before.conditions)
    .filter(({ label, until, next }) => label && (until ?? next))
    .map((condition) => {
      const { who, caster, until, next } = condition;
      const timed = { ...timedOf(before, condition), lasts: left(until) };
      const first = untilNext(left(next), timed.every);
      return { type: "condition", ...conditionFor(timed), who: who ? [who] : undefined, caster, first, byHand: true };
    });
  const events = eventsDue(before.round).map((each) => ({
    type: "move",
    event: each.id,
    after: inSeconds(left(each)),
  }));
  return { fight: [...conditions, ...events].reduce((fight, each) => tried(fight, each) ?? fight, before), paid };
}

/** A status that stands for a condition of this fight, even one that has ended, is no news. */
function withStatuses(before: Fight, combatants: Combatant.Implementation[]): Fight {
  let fight = before;
  for (const combatant of combatants) {
    const [actor, creature] = [actorOf(combatant), findIn(fight.roster, combatant.id)];
    if (!actor || !creature || creature.left || creature.defeated) continue;
    for (const { status, label } of statusesThatPutOut(actor)) {
      const noted = [...statusesNoted(combatant, "put"), ...statusesNoted(combatant, "found")];
      if ([...noted, ...conditionsOn(fight.conditions, creature.id).map(statusOf)].includes(status)) continue;
      fight = perform(fight, { type: "condition", who: [creature.id], label, out: true });
    }
  }
  return fight;
}

/** A fight looks at each creature's statuses once: with its first command, or as the creature joins what was `before`. */
export function takeUp(combat: Combat.Implementation, state: TakingUp, before: Fight): TakingUp {
  if (isSample(combat)) return state;
  const { fight, takenUp = {} } = withRunning(combat, state);
  if (!setting("statuses") || (state.takenUp && state.fight.roster === before.roster)) return { fight, takenUp };
  const newcomers = combat.combatants.filter(({ id }) => !state.takenUp || !findIn(before.roster, id));
  return { fight: withStatuses(fight, newcomers), takenUp };
}
