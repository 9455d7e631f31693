import { range } from "../../../util/index.ts";
import { traitsOf, type Term } from "../../model/index.ts";
import { switchOption } from "../options.ts";
import { atLeastOne, moveTerms, total } from "../sums.ts";
import type { Fighter, RoundFacts, Rules } from "../types.ts";
import {
  afterLanding,
  closed,
  noted,
  placeFromBase,
  placesAlone,
  rankInSegment,
  SEGMENT_USES,
  segmentClock,
  segmentOptions,
  speedOfFactor,
  speedTerms,
  type InSegment,
  type SegmentOptions,
} from "./by-segment.ts";
import { withMeetings } from "./meeting.ts";

type Options = SegmentOptions & { closingStrikes: boolean };

function baseOf(fighter: Fighter, { dice, options }: RoundFacts<Options>): Term {
  const others = Object.entries(dice).flatMap(([side, die]) => (side === fighter.side ? [] : die));
  return options.wins === "high" && others.length ? ["otherDie", Math.max(...others)] : ["die", fighter.die];
}

function placeOne(declared: Fighter, round: RoundFacts<Options>): InSegment[] {
  const { dice, options } = round;
  const base = baseOf(declared, round);
  const { charges, shoots } = traitsOf(declared.action);
  if (declared.gap && !charges && !options.closingStrikes) {
    return placeFromBase({ ...declared, action: "move" }, base, options, () => []).map((move) =>
      noted(move, ["closesOnly"]),
    );
  }
  const fighter = closed(declared, options);
  // Whoever's die it is, the highest one is some side's base.
  const latest = Math.max(...Object.values(dice));
  const reaction: Term[] = shoots && fighter.reaction ? [["reaction", -fighter.reaction]] : [];
  const first = [...atLeastOne([base, ...reaction, ...speedTerms(fighter, options)]), ...moveTerms(fighter)];
  const waited: Term[] = total(first) < latest ? [["latestBase", latest]] : first;
  return placeFromBase(fighter, base, options, () =>
    range(fighter.blows).map((i) => (i ? [...waited, ["laterBlow", i * options.spacing]] : first)),
  );
}

/** OSRIC: a side acts in the segment that the other side rolled. */
export const osric: Rules<Options> = {
  id: "osric",
  name: "BLOW.rules.osric",
  about: "BLOW.about.osric",
  systems: ["ars"],
  unit: "segment",
  options: [...segmentOptions("high", false, 1), switchOption("closingStrikes", false)],
  clock: segmentClock,
  dice: { by: "side", readsOthers: ({ wins }) => wins === "high" },
  surprise: true,
  routineIsOneBlow: true,
  speedOfFactor,
  scheduling: "by-round",
  spellTable: true,
  uses: SEGMENT_USES,
  place: (fighters, round) =>
    withMeetings(
      fighters,
      round,
      (fighter) => baseOf(fighter, round)[1],
      (some) =>
        afterLanding(
          some.flatMap((fighter) => placeOne(fighter, round)),
          some,
        ),
    ),
  placesAlone,
  rank: rankInSegment,
};
