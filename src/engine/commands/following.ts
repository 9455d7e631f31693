// Follows play at a table: draws the conclusions from each roll and wound, and moves the marker on after the rolls.
import { defined, findIn, memoize, own } from "../../util/index.ts";
import {
  comingOf,
  conditionsOn,
  isDeath,
  isLive,
  isPast,
  isPresent,
  isRoll,
  isWound,
  observationOf,
  observationsIn,
  presentMoment,
  recentObservations,
  sameLabel,
  sameMoment,
  type Fight,
  type FightEvent,
  type Observation,
  type Question,
  type Roll,
  type Sighting,
  type Wound,
} from "../model/index.ts";
import {
  eventOfRoll,
  inDoubt,
  isAboutFall,
  isDealtWith,
  joining,
  lifeQuestion,
  mayUndoHealing,
  mistakesBehind,
  moraleQuestions,
  openQuestions,
  overdue,
  rollsAt,
  saveQuestions,
  spellQuestion,
  stands,
  whichBlow,
  whichWound,
  type Assignment,
  type MoraleRule,
  type Reporting,
} from "../record/index.ts";
import { closeIfOver, passFinished, spoiledByHit } from "../scheduling/index.ts";
import { asAtTable, performAlone, type Command } from "./perform.ts";

/** How one table plays. It is not stored, since the conclusions are. */
export interface TableSettings extends Reporting {
  /** Without it, a wound matters only to a spell that it may spoil. */
  recordsWounds: boolean;
  movesOn: boolean;
  /** What a wound that no blow accounts for does to a spell. Under "never", no hit that is seen spoils one either. */
  spoils: "ask" | "always" | "never";
  morale?: MoraleRule;
  /** The creatures that players play, whose side does not die at 0 where the rules have dying. */
  players?: ReadonlySet<string>;
}

const assigning = (fight: Fight, assignment: Assignment, { spoils }: TableSettings): Fight =>
  performAlone(fight, defined({ type: "assign", ...assignment, spoils: spoils === "never" ? false : undefined }));

const asking = (fight: Fight, question: Question | undefined): Fight =>
  question ? performAlone(fight, { type: "ask", question }) : fight;

const puttingAway = (fight: Fight, questions: readonly Question[]): Fight =>
  questions.reduce((next, { id }) => performAlone(next, { type: "answer", question: id }), fight);

function withOverdue(fight: Fight, table: TableSettings): Fight {
  const due = overdue(fight);
  return due ? withOverdue(assigning(fight, due, table), table) : fight;
}

function askingOfLife(fight: Fight, change: Observation<Wound>, { players }: TableSettings): Fight {
  const isOutdated = ({ kind, who }: Question): boolean =>
    who[0] === change.who && change.left !== undefined && (change.left > 0 ? isAboutFall({ kind }) : kind === "back");
  return asking(puttingAway(fight, fight.questions?.filter(isOutdated) ?? []), lifeQuestion(fight, change, players));
}

function withWoundJoined(fight: Fight, wound: Observation<Wound>, table: TableSettings): Fight {
  const to = mayUndoHealing(fight, wound) ? {} : whichWound(fight, wound, table);
  return Object.keys(to).length ? assigning(fight, { observation: wound.id, ...to }, table) : fight;
}

function afterWound(before: Fight, wound: Observation<Wound>, table: TableSettings): Fight {
  const fight = table.recordsWounds ? withWoundJoined(before, wound, table) : before;
  const isEarly = observationOf(fight, wound.id)!.to?.waits !== undefined;
  const question = table.spoils === "never" || isEarly ? undefined : spellQuestion(fight, wound);
  const isSure = wound.spoils ? table.spoils !== "never" : !!question && table.spoils === "always" && !wound.temporary;
  if (!isSure || spoiledByHit(fight, [wound.who]).length === 0) return asking(fight, question);
  return performAlone(fight, { type: "hit", who: [wound.who], by: wound.id });
}

/** Undefined if the change puts nothing right. */
function takingBack(fight: Fight, change: Observation<Wound>, table: TableSettings): Fight | undefined {
  const mistakes = mistakesBehind(fight, change);
  if (mistakes.length === 0) return undefined;
  return [...mistakes, change].reduce(
    (next, { id }) => assigning(next, { observation: id, takenBack: true }, table),
    fight,
  );
}

