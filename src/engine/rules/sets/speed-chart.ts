import { range } from "../../../util/index.ts";
import { switchOption, tieOption, tieRank } from "../options.ts";
import { EFFECTS, type Placement, type Rules } from "../types.ts";

type Options = { ties: string; recovery: boolean };

const SEGMENTS = 12;

function phases(speed: number): number[] {
  return speed === 1 ? [7] : range(speed, 1).map((k) => Math.ceil((SEGMENTS * k) / speed));
}

/** The speed chart of the HERO System: twelve one-second segments, of which SPD picks a creature's own. */
export const speedChart: Rules<Options> = {
  id: "speed-chart",
  name: "BLOW.rules.speed-chart",
  about: "BLOW.about.speed-chart",
  systems: ["hero6efoundryvttv2"],
  unit: "segment",
  options: [
    tieOption("dexterity", "dexterity", "blows"),
    switchOption("recovery", true),
    switchOption("moveAbandons", true),
  ],
  clock: () => ({ length: SEGMENTS, seconds: SEGMENTS, segment: 1, roundsPerTurn: 1 }),
  scheduling: "spent-blows",
  blows: { least: 1, most: SEGMENTS, whole: true },
  uses: ["blows", "dexterity", "weapon", "routine"],
  place: (fighters, { number, options }) =>
    fighters.flatMap(({ id: who, blows: speed, dexterity }): Placement[] => {
      const times = number === 1 ? [SEGMENTS] : phases(speed);
      const blows = times.map((time, i): Placement => {
        const key = number === 1 ? "firstTwelve" : "phase";
        return { who, kind: "blow", time, nth: i + 1, of: times.length, why: { notes: [[key, { speed, dexterity }]] } };
      });
      const recovery: Placement = { who, kind: "recovery", time: SEGMENTS, why: { notes: [["recovery"]] } };
      return options.recovery ? [...blows, recovery] : blows;
    }),
  placesAlone: () => true,
  rank(kind, fighter, _time, { ties }) {
    if (kind === "effect") return EFFECTS;
    return kind === "recovery" ? [1] : [0, ...tieRank(ties, { dexterity: -fighter.dexterity, blows: fighter.blows })];
  },
};
