// Asks the rules where creatures' events fall, and puts the answer in place of what they had coming.
import { actorOf, dieOf, rulesetFor, type Fighter } from "./actors.ts";
import { offsetOf } from "./calendar.ts";
import { carried, effectOf, idMaker, withDeed } from "./deeds.ts";
import { isIn, withRound, type Creature, type Fight, type FightEvent, type Place } from "./fight.ts";
import { comparePlaces, cutOf, isLate, isLive, justAfter, pastOf, restOf, withRest, type Cut } from "./order.ts";
import { defined, groupBy } from "./records.ts";
import type { Placement } from "./rules/types.ts";
import { isOpenSpot, spend } from "./spots.ts";
import { approx, exact } from "./time.ts";

export interface Replacing {
  /** Take effect from the last event played, not from the marker. */
  sincePlayed?: boolean;
  /** Forget where a running clock had put them. */
  rerolled?: boolean;
  /** On a running clock: only what follows this blow is placed again. `since` is where it stood. */
  after?: { event: FightEvent; since: Place; cost?: number };
}

interface Plan {
  fighter: Fighter;
  past: FightEvent[];
  kept: FightEvent[];
  replaced: FightEvent[];
}

function planFor(fight: Fight, creature: Creature, past: FightEvent[], rest: FightEvent[], how: Replacing): Plan {
  const { round } = fight;
  const { running } = rulesetFor(round).clock;
  const free = (event: FightEvent): boolean =>
    (event.origin === round.number || !!event.provisional) &&
    !(event.extra || event.held || event.finished || (event.lost && event.lost.cause !== "idle")) &&
    (!how.after || (event.id !== how.after.event.id && comparePlaces(event, how.after.since) > 0));
  const openers = new Set(rest.filter((event) => !event.begin && free(event)).map((event) => event.id));
  const replaced = rest.filter((event) => openers.has(event.begin ?? event.id));
  const kept = rest.filter((event) => !openers.has(event.begin ?? event.id));
  const fighter = actorOf(fight, creature, kept);
  if (!running) return { fighter, past, kept, replaced };

  const offset = (place: Place): number => approx(offsetOf(round, place));
  if (how.after) {
    const { event, cost } = how.after;
    const landing = event.action === "cast" ? kept.find((each) => each.begin === event.id) : undefined;
    fighter.last = { time: offset(landing ?? event), cost };
    if (kept.some((each) => each.kind === "begin" && isLive(each))) fighter.action = "attack";
  } else if (!how.rerolled) {
    const next = replaced.find((event) => event.spot);
    fighter.next = next && offset(next);
  }
  return { fighter, past, kept, replaced };
}

function eventsFrom(fight: Fight, { fighter, past, kept, replaced }: Plan, placements: Placement[]): FightEvent[] {
  const { round } = fight;
  const { rules, options } = rulesetFor(round);
  const nextId = idMaker(round, fighter.id, [...past, ...kept, ...replaced]);
  return placements.map(({ kind, time, rank, why, nth, of, feet, from, roundsLater }) => {
    const offset = exact(time);
    const place = roundsLater ? { round: round.number + roundsLater, time: offset } : carried(round, offset);
    const spot = (rules.spendsBlows && kind === "blow") || undefined;
    const event: FightEvent = defined({
      id: nextId(),
      who: fighter.id,
      kind,
      ...place,
      rank: rank ?? rules.rank(kind, fighter, approx(place.time), options),
      origin: round.number,
      why,
      nth,
      of,
      feet,
      from: from === undefined ? undefined : { round: round.number, time: exact(from) },
      spot,
      provisional: (spot && place.round > round.number) || undefined,
      closing: roundsLater === undefined ? undefined : true,
    });
    return spot ? event : withDeed(fight, event, fighter, kind);
  });
}

/** Where blows are spent: the spots later than the cut, and any that it still has at this very time. */
function ontoSpots(fight: Fight, plan: Plan, placed: FightEvent[], cut: Cut | undefined): FightEvent[] {
  const { round } = fight;
  const { fighter, past, kept, replaced } = plan;
  const { running } = rulesetFor(round).clock;
  const isLater = (event: FightEvent): boolean => !cut || comparePlaces(event, cut) > 0;
  const isNow = (event: FightEvent): boolean => !!cut && comparePlaces(event, cut) === 0;
  const engaged = placed.some((event) => event.spot) || (fighter.action !== "move" && fighter.action !== "none");

  const old = replaced.filter(isOpenSpot);
  const anchor = fighter.next === undefined ? [] : old.slice(0, 1);
  const staying = (running ? anchor : old.filter((spot) => engaged && (spot.was || isNow(spot)))).map((spot) =>
    defined<FightEvent>({ ...spot, origin: round.number, provisional: spot.round > round.number || undefined }),
  );
  const used = running
    ? staying
    : [...past, ...kept, ...staying].filter((event) => event.spot && event.lost?.cause !== "out");
  const isUsed = (spot: FightEvent): boolean =>
    used.some((event) => comparePlaces(running ? event : (event.was ?? event), spot) === 0);
  const spots = placed.filter((event) => event.spot && isLater(event) && !isUsed(event));

  const others = placed.filter((event) => !event.spot);
  const stillNow = replaced.filter(
    (event) => !event.spot && isNow(event) && others.some((each) => each.kind === event.kind && isNow(each)),
  );
  return [...spend(fight, fighter, [...staying, ...spots], kept), ...stillNow, ...others.filter(isLater)];
}

