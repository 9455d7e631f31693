// Which roll or event a wound came from.
import { findIn } from "../../util/index.ts";
import {
  bySerial,
  canHit,
  eventIn,
  isLive,
  isOfCondition,
  isPast,
  isRoll,
  observationOf,
  observationsIn,
  partsOf,
  playedOf,
  presentMoment,
  recentObservations,
  recentRounds,
  roundKeeping,
  roundWith,
  traitsOf,
  type Conclusion,
  type Fight,
  type FightEvent,
  type Observation,
  type Roll,
  type Round,
  type Wound,
} from "../model/index.ts";
import { appliedAt, eventsShowing, outcomesOf, victimsOf, woundsOf } from "./outcomes.ts";
import { eventOfRoll, rollsAt } from "./parts.ts";
import { justEnded } from "./which-blow.ts";

/** Something that a wound may have come from. */
interface Candidate {
  id: string;
  /** A `routine` is one of several rolls whose wounds cannot be told apart, and go to their event. */
  of: "roll" | "event" | "routine";
  who: string | null;
  /** A roll's event. */
  event?: string;
  /** It is no evidence by itself, but it keeps the wound from any other. */
  doubtful?: boolean;
}

/** What the game system can tell. */
export interface Reporting {
  /** Its attack rolls reach us. */
  rollsReported: boolean;
  /** Its sheets, or the spell table, show that this spell deals no damage. */
  woundsNobody?(spell: FightEvent): boolean;
}

interface Reached {
  round: Round;
  event: FightEvent;
}

/** The blows and landings of this round and the last that have been played, or are of the present moment. */
export function reachedIn(fight: Fight): Reached[] {
  return recentRounds(fight).flatMap((round) =>
    [...playedOf(round), ...(round === fight.round ? presentMoment(round) : [])]
      .filter(canHit)
      .map((event) => ({ round, event })),
  );
}

const isEnemy = ({ roster }: Fight, who: string | null, victim: string): boolean =>
  findIn(roster, who)?.side !== findIn(roster, victim)?.side;

export const isAtHand = (fight: Fight, { round, event }: Reached): boolean =>
  !isPast(round, event.id) || justEnded(fight).events.includes(event);

/** An event's rolls at the victim that have no amount, or the hit on it that the GM entered. */
function hitsIn(fight: Fight, { round, event }: Reached, { who: victim, amount }: Observation<Wound>): Candidate[] {
  const { id, who } = event;
  const outcomes = outcomesOf(round, event);
  const hits = outcomes.flatMap(({ roll, wounds, target, hit, damage }): Candidate | [] => {
    const candidate: Candidate = roll ? { id: roll, of: "roll", who, event: id } : { id, of: "event", who };
    // The GM may type an amount and then apply it.
    const isOpen = hit !== false && !wounds && (damage ?? event.damage ?? amount) === amount;
    const isNewest = (): boolean =>
      roll ? roll === recentObservations(fight).findLast(isRoll)?.id : isAtHand(fight, { round, event });
    // A roll with no result, or at nobody in particular, is evidence only until the next.
    if (isOpen && target === victim) return { ...candidate, doubtful: !hit && isPast(round, id) && !isNewest() };
    if (isOpen && !target && isEnemy(fight, who, victim)) return isNewest() ? candidate : [];
    // A routine that was ruled on as a whole may wound more than once.
    const isWhole = !!wounds && target === victim && !outcomes.some((each) => each.roll);
    const hasMore = isWhole && woundsOf(round, id).length < partsOf(event).length;
    return hasMore ? { ...candidate, doubtful: !isAtHand(fight, { round, event }) } : [];
  });
  const shared = outcomes.find(({ roll, target }) => !roll && target === victim)?.wounds ?? [];
  if (shared.length === 0 || hits[0]?.of !== "roll") return hits;
  return hits.slice(shared.length).map((each) => ({ ...each, of: "routine" }));
}

function hitsOn(fight: Fight, wound: Observation<Wound>): Candidate[] {
  return recentRounds(fight).flatMap((round) => {
    const alone = observationsIn(round)
      .filter(isRoll)
      .filter(({ id, to }) => !to?.takenBack && !eventsShowing(round).has(id) && woundsOf(round, id).length === 0)
      .filter(({ hit, target }) => hit && target === wound.who);
    return [
      ...round.events.flatMap((event) => hitsIn(fight, { round, event }, wound)),
      ...alone.map(({ id, who }): Candidate => ({ id, of: "roll", who })),
    ];
  });
}

/** The spell's own card, which may have been used as its casting began. */
function useOf(fight: Fight, { round, event }: Reached): Observation<Roll> | undefined {
  const [begun, begin] = [roundWith(fight, event.begin), eventIn(fight, event.begin)];
  return [...rollsAt(round, event), ...(begun && begin ? rollsAt(begun, begin) : [])].find(
    ({ kind }) => kind === "use",
  );
}

