// What is recorded on an event: its result, and on a running clock its cost.
import { defined, findIn } from "../../util/index.ts";
import { fields, id, maybe, read, text, typed, whole, yesNo, type Schema } from "../input/index.ts";
import {
  eventOf,
  isIn,
  isLive,
  isPast,
  mapEvents,
  pastOf,
  refuse,
  restOf,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { hit, place, rulesetFor } from "../scheduling/index.ts";
import { eventId, handler } from "./handler.ts";
import { restore } from "./manual.ts";

export interface Result {
  event: string;
  /** Null takes the result off again. */
  hit?: boolean | null;
  note?: string;
  target?: string;
}

/** The round that an event belongs to, which is an earlier one if it has been played there. */
function roundWith(fight: Fight, id: string): Round {
  const holds = (round: Round): boolean => !!findIn(round.events, id);
  return holds(fight.round) ? fight.round : (fight.history.findLast(holds) ?? refuse("noSuchEvent"));
}

function recordResult(fight: Fight, result: Result): Fight {
  const round = roundWith(fight, result.event);
  const before = eventOf(round, result.event);
  const played = isLive(before) && (isPast(round, before.id) || before.finished);
  if (typeof result.hit === "boolean" && !played) refuse("notPlayed");
  if (result.target !== undefined && !findIn(fight.roster, result.target)) refuse("nobody", { value: result.target });
  const event = defined({
    ...before,
    hit: result.hit === undefined ? before.hit : (result.hit ?? undefined),
    note: (result.note ?? before.note) || undefined,
    target: result.target ?? before.target,
  });
  const replace = (each: FightEvent): FightEvent => (each === before ? event : each);
  const history = (): Round[] =>
    fight.history.map((each) => (each === round ? { ...round, events: round.events.map(replace) } : each));
  let next = round === fight.round ? mapEvents(fight, replace) : { ...fight, history: history() };
  if (before.hit === event.hit && before.target === event.target) return next;

  for (const spell of restOf(next.round)) {
    if (spell.lost?.by === event.id && isIn(findIn(fight.roster, spell.who)!)) next = restore(next, spell.id);
  }
  return event.hit && event.target ? hit(next, [event.target], { event, round }) : next;
}

/** On a running clock, what a blow cost decides when its owner's next one comes. */
function setCost(fight: Fight, id: string, cost: number): Fight {
  const event = eventOf(fight.round, id);
  if (!rulesetFor(fight.round).scheduling.chained || !event.spot || event.who === null) refuse("noCost");
  if (!isLive(event)) refuse("notComing");
  const followed = pastOf(fight.round).findLast((each) => each.who === event.who && each.spot && isLive(each));
  if (isPast(fight.round, id) && followed !== event) refuse("costTooLate");
  return place(fight, [event.who], { after: { event, since: event, cost } });
}

const resultFields = fields({ event: eventId, hit: maybe(yesNo), note: maybe(text), target: maybe(id) });

/** Here a blank means something: `hit: null` and `note: ""` take a result off again. */
const resultShape: Schema<Result> = typed((input) => {
  const { hit, note } = input as Partial<Result>;
  const blanks = { ...(hit === null && { hit }), ...(typeof note === "string" && { note: "" }) };
  return { ...blanks, ...read(resultFields, input) };
});

export const blowCost = whole(1, 1000);

export const RESULT_COMMANDS = {
  result: handler({ shape: resultShape, run: recordResult }),
  cost: handler({
    shape: fields({ event: eventId, cost: blowCost }),
    run: (fight, { event, cost }) => setCost(fight, event, cost),
  }),
};
