import { own, range } from "../../util/index.ts";
import { fold, type Dice, type Options } from "../model/index.ts";
import type { Ruleset } from "./registry.ts";
import { schedulingOf } from "./scheduling.ts";
import { EFFECTS, type Fighter, type Placement, type RoundFacts, type Rules } from "./types.ts";

function surprisedOn(side: string, { surprisedOn: given }: Options): number {
  if (typeof given === "number") return given;
  return Object.entries(given ?? {}).find(([each]) => fold(each) === fold(side))?.[1] ?? 2;
}

/** The faces of the surprise die. */
export const surpriseFaces = ({ surpriseDie = 6 }: Options): number => Number(surpriseDie);

/** For how many segments one creature is surprised. */
export function surprisedFor(fighter: Pick<Fighter, "side" | "reaction">, dice: Dice, options: Options): number {
  return isSurprised(fighter.side, dice, options) ? Math.max(0, dice[fighter.side]! - fighter.reaction) : 0;
}

export const isSurprised = (side: string, dice: Dice, options: Options): boolean =>
  (own(dice, side) ?? Infinity) <= surprisedOn(side, options);

/** In a whole round of surprise, the sides that act are on one die. */
export function diceOfUnsurprised(dice: Dice, options: Options, sides = Object.keys(dice)): Dice {
  return Object.fromEntries(sides.filter((side) => !isSurprised(side, dice, options)).map((side) => [side, 1]));
}

/** The usual round, for those who are not surprised. */
function wholeRound(usual: Ruleset): Ruleset {
  const place = (fighters: readonly Fighter[], round: RoundFacts): Placement[] => {
    const dice = diceOfUnsurprised(round.dice, round.options, [
      ...Object.keys(round.dice),
      ...fighters.map(({ side }) => side),
    ]);
    const acting = (some: readonly Fighter[]): Fighter[] =>
      some.filter(({ side }) => own(dice, side)).map((each) => ({ ...each, die: 1 }));
    return usual.rules.place(acting(fighters), { ...round, dice, everyone: () => acting(round.everyone()) });
  };
  return { ...usual, rules: { ...usual.rules, place } };
}

/** The surprise before round 1, as a short round of its own: a free blow in each segment after one's own surprise ends. */
export function surpriseRuleset(usual: Ruleset, length: number): Ruleset {
  if (usual.rules.surpriseRound) return wholeRound(usual);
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
