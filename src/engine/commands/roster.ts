// Who is in the fight: joining and leaving.
import { defined, findIn, own } from "../../util/index.ts";
import { fields, id, ids, listOf, maybe, sheetStats, stats, text, yesNo, type Schema } from "../input/index.ts";
import {
  at,
  findSide,
  LIMITS,
  refuse,
  withOuts,
  type Creature,
  type Declarations,
  type Fight,
  type Round,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import {
  checkBlows,
  creatureOf,
  followTargetRules,
  retargetAfter,
  loseByLeaving,
  place,
  presentPlace,
  regainOnReturn,
  withTargetRulesPruned,
} from "../scheduling/index.ts";
import { handler } from "./handler.ts";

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

function join(fight: Fight, newcomers: readonly Newcomer[]): Fight {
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
  // One who joins afresh under an old id will never get the old conditions back.
  const earlier = fight.conditions.map((each) =>
    each.left && ids.includes(each.who!) ? defined({ ...each, left: undefined }) : each,
  );
  const conditions = withOuts(earlier, creatures, presentPlace(fight.round));
  const away = fight.leftEarly?.filter(({ id }) => !ids.includes(id));
  return place(withRoster(defined({ ...fight, conditions, leftEarly: away?.length ? away : undefined }), roster), ids);
}

/** Whoever leaves before anything has been placed is in no round and no export, and is kept only to be put back. */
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
  const conditions = fight.conditions.filter(({ who }) => findIn(roster, who));
  const leaving = ids.map((id) => defined({ ...creatureOf(fight, id), declared: own(fight.round.declared, id) }));
  const leftEarly = [...(fight.leftEarly ?? []), ...leaving].slice(-LIMITS.combatants);
  return { ...fight, roster, leftEarly, conditions, round: scrub(fight.round), prepared: fight.prepared.map(scrub) };
}

function leave(fight: Fight, ids: readonly string[]): Fight {
  for (const id of ids) creatureOf(fight, id);
  if (!fight.first) return followTargetRules(withTargetRulesPruned(forget(fight, ids)));
  const gone = loseByLeaving(fight, ids);
  return retargetAfter(
    withChanged(gone, ids, (creature) => ({ ...creature, left: true })),
    ids,
  );
}

function rejoin(fight: Fight, ids: readonly string[]): Fight {
  for (const id of ids) if (!findIn(fight.roster, id)?.left) refuse("nobody", { value: id });
  return regainOnReturn(
    withChanged(fight, ids, (creature) => ({ ...creature, left: undefined })),
    ids,
  );
}

const newcomerShape: Schema<Newcomer> = fields({
  id,
  name: maybe(text),
  side: maybe(id),
  squad: maybe(text),
  hidden: maybe(yesNo),
  defeated: maybe(yesNo),
  out: maybe(text),
  stats: maybe(stats),
  sheet: maybe(sheetStats),
});

export const ROSTER_COMMANDS = {
  join: handler({
    shape: fields({ creatures: listOf(newcomerShape, LIMITS.combatants), back: maybe(yesNo) }),
    run: (fight, { creatures, back }) =>
      back
        ? rejoin(
            fight,
            creatures.map(({ id }) => id),
          )
        : join(fight, creatures),
  }),
  leave: handler({ shape: fields({ who: ids }), run: (fight, { who }) => leave(fight, who) }),
};
