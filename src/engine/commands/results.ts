// What came of a blow: its result, a hit on a creature, and on a running clock its cost.
import { deepEqual, defined, findIn } from "../../util/index.ts";
import { fields, id, ids, maybe, read, text, typed, whole, yesNo, type Schema } from "../input/index.ts";
import {
  eventOf,
  isIn,
  isLive,
  isPast,
  mapEvents,
  pastOf,
  presentMoment,
  refuse,
  restOf,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { creatureOf, hit, place, rulesetFor } from "../scheduling/index.ts";
import { eventId, handler } from "./handler.ts";
import { restore } from "./manual.ts";

export interface Result {
  event: string;
  /** Null takes the result off again. */
  hit?: boolean | null;
  /** In place of what was recorded. Any but 0 makes it a hit. */
  damage?: number;
  note?: string;
  target?: string;
}

/** What the game system says was done at an event of the present moment, or at one that has been played. */
export interface Report {
  event: string;
  hit?: boolean;
  damage?: number;
  rolls?: number;
  target?: string;
  /** False keeps a hit from spoiling its target's spell. */
  spoils?: boolean;
}

/** The round that an event belongs to, which is an earlier one if it has been played there. */
function roundWith(fight: Fight, id: string): Round {
  const holds = (round: Round): boolean => !!findIn(round.events, id);
  return holds(fight.round) ? fight.round : (fight.history.findLast(holds) ?? refuse("noSuchEvent"));
}

/** Puts a changed event in place. A new hit spoils its target's spell, and a hit that is taken back restores it. */
function withResult(fight: Fight, round: Round, event: FightEvent, spoils = true): Fight {
  const before = eventOf(round, event.id);
  if (event.target !== undefined && !findIn(fight.roster, event.target)) refuse("nobody", { value: event.target });
  const replace = (each: FightEvent): FightEvent => (each === before ? event : each);
  const history = (): Round[] =>
    fight.history.map((each) => (each === round ? { ...round, events: round.events.map(replace) } : each));
  let next = round === fight.round ? mapEvents(fight, replace) : { ...fight, history: history() };
  if (before.hit === event.hit && before.target === event.target) return next;

  for (const spell of restOf(next.round)) {
    if (spell.lost?.by === event.id && isIn(findIn(fight.roster, spell.who)!)) next = restore(next, spell.id);
  }
  return spoils && event.hit && event.target ? hit(next, [event.target], { event, round }) : next;
}

const isDone = (round: Round, event: FightEvent): boolean =>
  isLive(event) && (isPast(round, event.id) || !!event.finished || !!event.made);

function recordResult(fight: Fight, result: Result): Fight {
  const round = roundWith(fight, result.event);
  const before = eventOf(round, result.event);
  const hit = result.hit === undefined && result.damage && !before.hit ? true : result.hit;
  if (typeof hit === "boolean" && !isDone(round, before)) refuse("notPlayed");
  const ruled = hit !== undefined && { hit: hit ?? undefined, reported: undefined };
  const damage = (hit !== false && hit !== null && (result.damage ?? before.damage)) || undefined;
  const note = (result.note ?? before.note) || undefined;
  return withResult(
    fight,
    round,
    defined({ ...before, ...ruled, damage, note, target: result.target ?? before.target }),
  );
}

/** A report never overrules the GM: it only adds damage to their hit. Damage adds up, and the target stays whoever was damaged first. */
function recordReport(fight: Fight, report: Report): Fight {
  const round = roundWith(fight, report.event);
  const before = eventOf(round, report.event);
  if (!isDone(round, before) && !findIn(presentMoment(round), before.id)) refuse("notPlayed");
  const byHand = before.hit !== undefined && !before.reported;
  if (byHand && !before.hit) return fight;
  const damage = (before.damage ?? 0) + (report.damage ?? 0) || undefined;
  const hit = byHand || !!damage || (report.hit ?? before.hit);
  const settled = byHand || before.damage ? before.target : undefined;
  const event: FightEvent = defined({
    ...before,
    hit,
    damage,
    made: true,
    rolls: report.rolls ?? before.rolls,
    reported: (hit !== undefined && !byHand) || undefined,
    target: settled ?? report.target ?? before.target,
  });
  return deepEqual(event, before) ? fight : withResult(fight, round, event, report.spoils);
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

function takeHit(fight: Fight, targets: readonly string[]): Fight {
  const who = targets.filter((id) => isIn(creatureOf(fight, id)));
  // A hit that spoils nothing still gives a new fight, so that the round's history lists it.
  return who.length ? { ...hit(fight, who) } : fight;
}

const MOST_DAMAGE = 1_000_000;

const resultFields = fields({
  event: eventId,
  hit: maybe(yesNo),
  damage: maybe(whole(0, MOST_DAMAGE)),
  note: maybe(text),
  target: maybe(id),
});

/** Here a blank means something: `hit: null` and `note: ""` take a result off again. */
const resultShape: Schema<Result> = typed((input) => {
  const { hit, note } = input as Partial<Result>;
  const blanks = { ...(hit === null && { hit }), ...(typeof note === "string" && { note: "" }) };
  return { ...blanks, ...read(resultFields, input) };
});

export const blowCost = whole(1, 1000);

export const RESULT_COMMANDS = {
  result: handler({ shape: resultShape, run: recordResult }),
  report: handler<Report>({
    shape: fields({
      event: eventId,
      hit: maybe(yesNo),
      damage: maybe(whole(1, MOST_DAMAGE)),
      rolls: maybe(whole(1, 1000)),
      target: maybe(id),
      spoils: maybe(yesNo),
    }),
    run: recordReport,
  }),
  hit: handler({ shape: fields({ who: ids }), run: (fight, { who }) => takeHit(fight, who) }),
  cost: handler({
    shape: fields({ event: eventId, cost: blowCost }),
    run: (fight, { event, cost }) => setCost(fight, event, cost),
  }),
};
