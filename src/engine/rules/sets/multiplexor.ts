import { range } from "../../../util/index.ts";
import { traitsOf, type Note } from "../../model/index.ts";
import { meleeRangeOption } from "../closing.ts";
import { numberOption, switchOption, tieOption, tieRank } from "../options.ts";
import { EFFECTS, type Fighter, type Placement, type Rules } from "../types.ts";

type Options = { roundSeconds: number; ties: string };

function pulses(fighter: Fighter, round: number, seconds: number): Placement[] {
  const note: Note = [fighter.gap ? "closes" : "pulse"];
  return range(seconds)
    .slice(round === 1 ? 1 : 0)
    .map((time) => ({ who: fighter.id, kind: "move", time, feet: fighter.pace, why: { notes: [note] } }));
}

function blows({ id, blows: of, dexterity, weaponLength }: Fighter, seconds: number): Placement[] {
  const initiative: Note = ["initiative", { dexterity, length: weaponLength, total: dexterity + weaponLength }];
  return range(of).map((k) => ({
    who: id,
    kind: "blow",
    time: `${seconds * k}/${of}`,
    nth: k + 1,
    of,
    why: { notes: [k === 0 ? initiative : ["spread", { seconds, k, of }]] },
  }));
}

/** The Events Multiplexor: each creature's blows are spread evenly over the round. */
export const multiplexor: Rules<Options> = {
  id: "multiplexor",
  name: "BLOW.rules.multiplexor",
  about: "BLOW.about.multiplexor",
  unit: "second",
  options: [
    numberOption("roundSeconds", 20, 1, 120),
    tieOption("blows-reach", "blows", "reach"),
    switchOption("moveAbandons", true),
    meleeRangeOption(5),
  ],
  clock: ({ roundSeconds }) => ({ length: roundSeconds, seconds: roundSeconds, segment: 6, continuous: true }),
  scheduling: "spent-blows",
  blows: { least: 1 / 2, most: 60 },
  uses: ["blows", "dexterity", "weapon", "weaponLength", "pace", "routine"],
  place: (fighters, { number, clock }) =>
    fighters.flatMap((fighter) => {
      const { idle, moves } = traitsOf(fighter.action);
      if (idle) return [];
      // One who is closing is given both, and the engine changes from pulses to blows where it arrives.
      return [
        ...(moves || fighter.gap ? pulses(fighter, number, clock.length) : []),
        ...(moves ? [] : blows(fighter, clock.length)),
      ];
    }),
  placesAlone: () => true,
  rank(kind, fighter, time, { ties }) {
    if (kind === "move") return [-2];
    if (kind === "effect") return EFFECTS;
    const reach = -(fighter.dexterity + fighter.weaponLength);
    return [0, ...tieRank(time === 0 ? "reach" : ties, { blows: fighter.blows, reach })];
  },
};