/** Damage is applied within this many blows of its own. */
const LATEST_DAMAGE = 4;

function woundsNobody(fight: Fight, landing: Reached, system: Reporting): boolean {
  const { hit, condition, who, target } = landing.event;
  const isAtFriend = !!target && !isEnemy(fight, who, target);
  return (
    hit === false ||
    !!condition ||
    isAtFriend ||
    !!(useOf(fight, landing)?.harmless ?? system.woundsNobody?.(landing.event))
  );
}

/** Spells that are landing, or have landed with no roll since. Where no rolls are reported, any later blow counts as one. */
function spellsOn(fight: Fight, { who: victim, serial }: Observation<Wound>, system: Reporting): Candidate[] {
  const reached = reachedIn(fight);
  const rolls = recentObservations(fight).filter((each) => isRoll(each) && each.serial < serial);
  const isRolledAfter = ({ round, event }: Reached): boolean => {
    if (!isPast(round, event.id)) return false;
    const played = playedOf(round).indexOf(event);
    return rolls.some((roll) => roll.round > round.number || (roll.round === round.number && roll.played > played));
  };
  const isOverBy = ({ round, event }: Reached): boolean =>
    event.kind === "blow" &&
    (rollsAt(round, event).some(({ early }) => !early) ||
      (isPast(round, event.id) && (!system.rollsReported || event.hit !== undefined)));
  return reached.flatMap((landing, i): Candidate | [] => {
    const { round, event } = landing;
    const use = useOf(fight, landing);
    if ((event.kind !== "effect" && !use) || isRolledAfter(landing) || woundsNobody(fight, landing, system)) return [];
    if (outcomesOf(round, event).some(({ roll, target }) => roll || target === victim)) return [];
    const hasVictims = victimsOf(round, event).length > 0;
    if (use && use.serial > serial && !hasVictims) return [];
    const blowsSince = isPast(round, event.id) ? reached.slice(i + 1).filter(isOverBy).length : 0;
    // With no rolls to go by, one that has wounded nobody so far may yet.
    if (blowsSince >= (system.rollsReported || hasVictims ? 1 : LATEST_DAMAGE)) return [];
    const isNamedAction = event.kind === "effect" && !!traitsOf(event.action).timeOptional;
    const doubtful = blowsSince > 0 || event.who === victim || isNamedAction;
    return { id: event.id, of: "event", who: event.who, doubtful };
  });
}

/** The victim's conditions that are doing their work now, or have just done so, and that the GM has to apply by hand. */
function conditionsAt(fight: Fight, { who: victim }: Observation<Wound>): Candidate[] {
  const played = recentRounds(fight).flatMap((round) => playedOf(round).map((event) => ({ round, event })));
  const present = presentMoment(fight.round).map((event) => ({ round: fight.round, event }));
  const isByHand = ({ round, event }: Reached): boolean => {
    const applied = appliedAt(round, event.id);
    if (event.kind === "end") return !!event.condition;
    return applied ? !applied.ongoing!.written : event.amount === undefined;
  };
  const hasWorked = ({ event }: Reached): boolean => isOfCondition(event);
  return [...played.slice(played.findLastIndex((each) => !hasWorked(each)) + 1), ...present.filter(hasWorked)]
    .filter((each) => each.event.who === victim && isByHand(each))
    .map(({ event }) => ({ id: event.id, of: "event", who: null, doubtful: true }));
}

/** Where no rolls are reported, a blow with no result may have hit. Only the present one, or one just ended, is evidence. */
function blowsAt(fight: Fight, { who: victim }: Observation<Wound>): Candidate[] {
  const reached = reachedIn(fight);
  return reached.flatMap((blow, i): Candidate | [] => {
    const { round, event } = blow;
    if (event.kind !== "blow" || event.who === victim || event.hit === false) return [];
    const [isNear, parts] = [isAtHand(fight, blow), partsOf(event).length];
    // The rest of a routine may have gone at another.
    if (event.target !== victim)
      return isNear && parts > 1 && isEnemy(fight, event.who, victim)
        ? { id: event.id, of: "event", who: event.who, doubtful: true }
        : [];
    const later = reached.slice(i + 1);
    const since = later.filter((each) => isPast(each.round, each.event.id)).length;
    // One of the last round is taken to have missed, once its owner's next has come too.
    const isStale =
      round !== fight.round && since >= LATEST_DAMAGE && later.some((each) => each.event.who === event.who);
    if (outcomesOf(round, event).length > 0 || isStale) return [];
    return { id: event.id, of: "event", who: event.who, doubtful: !isNear };
  });
}

/**
 * Two hits on one victim, and then a wound: either may have had its damage, so neither is evidence any more. After a
 * second wound neither is waiting, and both are `used` up.
 */
