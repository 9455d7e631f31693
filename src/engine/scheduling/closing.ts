// Closing by pulses. A declaration's `distance` is what is left, so closing goes on rightly after any change, and next round.
import { own } from "../../util/index.ts";
import { traitsOf, withRound, type Declaration, type Fight, type FightEvent, type Round } from "../model/index.ts";
import { gapAt, rulesetOf } from "../rules/index.ts";

/** The feet that a declaration has to cover before it strikes. A `move` that is given wins over its distance. */
export function gapOf({ rules }: Round, { action, measured, distance = measured, move }: Declaration): number {
  return traitsOf(action).closes && move === undefined ? gapAt(distance, rulesetOf(rules).options) : 0;
}

/** Each pulse brings its owner nearer. One who strikes has arrived, whatever became of its pulses. */
export function withGroundCovered(fight: Fight, played: readonly FightEvent[]): Fight {
  const nearer = new Map<string, Declaration>();
  for (const { who, feet, spot } of played) {
    const declaration =
      who !== null && (feet || spot) ? (nearer.get(who) ?? own(fight.round.declared, who)) : undefined;
    const gap = declaration ? gapOf(fight.round, declaration) : 0;
    if (!gap) continue;
    const key = declaration!.distance === undefined ? "measured" : "distance";
    const left = Number((declaration![key]! - Math.min(gap, feet ?? gap)).toFixed(6));
    nearer.set(who!, { ...declaration!, [key]: left });
  }
  return nearer.size
    ? withRound(fight, { declared: { ...fight.round.declared, ...Object.fromEntries(nearer) } })
    : fight;
}
