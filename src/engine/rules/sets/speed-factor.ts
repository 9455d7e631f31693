import { traitsOf, type Term } from "../../model/index.ts";
import { choiceOption, numberOption, tieOption, tieRank } from "../options.ts";
import { delayTerm, modifierTerms, total } from "../sums.ts";
import type { Fighter, Placement, Rules } from "../types.ts";

type Options = { roundSeconds: number; die: number; ties: string };

const COUNTS = 20;

function countOf(fighter: Fighter): Term[] {
  const sum: Term[] = [["die", fighter.die], ...modifierTerms(fighter)];
  const delay = Math.ceil(fighter.speed ?? 0);
  const weapon = traitsOf(fighter.action).usesWeapon && fighter.weapon;
  return delay ? [...sum, delayTerm(-delay, weapon)] : sum;
}

/** The fifth edition's optional initiative: declare, roll a d20 less the action's speed, and the highest is first. */
export const speedFactor: Rules<Options> = {
  id: "speed-factor",
  name: "BLOW.rules.speed-factor",
  about: "BLOW.about.speed-factor",
  systems: ["dnd5e"],
  unit: "count",
  options: [
    numberOption("roundSeconds", 6, 1, 600),
    numberOption("die", COUNTS, 2, 100),
    tieOption("none", "speed", "dexterity"),
    choiceOption("spoiledBy", "out", ["hit", "out"]),
  ],
  clock: ({ roundSeconds }) => ({ length: COUNTS, seconds: roundSeconds, segment: COUNTS, down: true }),
  dice: { by: "combatant" },
  scheduling: "by-round",
  timeOptional: true,
  routineIsOneBlow: true,
  noFactors: true,
  speedByAction: true,
  uses: ["blows", "weapon", "speed", "modifier", "dexterity", "routine"],
  place: (fighters, { number }) =>
    fighters.flatMap((fighter): Placement[] => {
      const { idle, moves, timed } = traitsOf(fighter.action);
      if (idle || fighter.landing !== undefined) return [];
      const sum = countOf(fighter);
      const placed = { who: fighter.id, time: total(sum), why: { sum } };
      if (timed) {
        const later = Math.ceil(fighter.time / COUNTS) - 1;
        if (later <= 0) return [{ ...placed, kind: "effect" }];
        return [{ ...placed, kind: "effect", round: number + later, why: { sum, notes: [["lastRound"]] } }];
      }
      if (moves) return [{ ...placed, kind: "move", nth: 1 }];
      return [{ ...placed, kind: "blow", nth: 1, strikes: fighter.blows > 1 ? fighter.blows : undefined }];
    }),
  placesAlone: () => true,
  rank: (_kind, { speed = 0, dexterity }, _time, { ties }) => [0, ...tieRank(ties, { speed, dexterity: -dexterity })],
};
