import { groupBy, range } from "../../../util/index.ts";
import { isPlainStrike, type Term } from "../../model/index.ts";
import { dieAsTime, switchOption } from "../options.ts";
import { atLeastOne, dieTerm, moveTerms, total } from "../sums.ts";
import type { Fighter, RoundFacts, Rules } from "../types.ts";
import {
  afterLanding,
  closed,
  LEADING,
  placeFromBase,
  placesAlone,
  rankInSegment,
  SEGMENT_USES,
  segmentClock,
  segmentOptions,
  shifted,
  speedOfFactor,
  speedTerms,
  type InSegment,
  type SegmentOptions,
} from "./by-segment.ts";
import { withMeetings } from "./meeting.ts";

type Options = SegmentOptions & { firstAndLast: boolean };

function placeOne(declared: Fighter, options: Options): InSegment[] {
  const fighter = closed(declared, options);
  const base: Term = dieTerm(fighter.die, options);
  const [speed, move] = [speedTerms(fighter, options), moveTerms(fighter)];
  return placeFromBase(fighter, base, options, () => {
    if (fighter.blows === 1) return [atLeastOne([base, ...move, ...speed])];
    const first = [...atLeastOne([base, ...speed, ["severalBlows", -2]]), ...move];
    const gap = total(first) + options.spacing * (fighter.blows - 1) > options.segments ? 1 : options.spacing;
    return range(fighter.blows).map((i) => (i ? [...first, ["laterBlow", gap * i]] : first));
  });
}

/** The side with the most attacks strikes before the enemy's first blow, and again after the enemy's die. */
function firstAndLast(placements: InSegment[], { everyone, dice, options }: RoundFacts<Options>): InSegment[] {
  const strikers = everyone().filter(({ action, landing }) => isPlainStrike(action) && landing !== Infinity);
  const most = Math.max(...strikers.map((fighter) => fighter.blows));
  const [leaders, rivals] = groupBy(
    strikers.filter((fighter) => fighter.blows === most),
    (fighter) => fighter.side,
  ).values();
  const side = leaders?.[0]?.side;
  const enemyBlows = strikers
    .filter((fighter) => fighter.side !== side)
    .flatMap((fighter) => placeOne(fighter, options)[0] ?? []);
  if (most < 2 || !leaders || rivals || enemyBlows.length === 0) return placements;

  const earliest = Math.min(...enemyBlows.map((blow) => blow.time));
  const enemyDice = Object.entries(dice).flatMap(([each, die]) => (each === side ? [] : dieAsTime(die, options)));
  const closing = Math.min(Math.max(...enemyDice) + 1, options.segments);
  const favoured = new Set(leaders.filter((fighter) => !fighter.move && !fighter.gap).map((fighter) => fighter.id));
  return placements.map((blow) => {
    if (!favoured.has(blow.who)) return blow;
    if (blow.nth === 1 && earliest === 1) return { ...shifted(blow, 1, ["goesFirst"]), rank: LEADING };
    if (blow.nth === 1 && blow.time >= earliest) return shifted(blow, earliest - 1, ["goesFirst"]);
    return blow.nth === most && blow.time < closing ? shifted(blow, closing, ["goesLast"]) : blow;
  });
}

/** Segment of action, for AD&D 1e: a side's own die is its base segment. */
export const segments: Rules<Options> = {
  id: "segments",
  name: "BLOW.rules.segments",
  about: "BLOW.about.segments",
  systems: ["ars", "hyp3e"],
  unit: "segment",
  options: [...segmentOptions("low", true, 2), switchOption("firstAndLast", true)],
  clock: segmentClock,
  dice: { by: "side" },
  surprise: true,
  speedOfFactor,
  scheduling: "by-round",
  spellTable: true,
  uses: SEGMENT_USES,
  place(fighters, round) {
    const asDiceFall = round.options.firstAndLast && round.now === undefined;
    const placeEach = (some: readonly Fighter[]): InSegment[] => {
      const placements = some.flatMap((fighter) => placeOne(fighter, round.options));
      return afterLanding(asDiceFall ? firstAndLast(placements, round) : placements, some);
    };
    return withMeetings(fighters, round, ({ die }) => die, placeEach);
  },
  placesAlone,
  rank: rankInSegment,
};