/**
 * Takes the marker to the newest roll's event, and past it if that is a blow with nothing left to roll. It stays where it is
 * if anything on the way has not been dealt with, while a spell is in question, or at a new moment of one who may yet go out.
 */
function movingOn(before: Fight, table: TableSettings): Fight {
  let fight = before;
  while (table.movesOn && !openQuestions(fight).some(({ kind }) => kind === "spoiled")) {
    const { round } = fight;
    const roll = observationsIn(round).filter(isRoll).at(-1);
    const rolled = roll && eventOfRoll(round, roll.id);
    // A spell that is used once its casting is under way is used for its landing.
    const isUnderWay = rolled?.kind === "begin" && isPast(before.round, rolled.id);
    const goal = isUnderWay ? round.events.find(({ begin }) => begin === rolled.id) : rolled;
    if (!goal || !isLive(goal) || isPast(round, goal.id) || goal.round !== round.number) break;
    const coming = [...comingOf(round)];
    const way = coming.slice(
      0,
      coming.findIndex((event) => sameMoment(event, goal)),
    );
    if (!way.every((event) => isDealtWith(fight, event))) break;
    const doubted = inDoubt(fight);
    const moment = presentMoment(round);
    const isNew = !isPresent(round, moment[0]!) && !openQuestions(fight).some(({ event }) => findIn(moment, event));
    if (isNew && moment.some(({ who }) => doubted.includes(who!))) break;
    const early = way.length ? undefined : rollsAt(round, goal).find((each) => each.early);
    const ends = goal.kind !== "effect" && isDealtWith(fight, goal);
    // Others of its moment may have been rolled while a question held the marker.
    const isPassed = (event: FightEvent): boolean =>
      way.length > 0 || event === goal || (event.kind === "blow" && !!event.made && isDealtWith(fight, event));
    if (early) fight = assigning(fight, joining(early, { event: goal, part: early.part }), table);
    else if (way.length || ends) fight = playing(fight, presentMoment(round).filter(isPassed), table);
    else break;
  }
  return fight;
}

const playing = (fight: Fight, events: readonly FightEvent[], table: TableSettings): Fight =>
  withOverdue(passFinished(performAlone(fight, { type: "next", events: events.map(({ id }) => id) })), table);

function afterRoll(before: Fight, roll: Observation<Roll>, table: TableSettings): Fight {
  const joined = whichBlow(before, roll).reduce((next, each) => assigning(next, each, table), before);
  // A system that applies damage by itself may do so before it tells of the roll. And a spell that is only now used has
  // not done the wounds before it.
  const spell = roll.kind === "use" && eventOfRoll(joined.round, roll.id);
  const earlier = recentObservations(before).filter(({ serial }) => serial < roll.serial);
  const since = earlier.slice(earlier.findLastIndex(isRoll) + 1).filter(isWound);
  const fight = since
    .filter(({ source, to }) => table.recordsWounds && (to ? spell && to.among?.includes(spell.id) : source))
    .reduce((next, wound) => withWoundJoined(next, wound, table), joined);
  const event = eventOfRoll(fight.round, roll.id);
  // To roll for a held blow is to make it.
  const acts = table.movesOn && event?.held && fight.phase === "play";
  return movingOn(acts ? performAlone(fight, { type: "act", event: event.id }) : fight, table);
}

const hasSecret = ({ round }: Fight, who: string): boolean =>
  !!own(round.declared, who)?.secret || round.events.some((event) => event.secret && event.who === who && event.action);

function withConclusions(before: Fight, saw: Sighting, table: TableSettings): Fight {
  if ("amount" in saw && saw.ongoing) {
    const kept = performAlone(before, { type: "observe", saw });
    return kept === before ? before : askingOfLife(kept, observationOf(kept, saw.id) as Observation<Wound>, table);
  }
  const threatens = saw.kind === "wound" && table.spoils !== "never" && spoiledByHit(before, [saw.who]).length > 0;
  if ("amount" in saw && !table.recordsWounds && !threatens) return before;
  const isSecret = saw.kind === "use" && hasSecret(before, saw.who);
  const fight = performAlone(before, { type: "observe", saw: isSecret ? { ...saw, secret: true } : saw });
  if (fight === before) return before;
  const seen = observationOf(fight, saw.id)!;
  if (isRoll(seen)) return afterRoll(fight, seen, table);
  const concluded = takingBack(fight, seen, table) ?? (isWound(seen) ? afterWound(fight, seen, table) : fight);
  return table.recordsWounds ? askingOfLife(concluded, seen, table) : concluded;
}

