// Starting the fight, and moving the marker on.
import { defined, own } from "../../util/index.ts";
import { choice, dice, fields, listOf, maybe, text, whole, yesNo } from "../input/index.ts";
import {
  approx,
  at,
  comingOf,
  eventOf,
  isPulse,
  LIMITS,
  presentMoment,
  presentRun,
  presentStop,
  refuse,
  type Dice,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import {
  closeRound,
  maySurprise,
  neededDice,
  passEnds,
  placeRound,
  playEnds,
  playNamed,
  playNext,
  playRound,
  sidesIn,
  start,
  surpriseLength,
} from "../scheduling/index.ts";
import { runOf } from "../view/index.ts";
import { setDice } from "./dice.ts";
import { carryOut, checkOwnTurn, eventId, handler, withRuling, type Player } from "./handler.ts";
import { blowCost, RESULT_COMMANDS } from "./results.ts";

export interface Next {
  /** Play these events, not the present stop. */
  events?: string[];
  /** Play the whole moment, or the rest of the round. */
  through?: "moment" | "round";
  /** Their owner ends the `events`, which cannot settle anything that the GM has yet to rule on. */
  byPlayer?: boolean;
  /** Cuts a run of pulses short, after this second. With `events`, their owners' pulses are played as far as it. */
  until?: number;
  hit?: boolean;
  /** Those of the events that hit. The rest missed. */
  hits?: string[];
  note?: string;
  cost?: number;
  /** Dice for the round, when this step is the one that places it. */
  dice?: Dice;
}

function stopFor({ round }: Fight, { events, through, until = Infinity }: Next): FightEvent[] {
  if (through === "moment") return presentMoment(round);
  const run = events ? [] : presentRun(round).filter(({ time }) => approx(time) <= until);
  return run.length ? run : presentStop(round);
}

/** A player who ends a pulse ends that creature's whole run, as far as they see it go. */
function endOfOwnRun({ view }: Player, { events = [], until = Infinity }: Next): number | undefined {
  const run = runOf(view);
  const movers = new Set(run.filter(({ id }) => events.includes(id)).map(({ who }) => who));
  return run.findLast((each) => movers.has(each.who) && each.at <= until)?.at;
}

/** The named events and, for a pulse, its owner's later ones as far as `until`. */
function withPulsesUntil({ round }: Fight, events: string[], until: number | undefined): string[] {
  if (until === undefined) return events;
  const named = events.map((id) => eventOf(round, id));
  const movers = new Set(named.filter(isPulse).map(({ who }) => who));
  const pulses = [...comingOf(round)].filter(
    (event) => isPulse(event) && movers.has(event.who) && !event.finished && approx(event.time) <= until,
  );
  return [...new Set([...events, ...pulses.map(({ id }) => id)])];
}

/** An end within a run of pulses does not cut it short, unless it brings somebody back to strike. */
function playThrough(before: Fight, stop: readonly string[]): Fight {
  let fight = playNext(before, stop.length);
  while (stop.includes(fight.round.marker ?? "")) {
    fight = passEnds(fight);
    if (stop.includes(fight.round.marker ?? "")) fight = playNext(fight, presentMoment(fight.round).length);
  }
  return fight;
}

function playStop(fight: Fight, command: Next): Fight {
  const { byPlayer, until, hits, note, cost } = command;
  const events = command.events && withPulsesUntil(fight, command.events, until);
  const stop = stopFor(fight, command).map(({ id }) => id);
  const played = events ?? stop;
  if (hits?.some((id) => !played.includes(id))) at("hits", () => refuse("notPlayed"));
  let next = events ? playNamed(fight, events, byPlayer) : playThrough(fight, stop);
  const isStop = played.length === stop.length && played.every((id, i) => id === stop[i]);
  if (events && (!isStop || next.round.played === fight.round.played))
    next = withRuling(fight, next, defined({ type: "next", events: command.events, until, byPlayer }));
  for (const event of played) {
    const { target } = eventOf(next.round, event);
    const hit = hits ? hits.includes(event) : command.hit;
    if (hit !== undefined || note)
      next = carryOut(RESULT_COMMANDS.result, next, defined({ type: "result", event, hit, note, target }));
    if (cost) next = carryOut(RESULT_COMMANDS.cost, next, { type: "cost", event, cost });
  }
  return next;
}

function step(fight: Fight, command: Next): Fight {
  if (command.events && fight.phase !== "play") refuse("notPlaced");
  if (fight.phase === "setup") return start(fight);
  if (fight.phase === "declare") {
    const rolled = command.dice ? setDice(fight, command.dice) : fight;
    if (maySurprise(fight) && surpriseLength(fight) > 0)
      return sidesIn(fight).every((side) => own(fight.surprise, side)) ? start(rolled) : refuse("missingSurprise");
    for (const key of neededDice(rolled)) refuse("missingDie", { value: key });
    const placed = placeRound(rolled);
    return command.through === "round" ? step(placed, command) : placed;
  }
  if (command.through === "round") return closeRound(playRound(fight, true));
  return fight.round.marker === null && !command.events ? closeRound(fight) : playStop(fight, command);
}

export const STEP_COMMANDS = {
  start: handler<object>({
    shape: fields({}),
    run: (fight) => (fight.phase === "setup" ? start(fight) : fight),
    isRuling: () => false,
  }),
  due: handler<object>({ shape: fields({}), run: (fight) => playEnds(fight, true), isRuling: () => false }),
  next: handler<Next>({
    shape: fields({
      events: maybe(listOf(eventId, LIMITS.combatants)),
      through: maybe(choice(["moment", "round"] as const)),
      byPlayer: maybe(yesNo),
      until: maybe(whole(0)),
      hit: maybe(yesNo),
      hits: maybe(listOf(eventId, LIMITS.combatants)),
      note: maybe(text),
      cost: maybe(blowCost),
      dice: maybe(dice),
    }),
    permit(player, { events, through, dice, hit, hits, note }) {
      if (through || dice || hit !== undefined || hits || note) refuse("gmOnly");
      if (!events?.length) refuse("notYourBlow");
      for (const id of events) checkOwnTurn(player, id);
    },
    fromPlayer: (player, command) => ({ byPlayer: true, until: endOfOwnRun(player, command) }),
    run: step,
  }),
};
