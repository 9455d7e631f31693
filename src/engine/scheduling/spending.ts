// Under rules that spend blows, a creature has spots, and its declaration decides what is done at each.
import { findIn, groupBy } from "../../util/index.ts";
import {
  compareMoments,
  isIn,
  isOccupying,
  isTimed,
  restOf,
  traitsOf,
  withRest,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import { asKind, effectOf, withAction } from "./events.ts";
import { fighterOf, rulesetFor, type DeclaredFighter } from "./fighters.ts";

/** A spot that nothing has been ruled on, so its use can still change. */
export function isOpenSpot(event: FightEvent): boolean {
  const ruledOn =
    event.held || event.finished || event.made || event.pinned || (event.lost && event.lost.cause !== "idle");
  return !!event.spot && !ruledOn;
}

/** Spends `spots` in order. `retained` are the creature's other coming events. */
export function spend(
  fight: Fight,
  fighter: DeclaredFighter,
  spots: FightEvent[],
  retained: readonly FightEvent[],
): FightEvent[] {
  const castings = retained.filter(isOccupying);
  const isDuring = (spot: FightEvent, effect: FightEvent): boolean => {
    const begin = retained.find(({ id }) => id === effect.begin);
    return compareMoments(spot, effect) < 0 && (!begin || compareMoments(spot, begin) >= 0);
  };
  const { idle, moves, timed } = traitsOf(fighter.action);
  let pending = !!timed || !!fighter.atOnce;
  return spots.toSorted(compareMoments).flatMap(({ lost: _lost, ...spot }): FightEvent[] => {
    if (idle || castings.some((effect) => isDuring(spot, effect))) {
      return [{ ...asKind(spot, "blow"), lost: { cause: "idle" } }];
    }
    if (!pending) return [withAction(fight, spot, { ...fighter, atOnce: false }, moves ? "move" : "blow")];
    pending = false;
    if (fighter.atOnce) return [withAction(fight, spot, fighter, "blow")];
    const begin = withAction(fight, spot, fighter, "begin");
    const effect = effectOf(fight.round, begin, fighter.lasts);
    if (isOccupying(effect)) castings.push(effect);
    return [begin, effect];
  });
}

const sameUse = (a: FightEvent, b: FightEvent): boolean => a.kind === b.kind && isTimed(a.action) === isTimed(b.action);

/** Spends the creatures' coming spots again, after a spell of theirs was lost, restored or moved. */
export function respend(fight: Fight, ids: Iterable<string | null>): Fight {
  const who = new Set(ids);
  if (who.size === 0 || fight.phase !== "play" || !rulesetFor(fight.round).scheduling.spendsBlows) return fight;
  const rest = restOf(fight.round);
  const events = rest.filter((event) => !who.has(event.who));
  const theirs = rest.filter((event) => who.has(event.who));
  for (const [id, mine] of groupBy(theirs, (event) => event.who)) {
    const creature = findIn(fight.roster, id);
    const spots = creature && isIn(creature) ? mine.filter(isOpenSpot) : [];
    const retained = mine.filter((event) => !spots.some((spot) => spot === event || spot.id === event.begin));
    const spent = creature ? spend(fight, fighterOf(fight, creature, retained), spots, retained) : [];
    // An event whose use is the same keeps what was ruled on it.
    const unchanged = (event: FightEvent): FightEvent | undefined =>
      mine.find((old) => old.id === event.id && sameUse(old, event) && (event.begin || !old.lost === !event.lost));
    events.push(...retained, ...spent.map((event) => unchanged(event) ?? event));
  }
  return withRest(fight, events);
}
