// Parting blows: one more for each enemy in melee with a creature that flees, just before it first moves.
import { defined, findIn } from "../../util/index.ts";
import {
  compareMoments,
  DEFAULT_ACTION,
  isIn,
  isLive,
  isOccupying,
  isPast,
  isUnplayed,
  placeOf,
  restOf,
  traitsOf,
  withRest,
  type Creature,
  type Fight,
  type FightEvent,
  type Moment,
} from "../model/index.ts";
import { gapAt } from "../rules/index.ts";
import { idMaker, withAction } from "./events.ts";
import { declarationOf, fighterOf, rulesetFor } from "./fighters.ts";

/** Less than any two ranks differ by. */
const A_HAIR = 2 ** -24;

/** The melee range under rules that have no option for it. */
const USUAL_REACH = 10;

const justBefore = (moment: Moment): Moment => ({
  ...placeOf(moment),
  rank: [...moment.rank.slice(0, -1), (moment.rank.at(-1) ?? 0) - A_HAIR],
});

/** By creature: the first move of its flight in this round, whether or not it has been made. */
function flightsIn({ round }: Fight): Map<string, FightEvent> {
  const moves = round.events.filter(
    (event) => event.kind === "move" && traitsOf(event.action).flees && !event.lost && event.round === round.number,
  );
  return new Map(moves.toReversed().map((move) => [move.who!, move]));
}

/** The moment for a parting blow at this creature, if it has yet to get away. */
export function partingMoment(fight: Fight, who: string | undefined): Moment | undefined {
  const move = flightsIn(fight).get(who ?? "");
  return move && !move.held && !isPast(fight.round, move.id) ? justBefore(move) : undefined;
}

function quarryOf(fight: Fight, enemy: Creature): string | undefined {
  const { action, target, move, measured, distance = measured } = declarationOf(fight, enemy.id);
  const { meleeRange = USUAL_REACH } = rulesetFor(fight.round).options;
  const isEngaged = action === DEFAULT_ACTION && (move ?? gapAt(distance, { meleeRange })) === 0;
  return isEngaged && findIn(fight.roster, target)?.side !== enemy.side ? target : undefined;
}

/** Whether a spell from an earlier round still occupies it then. */
const isCasting = ({ round }: Fight, who: string, moment: Moment): boolean =>
  restOf(round).some(
    (event) => event.who === who && isOccupying(event) && isLive(event) && compareMoments(event, moment) > 0,
  );

/** Brings the parting blows into line with the declarations, and with where each flight begins. */
export function withPartingBlows(fight: Fight): Fight {
  const { round } = fight;
  if (fight.phase !== "play" || !rulesetFor(round).options.partingBlows) return fight;
  const flights = flightsIn(fight);
  const parting = round.events.filter((event) => event.parting);
  if (flights.size + parting.length === 0) return fight;
  const moments = new Map([...flights.keys()].map((id) => [id, partingMoment(fight, id)]));
  const rest = restOf(round).flatMap((event): FightEvent | [] => {
    if (!event.parting || event.was || event.held || !isUnplayed(round, event)) return event;
    const moment = moments.get(event.target!);
    // Those who strike together all strike, even if the first of them has felled it.
    const isUnderWay = parting.some(
      (each) => !isUnplayed(round, each) && !each.lost && compareMoments(each, event) === 0,
    );
    if (isUnderWay) return event;
    const byRule = event.why.notes?.[0]?.[0] === "parting";
    if (!moment || (byRule && quarryOf(fight, findIn(fight.roster, event.who)!) !== event.target)) return [];
    return compareMoments(event, moment) === 0 ? event : { ...event, ...moment };
  });
  for (const enemy of fight.roster.filter(isIn)) {
    const target = quarryOf(fight, enemy);
    const moment = moments.get(target ?? "");
    if (!moment || parting.some((each) => each.who === enemy.id && each.target === target)) continue;
    if (isCasting(fight, enemy.id, moment)) continue;
    const id = idMaker(round, enemy.id, round.events)();
    const bare = {
      id,
      who: enemy.id,
      kind: "blow",
      ...moment,
      origin: round.number,
      extra: true,
      parting: true,
    } as const;
    rest.push(defined(withAction(fight, { ...bare, why: { notes: [["parting"]] } }, fighterOf(fight, enemy), "blow")));
  }
  const before = restOf(round);
  return rest.length === before.length && rest.every((event, i) => event === before[i]) ? fight : withRest(fight, rest);
}
