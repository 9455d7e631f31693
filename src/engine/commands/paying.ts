// What changes a count out of turn: a cost that is paid, such as a dodge, and a corrected die or modifier.
import { defined } from "../../util/index.ts";
import { fields, id } from "../input/index.ts";
import {
  approx,
  editionOf,
  isIn,
  isLive,
  mapEvents,
  plus,
  refuse,
  restOf,
  withRest,
  withRound,
  type Fight,
  type FightEvent,
  type Reason,
  type Round,
  type Term,
} from "../model/index.ts";
import { total } from "../rules/index.ts";
import {
  asKind,
  creatureOf,
  momentAt,
  moveTo,
  offsetOf,
  place,
  placeAt,
  respend,
  rulesetFor,
  shownTime,
  withoutEvents,
} from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { blowCost } from "./results.ts";

/** The blows that a creature has yet to pay for. */
function blowsToCome({ round }: Fight, who: string): FightEvent[] {
  const { down } = rulesetFor(round).clock;
  return restOf(round).filter(
    (event) =>
      event.who === who && event.spot && isLive(event) && !event.finished && !(down && event.round > round.number),
  );
}

/** The creature's count is used up. Its next blow stays to be seen, as lost, and a spell waits for the next round. */
function useUp(fight: Fight, next: FightEvent, why: Reason): Fight {
  const gone = new Set([next, ...blowsToCome(fight, next.who!)].map((blow) => blow.id));
  const others = withoutEvents(fight, (event) => gone.has(event.begin ?? event.id));
  const blow = next.kind === "begin" ? defined({ ...asKind(next, "blow"), pinned: undefined }) : next;
  const lost: FightEvent = { ...blow, why, lost: { cause: "cancelled", paid: true } };
  return withRest(others, [...restOf(others.round), lost], fight.round.marker);
}

/** Puts a creature's next blow at the count that `sum` comes to, and so moves all that follow it. */
function recount(fight: Fight, next: FightEvent, sum: Term[]): Fight {
  const { round } = fight;
  const { down } = rulesetFor(round).clock;
  if (down && total(sum) <= 0) return useUp(fight, next, { sum });
  const later = (total(sum) - approx(shownTime(round, next))) * (down ? -1 : 1);
  const moment = momentAt(fight, next, placeAt(round, plus(offsetOf(round, next), later)));
  const moved = mapEvents(moveTo(fight, next, moment), (event) =>
    event.id === next.id ? { ...event, why: { sum } } : event,
  );
  return next.lost ? respend(moved, [next.who]) : moved;
}

function pay(fight: Fight, who: string, cost: number): Fight {
  const { round } = fight;
  const { clock, scheduling } = rulesetFor(round);
  const creature = creatureOf(fight, who);
  if (!scheduling.chained) refuse("noCost");
  if (fight.phase !== "play") refuse("notPlaced");
  if (!isIn(creature)) refuse("isOut", { name: creature.name });
  const next = blowsToCome(fight, who)[0] ?? refuse("nothingToPay");
  return recount(fight, next, [
    ["standing", approx(shownTime(round, next))],
    ["paid", clock.down ? -cost : cost],
  ]);
}

/** Whether dice and modifiers still say where a creature's blows start. */
export const startsFromDice = (round: Round): boolean =>
  !!rulesetFor(round).clock.down || (round.number === 1 && round.played === null);

/** The count that its die and modifier start a creature at. */
function firstCount(fight: Fight, who: string): number {
  const { round } = place(withRound(fight, { events: [], played: null, marker: null }), [who]);
  const first = round.events.find((event) => event.spot);
  return first ? approx(shownTime(round, first)) : 0;
}

/**
 * After dice or modifiers have been corrected. One who has paid or struck is no longer placed from them, so its count
 * changes by as much as they have. A blow that the GM has moved has no sum, and stays with those before it.
 */
export function withCountsCorrected(before: Fight, after: Fight, ids: readonly string[]): Fight {
  const { round } = after;
  if (editionOf(round) < 2 || !rulesetFor(round).scheduling.chained || !startsFromDice(round)) return after;
  const nextOf = (fight: Fight, who: string): FightEvent | undefined =>
    blowsToCome(fight, who)[0] ?? fight.round.events.findLast((event) => event.who === who && event.lost?.paid);
  return ids.reduce((fight, who) => {
    const next = nextOf(fight, who);
    const stayed = next?.why.sum && next.why === nextOf(before, who)?.why && isIn(creatureOf(fight, who));
    const change = stayed && firstCount(after, who) - firstCount(before, who);
    if (!change || blowsToCome(fight, who).some(({ was, why }) => was && !why.sum)) return fight;
    const moved = recount(fight, next, [...next.why.sum!, ["corrected", change]]);
    return mapEvents(moved, (event) => (event.id === next.id ? defined({ ...event, was: next.was }) : event));
  }, after);
}

export const PAY_COMMANDS = {
  pay: handler({
    shape: fields({ who: id, cost: blowCost }),
    permit({ sight }, { who }) {
      if (!sight.knows(who)) refuse("notYours");
    },
    run: (fight, { who, cost }) => pay(fight, who, cost),
  }),
};
