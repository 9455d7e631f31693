import { own, range } from "../../util/index.ts";
import { fold, type Dice, type Options } from "../model/index.ts";
import type { Ruleset } from "./registry.ts";
import { schedulingOf } from "./scheduling.ts";
import { EFFECTS, type Fighter, type Rules } from "./types.ts";

function surprisedOn(side: string, { surprisedOn: given }: Options): number {
  if (typeof given === "number") return given;
  return Object.entries(given ?? {}).find(([each]) => fold(each) === fold(side))?.[1] ?? 2;
}

/** The faces of the surprise die. */
export const surpriseFaces = ({ surpriseDie = 6 }: Options): number => Number(surpriseDie);

/** For how many segments one creature is surprised. */
export function surprisedFor(fighter: Pick<Fighter, "side" | "reaction">, dice: Dice, options: Options): number {
  const die = own(dice, fighter.side) ?? Infinity;
  return die <= surprisedOn(fighter.side, options) ? Math.max(0, die - fighter.reaction) : 0;
}

/** The surprise before round 1, as a short round of its own: a free blow in each segment after one's own surprise ends. */
export function surpriseRuleset(usual: Ruleset, length: number): Ruleset {
  const rules: Rules = {
    ...usual.rules,
    scheduling: usual.scheduling.chained ? "running-clock" : "spent-blows",
    place: (fighters, { dice, options }) =>
      fighters.flatMap((fighter) => {
        const surprised = surprisedFor(fighter, dice, options);
        return range(length, 1)
          .slice(surprised)
          .map((time) => ({ who: fighter.id, kind: "blow", time, why: { notes: [["freeSegment", { surprised }]] } }));
      }),
    rank: (kind) => (kind === "effect" ? EFFECTS : [2]),
  };
  return { ...usual, rules, scheduling: schedulingOf(rules, usual.clock) };
}
