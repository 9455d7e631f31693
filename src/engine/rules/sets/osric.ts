import { range } from "../../../util/index.ts";
import { traitsOf, type Term } from "../../model/index.ts";
import { atLeastOne, total } from "../sums.ts";
import type { Rules } from "../types.ts";
import {
  afterLanding,
  moveTerms,
  placeFromBase,
  placesAlone,
  rankInSegment,
  segmentClock,
  segmentOptions,
  speedOfFactor,
  speedTerms,
  type SegmentOptions,
} from "./by-segment.ts";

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
  scheduling: "by-round",
  uses: ["blows", "weapon", "speed", "reaction", "dexterity", "routine", "move"],
  place(fighters, { dice, options }) {
    // Whoever's die it is, the highest one is some side's base.
    const latest = Math.max(...Object.values(dice));
    const placements = fighters.flatMap((fighter) => {
      const others = Object.entries(dice).flatMap(([side, die]) => (side === fighter.side ? [] : die));
      const base: Term =
        options.wins === "high" && others.length ? ["otherDie", Math.max(...others)] : ["die", fighter.die];
      const reaction: Term[] =
        traitsOf(fighter.action).shoots && fighter.reaction ? [["reaction", -fighter.reaction]] : [];
      const first = [...atLeastOne([base, ...reaction, ...speedTerms(fighter, options)]), ...moveTerms(fighter)];
      const waited: Term[] = total(first) < latest ? [["latestBase", latest]] : first;
      return placeFromBase(fighter, base, options, () =>
        range(fighter.blows).map((i) => (i ? [...waited, ["laterBlow", i * options.spacing]] : first)),
      );
    });
    return afterLanding(placements, fighters);
  },
  placesAlone,
  rank: rankInSegment,
};
