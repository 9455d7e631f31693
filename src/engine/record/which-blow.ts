// Which blow a roll belongs to.
import { defined, findIn } from "../../util/index.ts";
import {
  canHit,
  isLive,
  isOfCondition,
  isPast,
  isRoll,
  isWound,
  markerOf,
  observationsIn,
  playedOf,
  presentMoment,
  recentObservations,
  recentRounds,
  roundWith,
  sameMoment,
  type Conclusion,
  type Fight,
  type FightEvent,
  type Observation,
  type Roll,
  type Round,
} from "../model/index.ts";
import { victimsOf } from "./outcomes.ts";
import { eventOfRoll, eventsAhead, fits, partFor, rollsAt, rollsByEvent, unrolledParts, type Part } from "./parts.ts";

/** What an `assign` command is given. */
export type Assignment = Conclusion & { observation: string };

/** The blows and landings of the moment in which the last was played. That may be in the round before. */
export function justEnded(fight: Fight): { round: Round; events: FightEvent[] } {
  for (const round of recentRounds(fight).reverse()) {
    const played = playedOf(round).filter(canHit);
    if (played.length) return { round, events: played.filter((event) => sameMoment(event, played.at(-1))) };
  }
  return { round: fight.round, events: [] };
}

export function joining(roll: Observation<Roll>, { event, part }: Part): Assignment {
  const aimed = roll.target || roll.kind === "use" ? undefined : (event.target ?? roll.targeted);
  return defined({ observation: roll.id, event: event.id, part: part || undefined, aimed });
}

const takingBack = ({ id }: Observation): Assignment => ({ observation: id, takenBack: true });

/** One sheet may stand for several creatures. The roll is the present one's, or it is nobody's. */
function rollerOf({ round }: Fight, { who, others }: Observation<Roll>): string | undefined {
  if (!others) return who;
  const isAmong = (event: FightEvent | undefined): boolean => [who, ...others].includes(event?.who ?? "");
  const present = new Set((isAmong(markerOf(round)) ? [markerOf(round)!] : presentMoment(round)).filter(isAmong));
  return present.size === 1 ? [...present][0]!.who! : undefined;
}

/** The roll takes over from the creature's last, and if it too hits, takes its wounds. */
function rolledAgain(fight: Fight, roll: Observation<Roll>, last: Observation<Roll>): Assignment[] {
  const wounds = recentObservations(fight).filter((each) => isWound(each) && each.to?.roll === last.id);
  const passedOn = wounds.map(({ id }) => ({ observation: id, ...(roll.hit !== false && { roll: roll.id }) }));
  return [{ observation: roll.id, ...last.to }, ...passedOn, takingBack(last)];
}

/** At the present stop, early rolls count from now on. If they left nothing to roll, this roll starts the blow afresh. */
function atPresent({ round }: Fight, roll: Observation<Roll>, who: string): Assignment[] | undefined {
  const present = presentMoment(round).filter((event) => event.who === who && fits(roll, event));
  const earlyAt = (event: FightEvent): ReturnType<typeof rollsAt> =>
    rollsAt(round, event).filter(({ early, kind }) => early && kind === roll.kind);
  const open = partFor(roll, [...present, ...eventsAhead(round, who, round.playedCount)], rollsByEvent(round));
  if (open && present.includes(open.event)) {
    const early = earlyAt(open.event).map((each) => joining(each, { event: open.event, part: each.part }));
    return [...early, joining(roll, open)];
  }
  const event = present.find(
    (each) => earlyAt(each).length > 0 && !unrolledParts(each, rollsAt(round, each), roll.kind)[0],
  );
  const others = event && new Map([[event.id, rollsAt(round, event).filter(({ early }) => !early)]]);
  const afresh = others && partFor(roll, [event], others);
  return afresh && [...earlyAt(event).map(takingBack), joining(roll, afresh)];
}

/** Its creature's part that was passed without a roll. A spell is also used just after its casting has begun. */
function passedPart(round: Round, events: FightEvent[], roll: Roll, who: string): Part | undefined {
  const theirs = events.filter((event) => event.who === who).reverse();
  return partFor(roll, theirs, rollsByEvent(round));
}

