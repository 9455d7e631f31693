import { range } from "../../../util/index.ts";
import { isTimed, traitsOf, type Term } from "../../model/index.ts";
import { dieOptions, numberOption, switchOption, tieOption, tieRank } from "../options.ts";
import { delayTerm, dieTerm, modifierTerms, tenMinutes, total } from "../sums.ts";
import type { Fighter, Placement, Rules } from "../types.ts";

type Options = { roundSeconds: number; die: number; wins: string; ties: string; weaponSpeed: boolean };

const speedOf = (fighter: Fighter): number => Math.ceil(fighter.speed ?? fighter.factor ?? 0);
const acts = (fighter: Fighter): boolean => !traitsOf(fighter.action).idle && fighter.landing === undefined;
const hasCount = (fighter: Fighter): boolean =>
  acts(fighter) && (isTimed(fighter.action) ? !fighter.rounds : fighter.blows > 0);

function firstCount(fighter: Fighter, options: Options): Term[] {
  const sum = [dieTerm(fighter.die, options), ...modifierTerms(fighter)];
  if (isTimed(fighter.action)) return [...sum, ["time", fighter.time]];
  return options.weaponSpeed ? [...sum, delayTerm(speedOf(fighter), fighter.weapon)] : sum;
}

/** Individual initiative, for AD&D 2e: each creature's own die plus its speed, lowest first. */
export const individual: Rules<Options> = {
  id: "individual",
  name: "BLOW.rules.individual",
  about: "BLOW.about.individual",
  systems: ["adnd2e", "ars"],
  unit: "count",
  options: [
    numberOption("roundSeconds", 60, 1, 600),
    ...dieOptions(10, "low"),
    tieOption("none", "speed", "dexterity"),
    switchOption("weaponSpeed", true),
  ],
  clock: ({ roundSeconds }) => ({
    length: 10,
    seconds: roundSeconds,
    segment: 1,
    roundsPerTurn: tenMinutes(roundSeconds),
    open: true,
  }),
  dice: { by: "combatant" },
  scheduling: "by-round",
  spellTable: true,
  uses: ["blows", "weapon", "speed", "modifier", "dexterity", "routine"],
  place(fighters, { everyone, options, clock }) {
    const counts = everyone()
      .filter(hasCount)
      .map((fighter) => total(firstCount(fighter, options)));
    const pass = Math.max(...counts) - Math.min(...counts) + 1;
    return fighters.filter(acts).flatMap((fighter): Placement[] => {
      const [who, first] = [fighter.id, firstCount(fighter, options)];
      if (isTimed(fighter.action) && fighter.rounds) {
        const roundsLater = fighter.rounds - 1;
        return [{ who, kind: "effect", time: clock.length + 1, roundsLater, why: { notes: [["roundsEnd"]] } }];
      }
      if (isTimed(fighter.action)) return [{ who, kind: "effect", time: total(first), why: { sum: first } }];
      return range(fighter.blows).map((i) => {
        const sum: Term[] = i ? [...first, ["laterBlow", i * pass]] : first;
        const kind = traitsOf(fighter.action).moves ? "move" : "blow";
        return { who, kind, time: total(sum), nth: i + 1, of: fighter.blows, why: { sum } };
      });
    });
  },
  placesAlone: ({ action, blows, rounds }) => (isTimed(action) ? !rounds : blows <= 1),
  rank: (_kind, fighter, _time, { ties }) => [
    0,
    ...tieRank(ties, { speed: speedOf(fighter), dexterity: -fighter.dexterity }),
  ],
};
