import { groupBy, range } from "../../util/index.ts";
import { isStrike } from "../actions.ts";
import type { Term } from "../fight.ts";
import {
  afterLanding,
  moveTerms,
  placeFromBase,
  rankInSegment,
  segmentClock,
  segmentOptions,
  shifted,
  speedOfFactor,
  speedTerms,
  type InSegment,
  type SegmentOptions,
} from "./by-segment.ts";
import { dieAsTime, switchOption } from "./options.ts";
import { atLeastOne, dieTerm, total } from "./sums.ts";
import type { Actor, RoundFacts, Rules } from "./types.ts";

type Options = SegmentOptions & { firstAndLast: boolean };

/** Between the begins and the other blows of a segment. */
const LEADING = [1];

function placeOne(actor: Actor, options: Options): InSegment[] {
  const base: Term = dieTerm(actor.die, options);
  const [speed, move] = [speedTerms(actor, options), moveTerms(actor)];
  return placeFromBase(actor, base, options, () => {
    if (actor.blows === 1) return [atLeastOne([base, ...move, ...speed])];
    const first = [...atLeastOne([base, ...speed, ["severalBlows", -2]]), ...move];
    const gap = total(first) + options.spacing * (actor.blows - 1) > options.segments ? 1 : options.spacing;
    return range(actor.blows).map((i) => (i ? [...first, ["laterBlow", gap * i]] : first));
  });
}

/** The side with the most attacks strikes before the enemy's first blow, and again after the enemy's die. */
function firstAndLast(placements: InSegment[], { everyone, dice, options }: RoundFacts<Options>): InSegment[] {
  const strikers = everyone().filter((actor) => isStrike(actor.action) && actor.landing !== Infinity);
  const most = Math.max(...strikers.map((actor) => actor.blows));
  const [leaders, rivals] = groupBy(
    strikers.filter((actor) => actor.blows === most),
    (actor) => actor.side,
  ).values();
  const side = leaders?.[0]?.side;
  const enemyBlows = strikers
    .filter((actor) => actor.side !== side)
    .flatMap((actor) => placeOne(actor, options)[0] ?? []);
  if (most < 2 || !leaders || rivals || enemyBlows.length === 0) return placements;

  const earliest = Math.min(...enemyBlows.map((blow) => blow.time));
  const enemyDice = Object.entries(dice).flatMap(([each, die]) => (each === side ? [] : dieAsTime(die, options)));
  const closing = Math.min(Math.max(...enemyDice) + 1, options.segments);
  const favoured = new Set(leaders.filter((actor) => !actor.move).map((actor) => actor.id));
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
  unit: "segment",
  options: [...segmentOptions("low", true, 2), switchOption("firstAndLast", true)],
  clock: segmentClock,
  dice: { by: "side" },
  surprise: true,
  speedOfFactor,
  uses: ["blows", "weapon", "speed", "reaction", "dexterity", "routine", "move"],
  place(actors, round) {
    const placements = actors.flatMap((actor) => placeOne(actor, round.options));
    const asDiceFall = round.options.firstAndLast && round.now === undefined;
    return afterLanding(asDiceFall ? firstAndLast(placements, round) : placements, actors);
  },
  rank: rankInSegment,
};
