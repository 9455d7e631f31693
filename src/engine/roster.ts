// Who is in the fight: joining, leaving, going out and coming back.
import { defined, findIn } from "../util/index.ts";
import { checkBlows, creatureOf, rulesetFor } from "./actors.ts";
import { isIn, type Creature, type Declarations, type Fight, type Round } from "./fight.ts";
import { LIMITS } from "./limits.ts";
import { loseFuture } from "./losses.ts";
import { isPresent, mapEvents, restOf } from "./order.ts";
import { place } from "./placing.ts";
import { at, refuse } from "./refusal.ts";
import { rulesetOf } from "./rules/registry.ts";
import { findSide } from "./sides.ts";
import { respend } from "./spots.ts";

const DEFAULT_SIDE = "party";

/** Sets the roster. A side comes into being when somebody is put on it. */
function withRoster(fight: Fight, creatures: readonly Creature[]): Fight {
  let { sides } = fight;
  const roster = creatures.map((creature) => {
    if (creature.left || findIn(sides, creature.side)) return creature;
    const side = findSide(sides, creature.side);
    if (!side) sides = [...sides, { id: creature.side }];
    return side ? { ...creature, side: side.id } : creature;
  });
  return { ...fight, roster, sides };
}

export function withChanged(fight: Fight, ids: readonly string[], change: (creature: Creature) => Creature): Fight {
  const chosen = new Set(ids);
  return withRoster(
    fight,
    fight.roster.map((creature) => (chosen.has(creature.id) ? defined(change(creature)) : creature)),
  );
}

export type Newcomer = Pick<Creature, "id"> & Partial<Omit<Creature, "left">>;

export function join(fight: Fight, newcomers: readonly Newcomer[]): Fight {
  const { rules } = rulesetOf(fight.round.rules);
  const taken = new Set(fight.roster.flatMap(({ id, left }) => (left ? [] : id)));
  const creatures = newcomers.map((newcomer, i) =>
    at(`[${i}]`, (): Creature => {
      const { id, name = id, side = DEFAULT_SIDE, stats = {} } = newcomer;
      if (taken.has(id)) at("id", () => refuse("repeatedId", { value: id }));
      taken.add(id);
      at("blows", () => checkBlows(stats.blows, rules));
      return { ...newcomer, name, side, stats };
    }),
  );
  const ids = creatures.map(({ id }) => id);
  const roster = [...fight.roster.filter(({ id, left }) => !left || !ids.includes(id)), ...creatures];
  const count = roster.filter((creature) => !creature.left).length;
  if (count > LIMITS.combatants) refuse("tooMany", { count, most: LIMITS.combatants });
  return place(withRoster(fight, roster), ids);
}

/** Before anything has been placed, whoever leaves was never there. */
function forget(fight: Fight, ids: readonly string[]): Fight {
  const others = <T>(record: Readonly<Record<string, T>>): [string, T][] =>
    Object.entries(record).filter(([id]) => !ids.includes(id));
  const cleared = (declared: Declarations): Declarations =>
    Object.fromEntries(
      others(declared).map(([id, each]) => [
        id,
        ids.includes(each.target ?? "") ? defined({ ...each, target: undefined }) : each,
      ]),
    );
  const ownDice = rulesetOf(fight.round.rules).rules.dice?.by === "combatant";
  const scrub = <T extends Pick<Round, "declared" | "dice">>(each: T): T => ({
    ...each,
    declared: cleared(each.declared),
    dice: ownDice ? Object.fromEntries(others(each.dice)) : each.dice,
  });
  const roster = fight.roster.filter(({ id }) => !ids.includes(id));
  return { ...fight, roster, round: scrub(fight.round), ahead: fight.ahead.map(scrub) };
}

export function leave(fight: Fight, ids: readonly string[]): Fight {
  for (const id of ids) creatureOf(fight, id);
  if (!fight.first) return forget(fight, ids);
  const gone = loseFuture(fight, ids, undefined, true);
  return withChanged(gone, ids, (creature) => ({ ...creature, left: true }));
}

export function goOut(fight: Fight, ids: readonly string[], reason = ""): Fight {
  const going = ids.filter((id) => isIn(creatureOf(fight, id)));
  if (going.length === 0) return fight;
  return withChanged(loseFuture(fight, going, reason || undefined), going, (creature) => ({
    ...creature,
    out: reason,
  }));
}

/** Gives back what going out took from later moments. One who was out when the round was placed joins it late. */
export function comeBack(fight: Fight, ids: readonly string[]): Fight {
  const back = new Set<string | null>(ids.filter((id) => !isIn(creatureOf(fight, id))));
  if (back.size === 0) return fight;
  const { round } = fight;
  const lost = restOf(round).filter(
    (event) => back.has(event.who) && event.lost?.cause === "out" && !isPresent(round, event),
  );
  const openers = new Set(lost.filter((event) => !event.begin).map((event) => event.id));
  const restored = mapEvents(
    withChanged(fight, ids, (creature) => ({ ...creature, out: undefined })),
    (event) => (openers.has(event.begin ?? event.id) ? defined({ ...event, lost: undefined }) : event),
  );
  const placed = new Set(
    round.events.flatMap(({ who, origin, extra }) => (origin === round.number && !extra ? who : [])),
  );
  // A running clock always has to be counted on from the blow that has come back.
  const late = ids.filter((id) => back.has(id) && (rulesetFor(round).clock.running || !placed.has(id)));
  return place(respend(restored, back), late);
}