/** Where dice place everything: blows already made count, and what would fall before the cut comes next. */
function fromDice(fight: Fight, plan: Plan, placed: FightEvent[], cut: Cut | undefined): FightEvent[] {
  const { round } = fight;
  const made = [...plan.past, ...plan.kept].filter(
    (event) => event.origin === round.number && event.nth && event.lost?.cause !== "out",
  );
  return placed
    .filter((event) => !made.some(({ nth, kind }) => nth === event.nth && kind === event.kind))
    .flatMap((event, i) => {
      const why = { ...event.why, notes: [...(event.why.notes ?? []), ["late"] as [string]] };
      const timely: FightEvent = cut && isLate(event, cut) ? { ...event, ...justAfter(cut, i), why } : event;
      return timely.kind === "begin" ? [timely, effectOf(round, timely, plan.fighter.lasts)] : [timely];
    });
}

/** A declared hold takes the first blow out of the order. */
function withHold(events: FightEvent[], running: boolean | undefined): FightEvent[] {
  const first = events.find((event) => event.kind === "blow" && isLive(event));
  if (!first) return events;
  const held: FightEvent = defined({ ...first, held: true, provisional: undefined });
  return running ? [held] : events.map((event) => (event === first ? held : event));
}

/** A spell that closes its round lands one count after the last blow. */
function closeRound(events: FightEvent[], { round }: Fight): FightEvent[] {
  const closes = (event: FightEvent): boolean => !!event.closing && !event.was && event.round === round.number;
  if (!events.some(closes)) return events;
  const blows = [...pastOf(round), ...events].filter(
    (event) => event.round === round.number && event.nth && isLive(event),
  );
  const time = exact(blows.reduce((last, blow) => Math.max(last, approx(blow.time)), round.length) + 1);
  return events.map((event) => (closes(event) && event.time !== time ? { ...event, time } : event));
}

export function place(fight: Fight, ids: Iterable<string>, how: Replacing = {}): Fight {
  if (fight.phase !== "play") return fight;
  const { round } = fight;
  const { rules, options, clock } = rulesetFor(round);
  const cut = cutOf(round, how.sincePlayed || !!how.after);
  const past = groupBy(pastOf(round), (event) => event.who);
  const rest = groupBy(restOf(round), (event) => event.who);
  const planOf = (creature: Creature): Plan =>
    planFor(fight, creature, past.get(creature.id) ?? [], rest.get(creature.id) ?? [], how);

  const wanted = new Set(ids);
  const able = fight.roster.filter(
    (creature) => isIn(creature) && (!rules.dice || round.number === 0 || dieOf(round, creature) !== undefined),
  );
  const plans = able.filter(({ id }) => wanted.has(id)).map(planOf);
  // A running clock stands still for whoever holds a blow.
  const acting = plans.filter(({ kept }) => !(clock.running && kept.some((event) => event.held && !event.lost)));
  const placements = rules.place(
    acting.map((plan) => plan.fighter),
    {
      number: round.number,
      clock,
      options,
      dice: round.dice,
      units: round.units,
      now: cut && approx(cut.time),
      everyone: () => (plans.length === able.length ? plans : able.map(planOf)).map((plan) => plan.fighter),
    },
  );

  const byCreature = groupBy(placements, (placement) => placement.who);
  const declared = { ...round.declared };
  for (const plan of plans) {
    const { id, declared: declaration } = plan.fighter;
    const placed = eventsFrom(fight, plan, byCreature.get(id) ?? []);
    const events = (rules.spendsBlows ? ontoSpots : fromDice)(fight, plan, placed, cut);
    const holding = plan.kept.some((event) => event.held && !event.lost);
    const holds = declaration.action === "hold" && !declaration.spent;
    if (holds) declared[id] = { ...declaration, spent: true };
    rest.set(id, [...plan.kept, ...(holds && !holding ? withHold(events, clock.running) : events)]);
  }
  return withRest(withRound(fight, { declared }), closeRound([...rest.values()].flat(), fight));
}
