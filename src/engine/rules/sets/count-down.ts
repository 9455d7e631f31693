import { traitsOf, type Term } from "../../model/index.ts";
import { choiceOption, numberOption, switchOption, tieOption, tieRank } from "../options.ts";
import { costAt, modifierTerms, total } from "../sums.ts";
import { EFFECTS, type Fighter, type Placement, type Rules } from "../types.ts";

type Options = { roundSeconds: number; die: number; cost: number; passes: boolean; ties: string };

/** What a round is taken to last, for a duration in seconds or rounds and for a spell that outlasts the count. */
const COUNTS = 30;

const costOf = ({ speed = 0, rate }: Fighter, { cost }: Options): number => costAt(speed > 0 ? speed : cost, rate);

function opening(fighter: Fighter, options: Options): Term[] {
  const { next, last, landing, die } = fighter;
  const cost: Term = ["cost", -(last?.cost ? costAt(last.cost, fighter.rate) : costOf(fighter, options))];
  if (next !== undefined) return [["standing", next]];
  if (last) return [["lastBlow", last.time], cost];
  const rolled: Term[] = [["roll", die], ...modifierTerms(fighter)];
  return landing !== undefined && landing + cost[1] < total(rolled) ? [["landing", landing], cost] : rolled;
}

/** Shots as in Feng Shui, and passes as in Shadowrun: each blow is paid for out of a count that was rolled. */
export const countDown: Rules<Options> = {
  id: "count-down",
  name: "BLOW.rules.count-down",
  about: "BLOW.about.count-down",
  systems: ["shadowrun5e"],
  unit: "count",
  options: [
    numberOption("roundSeconds", 3, 1, 600),
    numberOption("die", 6, 2, 100),
    numberOption("cost", 3, 1, 100),
    switchOption("passes", false),
    tieOption("none", "speed", "dexterity"),
    // Whoever holds has no next blow for the hold to lapse at.
    choiceOption("holdLapses", "round", ["round", "never"]),
  ],
  presets: [{ name: "BLOW.preset.passes", options: { passes: true, cost: 10 } }],
  clock: ({ roundSeconds, passes }) => ({
    length: COUNTS,
    seconds: roundSeconds,
    segment: 2 * COUNTS,
    down: true,
    passes,
  }),
  dice: { by: "combatant", formula: ({ dice }, { die }) => `${dice}d${die}` },
  scheduling: "falling-count",
  noFactors: true,
  uses: ["dice", "modifier", "weapon", "speed", "dexterity"],
  place: (fighters, { options }) =>
    fighters.flatMap((fighter) => {
      const blows: Placement[] = [];
      const firstPass = (fighter.pass ?? 1) + (fighter.last ? 1 : 0);
      for (let sum = opening(fighter, options); total(sum) > 0;) {
        const pass = options.passes ? firstPass + blows.length : undefined;
        const casts = !blows.length && traitsOf(fighter.action).occupies && fighter.time > 0;
        const casting: Term[] = casts ? [["time", -fighter.time]] : [];
        const unarmed = !blows.length && fighter.atOnce;
        const cost = costOf(unarmed ? { ...fighter, speed: fighter.actionSpeed } : fighter, options);
        blows.push({ who: fighter.id, kind: "blow", time: total(sum), pass, why: { sum } });
        sum = [["lastBlow", total(sum)], ...casting, ["cost", -cost]];
      }
      return blows;
    }),
  placesAlone: () => true,
  rank(kind, fighter, _time, options) {
    if (kind === "effect") return EFFECTS;
    return [0, ...tieRank(options.ties, { speed: costOf(fighter, options), dexterity: -fighter.dexterity })];
  },
};
