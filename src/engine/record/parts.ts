// Which parts of a round's blows have been rolled, and where the rolls that came early are waiting.
import { groupBy, memoize, range } from "../../util/index.ts";
import {
  fold,
  isLive,
  isRoll,
  isTimed,
  observationsIn,
  partsOf,
  sameLabel,
  type FightEvent,
  type Observation,
  type Roll,
  type Round,
} from "../model/index.ts";

export interface Part {
  event: FightEvent;
  part: number;
}

export type JoinedRoll = Observation<Roll> & { part: number; early?: true };

const wordsOf = (name = ""): string => ` ${fold(name)} `.replace(/[^\p{L}\p{N}]+/gu, " ");

/** A roll for the spell that an event casts, or any attack for a blow. A spell is used once, and attacks as it lands. */
export function fits(roll: Roll, event: FightEvent): boolean {
  if (!isTimed(event.action)) return roll.kind === "attack" && event.kind === "blow";
  // A name that was typed may be part of the sheet's: "Sleep" for "MU1.11 Sleep".
  const isTyped = !event.item && !!roll.weapon && wordsOf(roll.weapon).includes(wordsOf(event.label));
  const isNamed =
    isTyped || (!!roll.item && event.item === roll.item) || (!!roll.weapon && sameLabel(event.label, roll.weapon));
  return isNamed && (roll.kind === "use" || event.kind !== "begin");
}

/** The parts that `rolls` and any `report` have left unrolled. A spell may take any number of attacks. */
export function unrolledParts(event: FightEvent, rolls: readonly JoinedRoll[], kind: Roll["kind"]): Part[] {
  const taken = rolls.filter((roll) => roll.kind === kind).map(({ part }) => part);
  if (kind === "use") return taken.length ? [] : [{ event, part: 0 }];
  if (event.kind === "effect") return [{ event, part: taken.length }];
  return range(partsOf(event).length)
    .filter((part) => part >= (event.rolls ?? 0) && !taken.includes(part))
    .map((part) => ({ event, part }));
}

export type RollsByEvent = ReadonlyMap<string | undefined, JoinedRoll[]>;

/** Of these events' unrolled parts, the first that is made with the roll's weapon, or else the first of all. */
export function partFor(roll: Roll, events: readonly FightEvent[], rolls: RollsByEvent): Part | undefined {
  const open = events
    .filter((event) => fits(roll, event))
    .flatMap((event) => unrolledParts(event, rolls.get(event.id) ?? [], roll.kind));
  return open.find(({ event, part }) => sameLabel(partsOf(event)[part], roll.weapon)) ?? open[0];
}

/** A creature's held blow, and then its events that were still to come when `played` had been played. */
export function eventsAhead({ events }: Round, who: string, played: number): FightEvent[] {
  const ahead = [...events.filter(({ held, lost }) => held && !lost), ...events.filter(isLive).slice(played)];
  return ahead.filter((event) => event.who === who);
}

// An early roll is not tied to an event, because a corrected die or a new declaration places the events again.
const rollsFor = memoize((observations: readonly Observation[]) =>
  memoize((_events: readonly FightEvent[]): { rolls?: RollsByEvent; observations: typeof observations } => ({
    observations,
  })),
);

/** The rolls of each event in the order made, with those that wait for it. */
export function rollsByEvent(round: Round): RollsByEvent {
  const known = rollsFor(observationsIn(round))(round.events);
  if (known.rolls) return known.rolls;
  const all = known.observations.filter(isRoll);
  const joined = all.flatMap((roll): JoinedRoll | [] => (roll.to?.event ? { ...roll, part: roll.to.part ?? 0 } : []));
  const rolls = groupBy(joined, ({ to }) => to!.event);
  for (const roll of all) {
    const found = roll.to?.waits !== undefined && partFor(roll, eventsAhead(round, roll.who, roll.to.waits), rolls);
    if (found)
      rolls.set(found.event.id, [...(rolls.get(found.event.id) ?? []), { ...roll, part: found.part, early: true }]);
  }
  return (known.rolls = rolls);
}

export const rollsAt = (round: Round, { id }: FightEvent): JoinedRoll[] => rollsByEvent(round).get(id) ?? [];

/** The event that a roll is joined to or waits for, in the round that keeps the roll. */
export function eventOfRoll(round: Round, id: string | undefined): FightEvent | undefined {
  return round.events.find((event) => rollsAt(round, event).some((roll) => roll.id === id));
}

/** A blow with some of its parts rolled, and some still to roll. */
export const isHalfRolled = (round: Round, event: FightEvent): boolean =>
  event.kind === "blow" &&
  rollsAt(round, event).some(({ early }) => !early) &&
  unrolledParts(event, rollsAt(round, event), "attack").length > 0;