/** Nothing, for a roll that no blow of its creature's is left to take. */
export function whichBlow(fight: Fight, roll: Observation<Roll>): Assignment[] {
  const { round } = fight;
  const who = rollerOf(fight, roll);
  if (who === undefined) return [];
  const earlier = recentObservations(fight)
    .filter(isRoll)
    .filter(
      ({ id, kind, to, ...each }) => each.who === roll.who && kind === roll.kind && id !== roll.id && !to?.takenBack,
    );
  const last = earlier.at(-1);
  const sameTarget = earlier.findLast(({ card, target }) => card === last!.card && target === roll.target);
  if (roll.again && last) return rolledAgain(fight, roll, (last.card && sameTarget) || last);
  const present = atPresent(fight, roll, who);
  if (present) return present;
  // One attack at several targets is seen once for each.
  if (last?.to?.event && roll.card && last.card === roll.card && last.target !== roll.target)
    return [{ observation: roll.id, ...last.to }];

  const ended = justEnded(fight);
  const begun = playedOf(round).filter(({ kind, id }) => kind === "begin" && !hasLanded(round, id));
  const hasBlowAhead = !!partFor(roll, eventsAhead(round, who, round.playedCount), rollsByEvent(round));
  // A blow that the GM has ruled on waits for no roll, if its creature has another.
  const open = ended.events.filter(({ hit }) => hit === undefined || !hasBlowAhead);
  const late = passedPart(ended.round, open, roll, who) ?? passedPart(round, begun, roll, who);
  if (late) return [joining(roll, late)];
  if (hasBlowAhead || fight.phase !== "play") return [{ observation: roll.id, waits: round.playedCount }];
  const unruled = playedOf(round).filter((event) => canHit(event) && event.hit === undefined);
  const later = passedPart(round, unruled, roll, who);
  return later ? [joining(roll, later)] : [];
}

const hasLanded = (round: Round, begin: string): boolean =>
  round.events.some((event) => event.begin === begin && (event.lost || isPast(round, event.id)));

/** The first conclusion that is owed now that the marker has moved: what was waiting for an event has had its time. */
export function overdue(fight: Fight): Assignment | undefined {
  for (const round of recentRounds(fight)) {
    for (const seen of observationsIn(round).filter(({ to }) => to?.waits !== undefined)) {
      const kept = isRoll(seen) ? round : roundWith(fight, seen.to!.event);
      const event = isRoll(seen) ? eventOfRoll(round, seen.id) : findIn(kept?.events ?? [], seen.to!.event);
      if (!kept || !event) continue;
      const hasCome = isPast(kept, event.id) || (!isRoll(seen) && presentMoment(fight.round).includes(event));
      if (isLive(event) && hasCome) {
        const part = rollsAt(kept, event).find(({ id }) => id === seen.id)?.part ?? 0;
        return isRoll(seen) ? joining(seen, { event, part }) : { observation: seen.id, event: event.id };
      }
      // Its event has been carried into the next round.
      if (round !== fight.round && findIn(fight.round.events, event.id))
        return { ...seen.to, observation: seen.id, waits: 0 };
    }
  }
  return undefined;
}

/** Whether the table is done with an event: a blow has been rolled or ruled on, and a spell has been used. */
export function isDealtWith(fight: Fight, event: FightEvent): boolean {
  const { round } = fight;
  if (isOfCondition(event)) return false;
  if (!canHit(event) || event.hit !== undefined) return true;
  const rolls = rollsAt(round, event);
  if (event.kind === "blow") {
    if (event.finished || rolls.some(({ kind }) => kind === "use")) return true;
    return unrolledParts(event, rolls, "attack").length === 0;
  }
  const begin = findIn(roundWith(fight, event.begin)?.events ?? [], event.begin);
  return !!event.made || !!begin?.made || rolls.length > 0 || victimsOf(round, event).length > 0;
}
