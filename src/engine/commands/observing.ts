// Storing what was seen, and what it belongs to.
import { defined, findIn, mapInPlace } from "../../util/index.ts";
import { choice, entriesOf, fields, id, ids, listOf, maybe, read, text, typed, whole, yesNo } from "../input/index.ts";
import {
  bySerial,
  canHit,
  eventIn,
  isLive,
  isRoll,
  LIMITS,
  observationOf,
  observationsIn,
  refuse,
  roundKeeping,
  roundWith,
  withChangedRound,
  type Conclusion,
  type Fight,
  type FightEvent,
  type Observation,
  type Round,
  type Sighting,
} from "../model/index.ts";
import {
  eventsShowing,
  felledBy,
  outcomesOf,
  rollsAt,
  unrolledParts,
  woundsOf,
  type Assignment,
  type EventOutcome,
} from "../record/index.ts";
import { withBeginning } from "../scheduling/index.ts";
import { eventId, handler } from "./handler.ts";
import { unspoil, withSpellsFollowing } from "./spoiling.ts";

function observe(fight: Fight, sighting: Sighting): Fight {
  if (observationOf(fight, sighting.id)) return fight;
  const { round, history } = fight;
  if (!findIn(fight.roster, sighting.who)) refuse("nobody", { value: sighting.who });
  if (observationsIn(round).length >= LIMITS.observations) refuse("tooManyObservations", { most: LIMITS.observations });
  const serial = [...history, round].reduce((count, each) => count + observationsIn(each).length, 0);
  const observation = { ...sighting, serial, round: round.number, played: round.playedCount };
  // An ongoing effect may have been the last event of its round.
  const home = ("amount" in sighting && roundWith(fight, sighting.ongoing?.event)) || round;
  return withChangedRound(withBeginning(fight), home, { observations: [...observationsIn(home), observation] });
}

/** The round that is to keep an observation: that of its roll or event, so that each round's page can be read by itself. */
function homeOf(fight: Fight, { id, round, to }: Observation): Round {
  if (to?.waits !== undefined) return fight.round;
  if (to?.roll) return roundKeeping(fight, to.roll) ?? refuse("noSuchObservation");
  if (to?.event) return roundWith(fight, to.event) ?? refuse("noSuchEvent");
  return [...fight.history, fight.round].find(({ number }) => number === round) ?? roundKeeping(fight, id)!;
}

function keep(before: Fight, observation: Observation): Fight {
  const old = roundKeeping(before, observation.id)!;
  const { number } = homeOf(before, observation);
  const fight = withChangedRound(before, old, {
    observations: observationsIn(old).filter(({ id }) => id !== observation.id),
  });
  const home = [...fight.history, fight.round].find((each) => each.number === number)!;
  const kept = withChangedRound(fight, home, { observations: [...observationsIn(home), observation].sort(bySerial) });
  return old.number === number ? kept : woundsOf(old, observation.id).reduce(keep, kept);
}

/** An event that something is joined to stays as it is when its owner is placed again, or falls. */
function withMadeFollowing(fight: Fight, id: string): Fight {
  const round = roundWith(fight, id);
  if (!round) return fight;
  const isJoined = observationsIn(round).some(({ to }) => to?.event === id && to.waits === undefined);
  const events = mapInPlace(round.events, (event): FightEvent => {
    const made = isJoined || (event.made && (event.reported || !!event.rolls)) || undefined;
    return event.id !== id || event.made === made ? event : defined({ ...event, made });
  });
  return events === round.events ? fight : withChangedRound(fight, round, { events });
}

/** A death that was filed with a wound's old event goes with it to the new one. */
function withDeathFollowing(before: Fight, fight: Fight, who: string): Fight {
  const [was, is] = [felledBy(before, who)?.id, felledBy(fight, who)?.id];
  if (was === is) return fight;
  const conditions = mapInPlace(fight.conditions, (each) =>
    each.who === who && each.out && !each.until && !each.ended && each.by === was ? defined({ ...each, by: is }) : each,
  );
  return { ...fight, conditions };
}

