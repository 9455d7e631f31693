import { range } from "../../../util/index.ts";
import { traitsOf, type Term } from "../../model/index.ts";
import { numberOption, tieOption, tieRank } from "../options.ts";
import { atLeastOne, delayTerm, moveTerms, total } from "../sums.ts";
import { EFFECTS, type Fighter, type PlacedKind, type Rules } from "../types.ts";
import { afterLanding, type InSegment } from "./by-segment.ts";

type Options = { roundSeconds: number; ranks: number; reload: number; ties: string };

/** The highest score of each band. A score's rank is the number of these that it does not pass. */
const DEXTERITY_BANDS = [5, 8, 12, 15, 18];
const SIZE_BANDS = [6, 14, 21];
const rankOf = (score: number, bands: number[]): number => bands.filter((most) => score <= most).length;

function blowTerms({ size, speed, weapon }: Fighter): Term[] {
  const delay = Math.ceil(speed ?? 0);
  return [["sizeRank", rankOf(size, SIZE_BANDS)], ...(delay ? [delayTerm(delay, weapon)] : [])];
}

function placeOne(fighter: Fighter, { ranks, reload }: Options): InSegment[] {
  const { idle, moves, timed, shoots } = traitsOf(fighter.action);
  if (idle || fighter.landing === Infinity) return [];
  const dexterity: Term = ["dexterityRank", rankOf(fighter.dexterity, DEXTERITY_BANDS)];
  const placed = (kind: PlacedKind, sum: Term[]): InSegment => ({
    who: fighter.id,
    kind,
    time: total(sum),
    why: { sum },
  });
  if (moves) return [{ ...placed("move", atLeastOne([dexterity])), nth: 1 }];
  if (timed) return [placed("begin", atLeastOne([dexterity, ...moveTerms(fighter)]))];

  const own = shoots ? [dexterity] : [dexterity, ...blowTerms(fighter)];
  const first = atLeastOne([...own, ...moveTerms(fighter)]);
  const gap = Math.max(1, total(own) + (shoots ? reload : 0));
  return range(shoots ? ranks : fighter.blows)
    .map((i) => placed("blow", i ? [...first, ["laterBlow", i * gap]] : first))
    .filter(({ time }) => time <= ranks)
    .map((blow, i, { length }) => ({ ...blow, nth: i + 1, of: length }));
}

/** Strike ranks, as in RuneQuest: no dice, and the quick, the large and the long-armed strike first. */
export const strikeRanks: Rules<Options> = {
  id: "strike-ranks",
  name: "BLOW.rules.strike-ranks",
  about: "BLOW.about.strike-ranks",
  systems: ["rqg"],
  unit: "count",
  unitName: "rank",
  options: [
    numberOption("roundSeconds", 12, 1, 600),
    numberOption("ranks", 12, 2, 60),
    numberOption("reload", 5, 1, 60),
    tieOption("dexterity", "dexterity", "speed"),
  ],
  clock: ({ ranks, roundSeconds }) => ({ length: ranks, seconds: roundSeconds, segment: 6 }),
  scheduling: "by-round",
  declaresFirst: true,
  noFactors: true,
  uses: ["blows", "weapon", "speed", "dexterity", "size", "move", "routine"],
  place: (fighters, { options }) =>
    afterLanding(
      fighters.flatMap((fighter) => placeOne(fighter, options)),
      fighters,
    ),
  placesAlone: () => true,
  rank: (kind, { dexterity, speed = 0 }, _time, { ties }) =>
    kind === "effect" ? EFFECTS : [0, ...tieRank(ties, { dexterity: -dexterity, speed })],
};
