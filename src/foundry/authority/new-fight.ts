// The first version of a fight, when the timeline is turned on.
import { LIMITS, performAll, rulesetOf, type Command, type Fight, type Variant } from "../../engine/index.ts";
import type { Notified, Snapshot } from "../../history/index.ts";
import { defined, range } from "../../util/index.ts";
import { emptySnapshot } from "../common/stored.ts";
import { corrected } from "./corrected.ts";

/** A fight for an encounter as it stands, in whatever round. Sides and stats come over from `earlier`. */
export function firstSnapshot(combat: Combat.Implementation, rules: Variant, earlier?: Fight): Snapshot {
  const value = emptySnapshot(rules);
  const round = Math.min(combat.round, LIMITS.rounds);
  const creatures = (earlier?.roster ?? [])
    .filter(({ id, left }) => !left && combat.combatants.has(id))
    .map(({ left: _left, stats: { blows, ...stats }, ...creature }) => ({
      ...creature,
      stats: defined({ ...stats, blows: earlier?.round.rules.id === rules.id ? blows : undefined }),
    }));
  // The rounds that went by without the timeline are empty ones.
  const waiting = performAll(value.fight, [
    { type: "habits", ask: true },
    ...(earlier?.sides ?? []).map((side): Command => ({ type: "side", ...side })),
    ...range(round).map((i): Command => (i ? { type: "next", through: "round" } : { type: "start" })),
    { type: "join", creatures },
  ]);
  const { fight, combatants } = corrected(combat, { fight: waiting });
  const goesOn = round > 0 && !fight.preferences.ask && !rulesetOf(rules).rules.dice;
  return {
    ...value,
    combatants,
    fight: goesOn ? performAll(fight, [{ type: "next" }]) : fight,
    notified: notifiedByCore(combat),
  };
}

/** Those up to the ordinary tracker's pointer have had their turn this round. */
export function notifiedByCore({ round, turn, turns }: Combat.Implementation): Notified {
  const acted = round > 0 ? turns.slice(0, (turn ?? -1) + 1).map(({ id }) => id!) : [];
  const current = acted.at(-1);
  const open = current ? { who: current, event: "" } : undefined;
  return defined({ round: Math.min(round, LIMITS.rounds), keys: acted, open });
}