const closing = (before: Fight, after: Fight): Fight => passFinished(closeIfOver(before, passFinished(after)));

/** Carries out a command as `perform` does, and then whatever follows from it for the record. */
export function performAtTable(before: Fight, command: Command, table: TableSettings): Fight {
  const done =
    command.type === "observe" ? withConclusions(before, command.saw, table) : performAlone(before, asAtTable(command));
  // An early roll that is played now may spoil the round's last spell, which the round then waits for.
  const joined = withOverdue(passFinished(done), table);
  const answered = command.type === "answer" ? findIn(before.questions ?? [], command.question) : undefined;
  const heldUp = answered?.kind === "spoiled" || inDoubt(before).includes(answered?.who[0] ?? "");
  const fight = withOverdue(closing(before, heldUp ? movingOn(joined, table) : joined), table);
  return withQuestionsFollowing(before, fight, table);
}

const bearersIn = memoize((roster: Fight["roster"]) =>
  roster.flatMap(({ id, left, stats, sheet }) => {
    const always = !left && (stats.always ?? sheet?.always);
    return always ? { id, always, onSheet: !stats.always } : [];
  }),
);

/** What a creature has all the time is given once, so that the GM can end it. A player writes their own sheet, so that gives none. */
export function withStandingEffects(before: Fight, players?: ReadonlySet<string>): Fight {
  return (before.phase === "play" ? bearersIn(before.roster) : []).reduce((fight, { id, always, onSheet }) => {
    if (onSheet && players?.has(id)) return fight;
    const theirs = conditionsOn(fight.conditions, id);
    if (theirs.some((each) => sameLabel(each.label, always.label) || isDeath(each))) return fight;
    return performAlone(fight, defined({ type: "condition", who: [id], ...always, lasts: undefined, then: undefined }));
  }, before);
}

/** Puts away the questions that no longer matter, and asks about saves and morale. */
export function withQuestionsFollowing(before: Fight, after: Fight, { morale, players }: TableSettings): Fight {
  const settled = puttingAway(after, after.questions?.filter((each) => !stands(after, each)) ?? []);
  const fight = saveQuestions(before, settled).reduce(asking, withStandingEffects(settled, players));
  return morale && fight.phase !== "setup" ? moraleQuestions(before, fight, morale).reduce(asking, fight) : fight;
}

/**
 * Puts back what was seen in a stretch of play that the GM has gone back over and is now replacing. A roll of this round
 * waits for its blow again, and a wound for its event. Those of later rounds stand alone.
 */
export function withSeenAgain(before: Fight, observations: readonly Observation[], table: TableSettings): Fight {
  return observations.reduce((last, { serial: _serial, round, played: _played, to, ...saw }) => {
    if (!findIn(last.roster, saw.who) || observationOf(last, saw.id)) return last;
    const fight = performAlone(last, { type: "observe", saw });
    const seen = observationOf(fight, saw.id)!;
    const waits = fight.round.playedCount;
    const assigned = (kept: Omit<Assignment, "observation">): Fight =>
      assigning(fight, { observation: saw.id, ...kept }, table);
    if (isRoll(seen)) {
      if (to?.takenBack) return assigned(to);
      const isAhead = to?.waits !== undefined || (!!to?.event && !hasBeenPlayed(fight, to.event));
      if (!to || (isAhead && round !== fight.round.number)) return fight;
      return assigned(isAhead ? { waits } : to);
    }
    if (to?.takenBack) return askingOfLife(takingBack(fight, seen, table) ?? fight, seen, table);
    const isKnown = to?.roll ? !!observationOf(fight, to.roll) : !!to;
    const isAhead = !!to?.event && !hasBeenPlayed(fight, to.event);
    return askingOfLife(isKnown ? assigned(isAhead ? { event: to.event, waits } : to!) : fight, seen, table);
  }, before);
}

const hasBeenPlayed = ({ round, history }: Fight, id: string): boolean =>
  [...history, round].some((each) => !!findIn(each.events, id) && isLive(findIn(each.events, id)!) && isPast(each, id));
