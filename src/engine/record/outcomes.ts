// What came of an event: an outcome for each part of a routine and each victim. They are worked out from the rolls and
// wounds that are joined to it, with the GM's own result laid over them.
import { defined, groupBy, memoize } from "../../util/index.ts";
import {
  isRoll,
  isWound,
  observationsIn,
  type FightEvent,
  type Observation,
  type Round,
  type Wound,
} from "../model/index.ts";
import { rollsAt, type JoinedRoll } from "./parts.ts";

export interface EventOutcome {
  /** The observations that it is made from. One that the GM entered has none. */
  roll?: string;
  wounds?: string[];
  part?: number;
  weapon?: string;
  target?: string;
  hit?: boolean;
  damage?: number;
  /** Whether its target made the save that it called for. */
  saved?: boolean;
  /** It was rolled before its time. */
  early?: true;
  /** Players may not learn `hit`. */
  secret?: true;
}

type Wounds = readonly Observation<Wound>[];

const woundsBy = memoize((observations: readonly Observation[]) =>
  groupBy(observations.filter(isWound), ({ to }) => (to?.waits === undefined ? (to?.roll ?? to?.event) : undefined)),
);

/** The wounds that are joined to a roll, or straight to an event. */
export const woundsOf = (round: Round, id: string): Wounds => woundsBy(observationsIn(round)).get(id) ?? [];

function wounding(outcome: EventOutcome, wounds: Wounds): EventOutcome {
  const damage = wounds.reduce((sum, { amount }) => sum + amount, 0);
  // Lost hit points tell everybody that it hit.
  return {
    ...outcome,
    target: wounds[0]!.who,
    hit: true,
    damage,
    wounds: wounds.map(({ id }) => id),
    secret: undefined,
  };
}

function outcomesOfRoll(round: Round, event: FightEvent, roll: JoinedRoll): EventOutcome[] {
  const { id, part, weapon, hit, early, secret, to } = roll;
  const wounds = woundsOf(round, id).filter(({ who }) => who === (to?.target ?? who));
  const target = to?.target ?? roll.target ?? wounds[0]?.who ?? to?.aimed ?? (early && (event.target ?? roll.targeted));
  const rolled = { roll: id, part, weapon, target, hit, early, secret: secret || undefined };
  const victims = groupBy(wounds, ({ who }) => who);
  return [
    ...(victims.has(target ?? "") ? [] : [rolled]),
    ...[...victims.values()].map((each) => wounding(rolled, each)),
  ];
}

function seenOutcomes(round: Round, event: FightEvent): EventOutcome[] {
  const attacks = rollsAt(round, event).filter(({ kind }) => kind === "attack");
  const outcomes = attacks.sort((a, b) => a.part - b.part).flatMap((roll) => outcomesOfRoll(round, event, roll));
  for (const [victim, wounds] of groupBy(woundsOf(round, event.id), ({ who }) => who)) {
    const isOpen = ({ target, hit, damage }: EventOutcome): boolean =>
      (target ?? victim) === victim && hit !== false && !damage;
    const open = outcomes.filter(isOpen);
    if (open.length === 1) outcomes[outcomes.indexOf(open[0]!)] = wounding(open[0]!, wounds);
    // Of two claws that hit one victim, nothing says which did what. The amount stands beside them, and is no third hit.
    else outcomes.push({ ...wounding({}, wounds), ...(open.some(({ hit }) => hit) && { hit: undefined }) });
  }
  return outcomes;
}

function overruled(outcomes: EventOutcome[], { hit, damage, target }: FightEvent): EventOutcome[] {
  if (hit === undefined) return outcomes;
  const rolled = outcomes.filter(({ roll }) => roll);
  if (outcomes.length === 0 || (!hit && rolled.length === 0)) return [{ target, hit, damage }];
  if (!hit) return rolled.map((each) => ({ ...each, hit, damage: undefined, wounds: undefined, secret: undefined }));
  const unknown = rolled.find((each) => each.hit === undefined);
  const hits = outcomes.some((each) => each.hit) ? outcomes.filter((each) => each.hit) : [unknown ?? outcomes[0]!];
  return outcomes.map((each) => {
    if (!hits.includes(each)) return damage === undefined ? each : { ...each, damage: undefined };
    // An amount that was typed for several hits is the event's, and not any one's.
    const amount = damage === undefined ? each.damage : hits.length === 1 ? damage : undefined;
    return { ...each, hit, damage: amount, secret: undefined };
  });
}

/** Each save goes to a hit on its creature. A spell's stands by itself where there is none. */
function withSaves(outcomes: EventOutcome[], { kind, saves = [] }: FightEvent): EventOutcome[] {
  return saves.reduce((all, { who, saved }) => {
    const at = all.findIndex((each) => each.target === who && each.hit && each.saved === undefined);
    if (at >= 0) return all.with(at, { ...all[at], saved });
    return kind === "effect" ? [...all, { target: who, saved }] : all;
  }, outcomes);
}

export function outcomesOf(round: Round, event: FightEvent): EventOutcome[] {
  if (event.lost || (!round.observations && event.hit === undefined && !event.saves)) return [];
  return withSaves(overruled(seenOutcomes(round, event), event), event).map(defined);
}

/** Whom it has hit. An early roll hits nobody until its time. */
export function victimsOf(round: Round, event: FightEvent): string[] {
  return outcomesOf(round, event).flatMap(({ hit, target, early }) => (hit && target && !early ? target : []));
}

const placesFor = memoize((_observations: readonly Observation[]) =>
  memoize((_events: readonly FightEvent[]): { events?: Map<string, FightEvent> } => ({})),
);

/** By observation: the event that shows it. Whatever is not here stands alone, so none is shown twice or not at all. */
export function eventsShowing(round: Round): ReadonlyMap<string, FightEvent> {
  const shown = (event: FightEvent): [string, FightEvent][] =>
    [
      ...rollsAt(round, event).map(({ id }) => id),
      ...outcomesOf(round, event).flatMap(({ wounds }) => wounds ?? []),
    ].map((id) => [id, event]);
  const known = placesFor(observationsIn(round))(round.events);
  return (known.events ??= new Map(round.observations ? round.events.filter(({ lost }) => !lost).flatMap(shown) : []));
}

/** What an ongoing effect came to, once it has been applied. */
export const appliedAt = (round: Round, id: string): Observation<Wound> | undefined =>
  observationsIn(round).find((seen): seen is Observation<Wound> => !isRoll(seen) && seen.ongoing?.event === id);
