// Asks the rules where creatures' events fall, and puts the answer in place of what they had coming.
import { defined, groupBy } from "../../util/index.ts";
import {
  approx,
  checkEventCount,
  comparePlaces,
  editionOf,
  exact,
  isIn,
  isLive,
  pastOf,
  restOf,
  saidTime,
  storedTime,
  traitsOf,
  withRest,
  withRound,
  type Creature,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import type { Fighter, Placement, RoundFacts } from "../rules/index.ts";
import { carriedPlace, idMaker, withAction } from "./events.ts";
import { dieOf, rulesetFor } from "./fighters.ts";
import { SCHEDULERS } from "./models/index.ts";
import { withLongSpellsTimed } from "./named-times.ts";
import { withPartingBlows } from "./parting.ts";
import {
  cutFor,
  firstFor,
  notesDropped,
  ownEventsOf,
  withRulingsPassedOn,
  type OwnEvents,
  type Replacing,
} from "./rescheduling.ts";

const AT_A_TIME = 20;

type Shared = <T>(value: T) => T;

/** Gives one copy for all equal values. Like creatures have like reasons and ranks, which are most of an event's memory. */
function sharing(): Shared {
  const known = new Map<string, unknown>();
  return <T>(value: T): T => {
    const key = JSON.stringify(value);
    if (!known.has(key)) known.set(key, value);
    return known.get(key) as T;
  };
}

function eventsFrom(
  fight: Fight,
  { fighter, past, retained, replaced }: OwnEvents,
  placements: Placement[],
  shared: Shared,
): FightEvent[] {
  const { round } = fight;
  const { rules, options, clock, scheduling } = rulesetFor(round);
  const nextId = idMaker(round, fighter.id, [...past, ...retained, ...replaced]);
  return placements.map((placement) => {
    const { kind, time, pass, rank, why, nth, of, strikes, feet, target, from, roundsLater } = placement;
    const offset = storedTime(clock, { time: exact(time), pass });
    const later = roundsLater ? round.number + roundsLater : (placement.round ?? 0);
    const place = later > round.number ? { round: later, time: offset } : carriedPlace(round, offset);
    const spot = (scheduling.spendsBlows && kind === "blow") || undefined;
    // The set answers for which of its fields go with which kind.
    const event = defined({
      id: nextId(),
      who: fighter.id,
      kind,
      ...place,
      rank: shared(rank ?? rules.rank(kind, fighter, approx(saidTime(clock, place.time).time), options)),
      origin: round.number,
      why: shared(why),
      nth,
      of,
      strikes,
      feet,
      from:
        from === undefined ? undefined : { round: round.number, time: storedTime(clock, { time: exact(from), pass }) },
      spot,
      provisional: (spot && place.round > round.number) || undefined,
      closing: roundsLater === undefined ? undefined : true,
    }) as FightEvent;
    return spot ? event : { ...withAction(fight, event, fighter, kind), ...(target && { target }) };
  });
}

/** A declared hold takes the first blow out of the order. */
function withHold(events: FightEvent[], chained: boolean): FightEvent[] {
  const first = events.find((event) => event.kind === "blow" && isLive(event));
  if (!first) return events;
  const held: FightEvent = defined({ ...first, held: true, provisional: undefined });
  return chained ? [held] : events.map((event) => (event === first ? held : event));
}

/** A spell that closes its round lands one count after the last blow. */
function withRoundEndSpells(events: FightEvent[], { round }: Fight): FightEvent[] {
  const closes = (event: FightEvent): boolean => !!event.closing && !event.was && event.round === round.number;
  if (!events.some(closes)) return events;
  const blows = [...pastOf(round), ...events].filter(
    (event) => event.round === round.number && event.nth && isLive(event),
  );
  const time = exact(blows.reduce((last, blow) => Math.max(last, approx(blow.time)), round.length) + 1);
  return events.map((event) => (closes(event) && event.time !== time ? { ...event, time } : event));
}

const isHolding = ({ past, retained }: OwnEvents): boolean =>
  [...past, ...retained].some((event) => event.held && !event.lost);

/** Where each blow follows from the last, a count can buy thousands. So a few creatures are placed at a time, and counted. */
function placementsFor(fight: Fight, fighters: Fighter[], facts: RoundFacts): Placement[] {
  const { rules, scheduling } = rulesetFor(fight.round);
  if (!scheduling.chained) return rules.place(fighters, facts);
  let placements: Placement[] = [];
  for (let i = 0; i < fighters.length; i += AT_A_TIME) {
    placements = placements.concat(rules.place(fighters.slice(i, i + AT_A_TIME), facts));
    checkEventCount(fight, placements.length);
  }
  return placements;
}

/** Places these creatures again, as far as they are in the fight and have their dice. */
export function place(fight: Fight, ids: Iterable<string>, how: Replacing = {}): Fight {
  const wanted = new Set(ids);
  if (fight.phase !== "play" || wanted.size === 0) return fight;
  const { round } = fight;
  const { rules, options, clock, scheduling } = rulesetFor(round);
  const { reschedule, resume } = SCHEDULERS[scheduling.name];
  const cut = cutFor(round, how);
  const past = groupBy(pastOf(round), (event) => event.who);
  const rest = groupBy(restOf(round), (event) => event.who);
  const eventsOf = (creature: Creature): OwnEvents => {
    const theirs = ownEventsOf(fight, creature, past.get(creature.id) ?? [], rest.get(creature.id) ?? [], how);
    return resume ? { ...theirs, fighter: { ...theirs.fighter, ...resume(round, theirs, how) } } : theirs;
  };

  const able = fight.roster.filter(
    (creature) => isIn(creature) && (!rules.dice || round.number === 0 || dieOf(round, creature) !== undefined),
  );
  const chosen = able.filter(({ id }) => wanted.has(id)).map(eventsOf);
  // Where each blow follows from the last, one who holds a blow has no later ones.
  const acting = scheduling.chained ? chosen.filter((theirs) => !isHolding(theirs)) : chosen;
  const placements = placementsFor(
    fight,
    acting.map((theirs) => theirs.fighter),
    {
      number: round.number,
      clock,
      options,
      dice: round.dice,
      units: round.units,
      now: cut && approx(saidTime(clock, cut.time).time),
      anew: how.anew,
      edition: editionOf(round),
      everyone: () => (chosen.length === able.length ? chosen : able.map(eventsOf)).map((theirs) => theirs.fighter),
    },
  );

  const byCreature = groupBy(placements, (placement) => placement.who);
  const shared = sharing();
  const declared = { ...round.declared };
  const strayNotes = [...(round.strayNotes ?? [])];
  for (const theirs of chosen) {
    const { id, declared: declaration } = theirs.fighter;
    const placed = eventsFrom(fight, theirs, byCreature.get(id) ?? [], shared);
    const since = how.returning && cut;
    const inTime = since ? placed.filter((event) => comparePlaces(event, since) >= 0) : placed;
    const events = reschedule(fight, theirs, inTime, since ? undefined : cut);
    const holds = traitsOf(declaration.action).holds && !declaration.spent;
    if (holds) declared[id] = { ...declaration, spent: true };
    const final = holds && !isHolding(theirs) ? withHold(events, scheduling.chained) : events;
    const ruled = withRulingsPassedOn(round, theirs, final, how);
    rest.set(id, ruled);
    for (const note of notesDropped(theirs, ruled))
      if (!strayNotes.some((each) => each.who === id && each.note === note))
        strayNotes.push({ who: id, note, played: round.playedCount });
  }
  const placed = withRest(
    withRound(fight, strayNotes.length > (round.strayNotes?.length ?? 0) ? { declared, strayNotes } : { declared }),
    withLongSpellsTimed(fight, withRoundEndSpells([...rest.values()].flat(), fight), cut),
    firstFor(round, how),
  );
  return withPartingBlows(placed);
}
