import { range } from "../../util/index.ts";
import { traitsOf } from "../actions.ts";
import type { Term } from "../fight.ts";
import {
  afterLanding,
  moveTerms,
  placeFromBase,
  rankInSegment,
  segmentClock,
  segmentOptions,
  speedOfFactor,
  speedTerms,
  type SegmentOptions,
} from "./by-segment.ts";
import { atLeastOne, total } from "./sums.ts";
import type { Rules } from "./types.ts";

/** OSRIC: a side acts in the segment that the other side rolled. */
export const osric: Rules<SegmentOptions> = {
  id: "osric",
  name: "BLOW.rules.osric",
  unit: "segment",
  options: segmentOptions("high", false, 1),
  clock: segmentClock,
  dice: { by: "side", readsOthers: ({ wins }) => wins === "high" },
  surprise: true,
  routineIsOneBlow: true,
  speedOfFactor,
  uses: ["blows", "weapon", "speed", "reaction", "dexterity", "routine", "move"],
  place(actors, { dice, options }) {
    // Whoever's die it is, the highest one is some side's base.
    const latest = Math.max(...Object.values(dice));
    const placements = actors.flatMap((actor) => {
      const others = Object.entries(dice).flatMap(([side, die]) => (side === actor.side ? [] : die));
      const base: Term =
        options.wins === "high" && others.length ? ["otherDie", Math.max(...others)] : ["die", actor.die];
      const reaction: Term[] = traitsOf(actor.action).shoots && actor.reaction ? [["reaction", -actor.reaction]] : [];
      const first = [...atLeastOne([base, ...reaction, ...speedTerms(actor, options)]), ...moveTerms(actor)];
      const waited: Term[] = total(first) < latest ? [["latestBase", latest]] : first;
      return placeFromBase(actor, base, options, () =>
        range(actor.blows).map((i) => (i ? [...waited, ["laterBlow", i * options.spacing]] : first)),
      );
    });
    return afterLanding(placements, actors);
  },
  rank: rankInSegment,
};
