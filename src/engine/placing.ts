// Asks the rules where creatures' events fall, and puts the answer in place of what they had coming.
import { defined, groupBy } from "../util/index.ts";
import { traitsOf } from "./actions.ts";
import { dieOf, rulesetFor } from "./actors.ts";
import { carried, idMaker, withDeed } from "./deeds.ts";
import { isIn, withRound, type Creature, type Fight, type FightEvent } from "./fight.ts";
import { fit } from "./fitting.ts";
import { cutOf, isLive, pastOf, restOf, withRest } from "./order.ts";
import { planFor, type Plan, type Replacing } from "./plans.ts";
import type { Placement } from "./rules/types.ts";
import { approx, exact } from "./time.ts";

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

/** A declared hold takes the first blow out of the order. */
function withHold(events: FightEvent[], running: boolean | undefined): FightEvent[] {
  const first = events.find((event) => event.kind === "blow" && isLive(event));
  if (!first) return events;
  const held: FightEvent = defined({ ...first, held: true, provisional: undefined });
  return running ? [held] : events.map((event) => (event === first ? held : event));
}

/** A spell that closes its round lands one count after the last blow. */
function withClosing(events: FightEvent[], { round }: Fight): FightEvent[] {
  const closes = (event: FightEvent): boolean => !!event.closing && !event.was && event.round === round.number;
  if (!events.some(closes)) return events;
  const blows = [...pastOf(round), ...events].filter(
    (event) => event.round === round.number && event.nth && isLive(event),
  );
  const time = exact(blows.reduce((last, blow) => Math.max(last, approx(blow.time)), round.length) + 1);
  return events.map((event) => (closes(event) && event.time !== time ? { ...event, time } : event));
}

const isHolding = ({ past, kept }: Plan): boolean => [...past, ...kept].some((event) => event.held && !event.lost);

/** Places these creatures again, as far as they are in the fight and have their dice. */
export function place(fight: Fight, ids: Iterable<string>, how: Replacing = {}): Fight {
  const wanted = new Set(ids);
  if (fight.phase !== "play" || wanted.size === 0) return fight;
  const { round } = fight;
  const { rules, options, clock } = rulesetFor(round);
  const cut = cutOf(round, how.sincePlayed || !!how.after);
  const past = groupBy(pastOf(round), (event) => event.who);
  const rest = groupBy(restOf(round), (event) => event.who);
  const planOf = (creature: Creature): Plan =>
    planFor(fight, creature, past.get(creature.id) ?? [], rest.get(creature.id) ?? [], how);

  const able = fight.roster.filter(
    (creature) => isIn(creature) && (!rules.dice || round.number === 0 || dieOf(round, creature) !== undefined),
  );
  const plans = able.filter(({ id }) => wanted.has(id)).map(planOf);
  // A running clock stands still for whoever holds a blow.
  const acting = clock.running ? plans.filter((plan) => !isHolding(plan)) : plans;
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
    const events = fit(fight, plan, placed, cut);
    const holds = traitsOf(declaration.action).holds && !declaration.spent;
    if (holds) declared[id] = { ...declaration, spent: true };
    rest.set(id, [...plan.kept, ...(holds && !isHolding(plan) ? withHold(events, clock.running) : events)]);
  }
  return withRest(withRound(fight, { declared }), withClosing([...rest.values()].flat(), fight));
}
