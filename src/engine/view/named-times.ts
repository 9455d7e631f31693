// The names of times, as far as a viewer may know the sides in them.
import { memoize } from "../../util/index.ts";
import {
  approx,
  findSide,
  isLive,
  pastOf,
  type Dice,
  type FightEvent,
  type Place,
  type Round,
} from "../model/index.ts";
import { rulesetOf, type TimeName } from "../rules/index.ts";
import { timeNames } from "../scheduling/index.ts";
import type { Sight } from "./sight.ts";
import type { PlaceView, TimeNameView } from "./types.ts";

const ROUND_END: TimeNameView = { name: "BLOW.time.roundEnd", sides: [] };

const viewsOf = memoize((sight: Sight) =>
  memoize((names: readonly TimeName[]): TimeNameView[] => {
    const seen = new Set(sight.roster.flatMap(({ id, side }) => (sight.sees(id) ? side : [])));
    return names.map(({ name, sides = [] }) => ({
      name,
      sides: sight.sides.filter(({ id }) => sides.includes(id) && (sight.viewer.gm || seen.has(id))),
    }));
  }),
);

/** Dice that change in mid-round renumber its times. What had been played keeps the name that it had. */
function diceAt({ sides }: Sight, round: Round, event: FightEvent): Dice {
  const changes = round.rulings.filter(({ command, played }) => command.type === "dice" && played !== null);
  const position = changes.length ? pastOf(round).filter(isLive).indexOf(event) : -1;
  if (position < 0 || changes.every(({ played }) => played! <= position)) return round.dice;
  const since = changes.flatMap(({ command, played }) =>
    played! <= position ? Object.entries(command.dice as Dice) : [],
  );
  return {
    ...round.opening?.dice,
    ...Object.fromEntries(since.map(([key, die]) => [findSide(sides, key)?.id ?? key, die])),
  };
}

export function nameOf(sight: Sight, round: Round, place: Place | FightEvent): TimeNameView | undefined {
  const { rules, clock } = rulesetOf(round.rules);
  if (!rules.times) return undefined;
  const names = timeNames(round, place.round, "id" in place ? diceAt(sight, round, place) : round.dice);
  const at = approx(place.time);
  if (!names) return undefined;
  return clock.open && at > names.length ? ROUND_END : viewsOf(sight)(names)[at - 1];
}

/** The round's named times, less those that belong only to sides that this viewer does not know of. */
export function namedTimesOf(sight: Sight, round: Round): Pick<PlaceView, "at" | "named">[] | undefined {
  const names = timeNames(round);
  return names && timesFor(sight)(names);
}

const timesFor = memoize((sight: Sight) =>
  memoize((names: readonly TimeName[]) =>
    viewsOf(sight)(names).flatMap((named, i) =>
      names[i]!.sides?.length && !named.sides.length ? [] : { at: i + 1, named },
    ),
  ),
);