function earlierDoubts(
  fight: Fight,
  { id: own, who: victim }: Observation<Wound>,
): { doubted: Set<string>; used: Set<string> } {
  const seen = [...fight.history, fight.round].flatMap(observationsIn).filter((each) => each.who === victim);
  const wounds = seen.filter(({ id, to }) => to?.among && id !== own).sort(bySerial);
  const withAmount = new Set(seen.flatMap(({ to }) => to?.roll ?? to?.event ?? []));
  // A spell or a condition may well have passed this victim by, so its wound is not waited for long.
  const expectsWound = (id: string): boolean =>
    !withAmount.has(id) &&
    ((eventIn(fight, id)?.kind ?? "blow") === "blow" || recentRounds(fight).includes(roundWith(fight, id)!));
  const mostOf = (ids: Set<string>): number =>
    [...ids].filter(expectsWound).reduce((sum, id) => sum + partsOf(eventIn(fight, id) ?? {}).length, 0);
  const used = new Set<string>();
  let group = { members: new Set<string>(), wounds: 0 };
  for (const { to } of wounds) {
    if (!to!.among!.some((id) => group.members.has(id))) group = { members: new Set(), wounds: 0 };
    // Earlier wounds cannot have come from hits that were made after them.
    group.wounds = Math.min(group.wounds, mostOf(group.members)) + 1;
    for (const id of to!.among!) group.members.add(id);
    if (group.wounds >= mostOf(group.members)) for (const id of [...group.members].filter(expectsWound)) used.add(id);
  }
  return { doubted: new Set(wounds.flatMap(({ to }) => to!.among!)), used };
}

/** What the game system names. Undefined if that is nothing that has been seen here. */
function namedSource(fight: Fight, { who: victim, source }: Observation<Wound>): Conclusion | undefined {
  const rolls = [...fight.history, fight.round].flatMap(observationsIn).filter(isRoll);
  const named = rolls.filter(({ id, card, to }) => source?.roll && [id, card].includes(source.roll) && !to?.takenBack);
  const attacks = named.filter(({ kind }) => kind === "attack");
  if (attacks.length > 0) {
    const atVictim = attacks.filter(({ target, hit }) => (target ?? victim) === victim && hit !== false);
    const open = atVictim.filter(({ id }) => woundsOf(roundKeeping(fight, id)!, id).length === 0);
    const likely = [open, atVictim, attacks].find((each) => each.length > 0)!;
    if (likely.length === 1) return { roll: likely[0]!.id };
    const [event, ...others] = new Set(likely.map(({ to }) => to?.event));
    return event && others.length === 0 ? { event } : { among: likely.map(({ id }) => id) };
  }
  const use = named[0];
  const used = use && eventOfRoll(roundKeeping(fight, use.id)!, use.id);
  if (!used) return use && {};
  const round = [...fight.history, fight.round].findLast(({ events }) => events.some((each) => each.begin === used.id));
  const event = round?.events.find(({ begin }) => begin === used.id) ?? used;
  const hasCome = reachedIn(fight).some((each) => each.event.id === event.id) || !findIn(fight.round.events, event.id);
  return isLive(event) ? { event: event.id, ...(!hasCome && { waits: fight.round.playedCount }) } : {};
}

/** A wound belongs to what the game system names, or else to the one thing that could have caused it. */
export function whichWound(fight: Fight, wound: Observation<Wound>, system: Reporting): Conclusion {
  const { rollsReported } = system;
  const { source, temporary } = wound;
  const named = namedSource(fight, wound);
  if (named || (source?.roll && (rollsReported || !source.who))) return named ?? {};
  const weaker = [
    ...spellsOn(fight, wound, system),
    ...conditionsAt(fight, wound),
    ...(rollsReported ? [] : blowsAt(fight, wound)),
  ];
  const { doubted, used } = earlierDoubts(fight, wound);
  // Temporary points also run out by themselves.
  const all = [...hitsOn(fight, wound), ...(temporary && !source ? [] : weaker)];
  const isNamed = ({ id, who }: Candidate): boolean => {
    const { item } = (observationOf(fight, id) as Observation<Roll> | undefined) ?? {};
    return who === (source?.who ?? who) && (!item || item === (source?.item ?? item));
  };
  const candidates = all.filter((each) => !used.has(each.id) && isNamed(each));
  const [only, ...others] = candidates;
  if (!only) return {};
  if (others.length === 0 && only.of !== "routine" && !only.doubtful && !doubted.has(only.id))
    return { [only.of]: only.id };
  const { event } = only;
  const isOneRoutine =
    candidates.every((each) => each.event === event && !doubted.has(each.id)) &&
    reachedIn(fight).some((each) => each.event.id === event);
  return isOneRoutine ? { event } : { among: candidates.map(({ id }) => id) };
}
