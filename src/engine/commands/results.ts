// What came of a blow: its result, a hit on a creature, and on a running clock its cost.
import { deepEqual, defined, findIn } from "../../util/index.ts";
import { fields, id, ids, maybe, read, text, typed, whole, yesNo, type Schema } from "../input/index.ts";
import {
  eventOf,
  isIn,
  isLive,
  isPast,
  pastOf,
  presentMoment,
  refuse,
  roundWith,
  withChangedEvent,
  type Fight,
  type FightEvent,
  type Round,
} from "../model/index.ts";
import { outcomesOf, rollsAt, type Assignment, type EventOutcome } from "../record/index.ts";
import { creatureOf, loseSpells, place, rulesetFor, spoiledByHit } from "../scheduling/index.ts";
import { checkOwnTurn, eventId, handler } from "./handler.ts";
import { assign, MOST_DAMAGE } from "./observing.ts";
import { withSpellsFollowing } from "./spoiling.ts";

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

/** Puts a changed event in place. A new hit spoils its target's spell, and a hit that is taken back restores it. */
function withResult(fight: Fight, round: Round, event: FightEvent, spoils = true): Fight {
  if (event.target !== undefined && !findIn(fight.roster, event.target)) refuse("nobody", { value: event.target });
  return withSpellsFollowing(fight, withChangedEvent(fight, round, event), event.id, spoils);
}

/** What was seen at an event gives way to the GM. Whatever is taken off the event stands alone from then on. */
function withSeenOverruled(fight: Fight, round: Round, event: FightEvent, result: Result): Fight {
  const { hit, damage, target } = result;
  const outcomes = outcomesOf(round, event);
  const rolls = rollsAt(round, event).filter(({ kind, early }) => kind === "attack" && !early);
  // A step names the blow's own target with its result, and means no change by that.
  const retargets = target !== undefined && (hit === undefined || target !== event.target);
  const isParted = (outcome: EventOutcome): boolean =>
    hit === null || damage === 0 || (retargets && outcome.target !== target);
  const changes: Assignment[] = [
    ...outcomes.filter(isParted).flatMap(({ wounds = [] }) => wounds.map((observation) => ({ observation }))),
    ...rolls.flatMap(({ id: observation, to }) =>
      hit === null ? { observation } : retargets ? { observation, ...to, target } : [],
    ),
  ];
  return changes.reduce((next, change) => assign(next, change), fight);
}

const isDone = (round: Round, event: FightEvent): boolean =>
  isLive(event) && (isPast(round, event.id) || !!event.finished || !!event.made);

function recordResult(unruled: Fight, result: Result): Fight {
  const was = roundWith(unruled, result.event) ?? refuse("noSuchEvent");
  const given = eventOf(was, result.event);
  // Taking the amount off a hit leaves the hit.
  const hasHit = result.damage || (result.damage === 0 && outcomesOf(was, given).some(({ wounds }) => wounds));
  const hit = result.hit === undefined && hasHit && !given.hit ? true : result.hit;
  if (typeof hit === "boolean" && !isDone(was, given)) refuse("notPlayed");
  const fight = withSeenOverruled(unruled, was, given, result);
  const round = roundWith(fight, result.event)!;
  const before = eventOf(round, result.event);
  const ruled = hit !== undefined && { hit: hit ?? undefined, reported: undefined };
  const damage = (hit !== false && hit !== null && (result.damage ?? before.damage)) || undefined;
  const note = (result.note ?? before.note) || undefined;
  const made = given.made && hit !== null ? true : before.made;
  return withResult(
    fight,
    round,
    defined({ ...before, ...ruled, made, damage, note, target: result.target ?? before.target }),
  );
}

/** A report never overrules the GM: it only adds damage to their hit. Damage adds up, and the target stays whoever was damaged first. */
function recordReport(fight: Fight, report: Report): Fight {
  const round = roundWith(fight, report.event) ?? refuse("noSuchEvent");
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

/** `by` is the wound that it stands for. */
function takeHit(fight: Fight, targets: readonly string[], by?: string): Fight {
  const who = targets.filter((id) => isIn(creatureOf(fight, id)));
  // A hit that spoils nothing still gives a new fight, so that the round's history lists it.
  return who.length ? { ...loseSpells(fight, spoiledByHit(fight, who), { cause: "spoiled", by }) } : fight;
}

function recordSaves(fight: Fight, { event: id, who, saved }: { event: string; who: string[]; saved: boolean }): Fight {
  const round = roundWith(fight, id) ?? refuse("noSuchEvent");
  const event = eventOf(round, id);
  const saves = [...(event.saves ?? []), ...who.map((each) => ({ who: creatureOf(fight, each).id, saved }))];
  return withChangedEvent(fight, round, { ...event, saves });
}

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
  save: handler({ shape: fields({ event: eventId, who: ids, saved: yesNo }), run: recordSaves }),
  hit: handler({
    shape: fields({ who: ids, by: maybe(eventId) }),
    run: (fight, { who, by }) => takeHit(fight, who, by),
  }),
  cost: handler({
    shape: fields({ event: eventId, cost: blowCost }),
    permit: (player, { event }) => checkOwnTurn(player, event),
    run: (fight, { event, cost }) => setCost(fight, event, cost),
  }),
};
