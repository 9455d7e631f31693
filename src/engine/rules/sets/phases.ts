import { traitsOf, type Dice } from "../../model/index.ts";
import { meleeRangeOption } from "../closing.ts";
import { numberOption, orderOption, partsOfOrder, surpriseOptions, switchOption } from "../options.ts";
import { tenMinutes } from "../sums.ts";
import type { Fighter, PlacedKind, Placement, Rules, TimeName } from "../types.ts";

type Options = { roundSeconds: number; order: string; interleave: boolean };

/** What a round is taken to last, for a duration: the phases of two ranks. */
const PHASES = 10;

/** The round's phases in the order played. Sides with the same die are one rank, and with no dice there is one rank. */
function phasesOf(dice: Dice, { order, interleave }: Options): { phase: string; sides: string[] }[] {
  const rolled = [...new Set(Object.values(dice))].sort((a, b) => b - a);
  const ranks = rolled.length ? rolled.map((die) => Object.keys(dice).filter((side) => dice[side] === die)) : [[]];
  const usual = interleave
    ? partsOfOrder(order).flatMap((phase) => ranks.map((sides) => ({ phase, sides })))
    : ranks.flatMap((sides) => partsOfOrder(order).map((phase) => ({ phase, sides })));
  return [...usual, ...ranks.map((sides) => ({ phase: "slow", sides }))];
}

function placeOne(fighter: Fighter, number: number, timeOf: (phase: string) => number): Placement[] {
  const { idle, moves, timed, shoots } = traitsOf(fighter.action);
  const placed = (kind: PlacedKind, phase: string, note?: string): Placement => ({
    who: fighter.id,
    kind,
    time: timeOf(phase),
    why: note ? { notes: [[note]] } : {},
  });
  if (idle || fighter.landing !== undefined) return [];
  if (timed) {
    const later = Math.ceil(fighter.time / PHASES) - 1;
    return [
      later > 0 ? { ...placed("effect", "magic", "lastMagic"), round: number + later } : placed("effect", "magic"),
    ];
  }
  const move = (note?: string): Placement => ({ ...placed("move", "movement", note), nth: 1 });
  if (moves) return [move()];
  if (fighter.gap > fighter.movement) return [move("closesOnly")];
  const blow = fighter.slow ? placed("blow", "slow", "slow") : placed("blow", shoots ? "missiles" : "melee");
  const strikes = fighter.blows > 1 ? fighter.blows : undefined;
  return [...(fighter.gap ? [move("closes")] : []), { ...blow, nth: 1, strikes }];
}

/** Side initiative in phases, as in B/X: the side with the higher die moves, shoots, casts and strikes, and then the next. */
export const phases: Rules<Options> = {
  id: "phases",
  name: "BLOW.rules.phases",
  about: "BLOW.about.phases",
  systems: ["ose", "ose-dev"],
  unit: "count",
  unitName: "phase",
  options: [
    orderOption("order", "movement-missiles-magic-melee"),
    switchOption("interleave", false),
    numberOption("roundSeconds", 10, 1, 600),
    meleeRangeOption(5),
    ...surpriseOptions(),
  ],
  clock: ({ roundSeconds: seconds }) => ({
    length: PHASES,
    seconds,
    segment: (6 * PHASES) / seconds,
    roundsPerTurn: tenMinutes(seconds),
    open: true,
  }),
  dice: { by: "side" },
  scheduling: "by-round",
  surprise: true,
  surpriseRound: true,
  timeOptional: true,
  routineIsOneBlow: true,
  noFactors: true,
  movement: 40,
  uses: ["blows", "weapon", "routine", "slow", "movement"],
  times: (dice, options) =>
    phasesOf(dice, options).map(({ phase, sides }): TimeName => ({
      name: `BLOW.phase.${phase}`,
      sides,
      spells: phase === "magic",
    })),
  place(fighters, { number, dice, options }) {
    const all = phasesOf(dice, options);
    const timeOf = (side: string, phase: string): number =>
      all.findIndex((each) => each.phase === phase && each.sides.includes(side)) + 1;
    return fighters.flatMap((fighter) => placeOne(fighter, number, (phase) => timeOf(fighter.side, phase)));
  },
  placesAlone: () => true,
  rank: () => [0],
};
