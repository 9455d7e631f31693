import { traitsOf, type Term } from "../../model/index.ts";
import { choiceOption, dieOptions, numberOption, switchOption, tieOption, tieRank } from "../options.ts";
import { atLeastOne, costAt, dieTerm, modifierTerms, total } from "../sums.ts";
import { EFFECTS, type Fighter, type Placement, type RoundFacts, type Rules } from "../types.ts";

type Options = { roundLength: number; die: number; wins: string; ties: string; weaponSpeed: boolean };

function speedOf({ speed, factor, rate }: Fighter, options: Options): number {
  return costAt(speed ?? (options.weaponSpeed ? factor : undefined) ?? 5, rate);
}

/** Sums are in the fight's own counts, which never restart. */
function opening(fighter: Fighter, { options, units, now = 0 }: RoundFacts<Options>): Term[] {
  if (fighter.next !== undefined) return [["standing", units + fighter.next]];
  if (fighter.last) {
    const { time, cost } = fighter.last;
    const sum: Term[] = [
      ["lastBlow", units + time],
      cost ? ["cost", costAt(cost, fighter.rate)] : ["speed", speedOf(fighter, options)],
    ];
    const behind = units + now + 1 - total(sum);
    return behind > 0 ? [...sum, ["goneBy", behind]] : sum;
  }
  const rolled = atLeastOne([dieTerm(fighter.die, options), ...modifierTerms(fighter)]);
  return units + now ? [...rolled, ["presentCount", units + now]] : rolled;
}

/** A running clock, as in HackMaster, Exalted and Splittermond: each blow costs counts. */
export const countUp: Rules<Options> = {
  id: "count-up",
  name: "BLOW.rules.count-up",
  about: "BLOW.about.count-up",
  systems: ["hackmaster5e", "splittermond"],
  unit: "count",
  options: [
    numberOption("roundLength", 10, 1, 120),
    ...dieOptions(12, "low"),
    tieOption("none", "speed", "dexterity"),
    switchOption("weaponSpeed", true),
    // Whoever holds has no next blow for the hold to lapse at.
    choiceOption("holdLapses", "never", ["round", "never"]),
  ],
  clock: ({ roundLength }) => ({ length: roundLength, seconds: roundLength, segment: 6, running: true }),
  dice: { by: "combatant", once: true, anyRoll: true },
  scheduling: "running-clock",
  uses: ["weapon", "speed", "modifier", "dexterity"],
  place: (fighters, round) =>
    fighters.flatMap((fighter) => {
      const blows: Placement[] = [];
      // The last one is past the round's end, and keeps the creature's place on the clock.
      for (let sum = opening(fighter, round); ;) {
        const time = total(sum) - round.units;
        blows.push({ who: fighter.id, kind: "blow", time, why: { sum } });
        if (time > round.clock.length) return blows;
        const casting: Term[] = blows.length === 1 && traitsOf(fighter.action).occupies ? [["time", fighter.time]] : [];
        const unarmed = blows.length === 1 && fighter.atOnce;
        const paying = unarmed ? { ...fighter, speed: fighter.actionSpeed, factor: undefined } : fighter;
        sum = [["lastBlow", total(sum)], ...casting, ["speed", speedOf(paying, round.options)]];
      }
    }),
  placesAlone: () => true,
  rank(kind, fighter, _time, options) {
    if (kind === "effect") return EFFECTS;
    return [0, ...tieRank(options.ties, { speed: speedOf(fighter, options), dexterity: -fighter.dexterity })];
  },
};