/** What the GM need not say when moving an outcome: a wound goes to the hit that awaits it, and a roll to the first unrolled part. */
function completed(fight: Fight, seen: Observation, to: Conclusion): Conclusion {
  if (to.roll && (isRoll(seen) || observationOf(fight, to.roll)?.kind !== "attack")) refuse("noSuchObservation");
  if (!to.event || to.waits !== undefined) return to;
  const [round, event] = [roundWith(fight, to.event) ?? refuse("noSuchEvent"), eventIn(fight, to.event)!];
  if (!isLive(event) || (seen.kind !== "use" && !canHit(event)) || seen.kind === "healing") refuse("notJoinable");
  if (!isRoll(seen)) {
    const isOpen = ({ roll, hit, target, wounds }: EventOutcome): boolean =>
      !!roll && hit !== false && target === seen.who && !wounds;
    const [open, second] = outcomesOf(round, event).filter(isOpen);
    return open && !second ? { roll: open.roll } : to;
  }
  if (to.part !== undefined) return to;
  const others = rollsAt(round, event).filter(({ id, early }) => id !== seen.id && !early);
  return defined({ ...to, part: (unrolledParts(event, others, seen.kind)[0]?.part ?? others.length) || undefined });
}

export function assign(before: Fight, { observation: id, ...given }: Assignment, spoils = true): Fight {
  const seen = observationOf(before, id) ?? refuse("noSuchObservation");
  if (given.target !== undefined && !findIn(before.roster, given.target)) refuse("nobody", { value: given.target });
  const to = completed(before, seen, given);
  let fight = keep(before, defined({ ...seen, to: Object.keys(to).length ? to : undefined }));
  const shownAt = (each: Fight): string | undefined => eventsShowing(roundKeeping(each, id)!).get(id)?.id;
  for (const event of new Set([seen.to?.event, shownAt(before), to.event, shownAt(fight)])) {
    if (event) fight = withSpellsFollowing(before, withMadeFollowing(fight, event), event, spoils);
  }
  return withDeathFollowing(before, to.takenBack ? unspoil(fight, id) : fight, seen.who);
}

export const MOST_DAMAGE = 1_000_000;

const rollShape = fields({
  id: eventId,
  kind: choice(["attack", "use"] as const),
  who: id,
  others: maybe(ids),
  hit: maybe(yesNo),
  target: maybe(id),
  targeted: maybe(id),
  weapon: maybe(text),
  item: maybe(text),
  card: maybe(eventId),
  again: maybe(yesNo),
  secret: maybe(yesNo),
  harmless: maybe(yesNo),
});

const points = whole(-MOST_DAMAGE, MOST_DAMAGE);

const woundShape = fields({
  id: eventId,
  kind: choice(["wound", "healing"] as const),
  who: id,
  amount: whole(0, MOST_DAMAGE),
  left: maybe(points),
  temporary: maybe(yesNo),
  source: maybe(fields({ roll: maybe(eventId), who: maybe(id), item: maybe(text) })),
  spoils: maybe(yesNo),
  ongoing: maybe(fields({ event: maybe(eventId), written: maybe(fields({ points, temporary: maybe(points) })) })),
});

const sightingShape = typed((input): Sighting =>
  entriesOf(input).some(([key]) => /^amount$/i.test(key)) ? read(woundShape, input) : read(rollShape, input),
);

export const OBSERVING_COMMANDS = {
  observe: handler({
    shape: fields({ saw: sightingShape }),
    run: (fight, { saw }) => observe(fight, saw),
    isRuling: () => true,
  }),
  assign: handler<Assignment & { spoils?: boolean }>({
    shape: fields({
      observation: eventId,
      event: maybe(eventId),
      part: maybe(whole(0, 1000)),
      roll: maybe(eventId),
      aimed: maybe(id),
      target: maybe(id),
      waits: maybe(whole(0, LIMITS.events)),
      among: maybe(listOf(eventId, LIMITS.events)),
      takenBack: maybe(yesNo),
      spoils: maybe(yesNo),
    }),
    run(fight, command) {
      const { type: _type, spoils, ...assignment } = { type: "", ...command };
      return assign(fight, defined(assignment), spoils);
    },
  }),
};
