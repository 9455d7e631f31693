import { defined, findIn } from "../util/index.ts";
import { creatureOf } from "./actors.ts";
import { readCommand, type Command, type Next } from "./commands.ts";
import { checked, declare } from "./declaring.ts";
import { checkedDice, setDice, setSurprise } from "./dice.ts";
import { edit } from "./edits.ts";
import { isIn, withRound, type Fight, type Ruling } from "./fight.ts";
import { addEvent, cancel, restore, retarget } from "./hand.ts";
import { heldOf, hit } from "./losses.ts";
import { actNow, hold, moveEvent } from "./moving.ts";
import { eventOf, markerOf, presentMoment, presentStop, restOf } from "./order.ts";
import { withAhead } from "./progress.ts";
import { attempt, refuse, type Outcome } from "./refusal.ts";
import { comeBack, goOut, join, leave } from "./roster.ts";
import { closeRound, neededDice, placeRound, start, withBeginning } from "./rounds.ts";
import { withRules } from "./rule-change.ts";
import { setSide } from "./sides.ts";
import { playNamed, playNext, recordResult, setCost } from "./steps.ts";

function carryOut(fight: Fight, command: Exclude<Command, { type: "next" }>): Fight {
  switch (command.type) {
    case "start":
      return fight.phase === "setup" ? start(fight) : fight;
    case "declare":
      if (!command.nextRound || fight.phase !== "play") return declare(fight, command.declare, command.sincePlayed);
      return withAhead(fight, fight.round.number + 1, { declared: checked(fight, command.declare) });
    case "dice":
      return setDice(fight, command.dice);
    case "surprise":
      return setSurprise(fight, command.dice);
    case "prepare":
      if (command.round <= fight.round.number && fight.phase !== "setup") refuse("roundGone", { value: command.round });
      return withAhead(
        fight,
        command.round,
        defined({
          declared: checked(fight, command.declare ?? {}),
          dice: checkedDice(fight, command.dice ?? {}),
          ready: command.ready || undefined,
        }),
      );
    case "result":
      return recordResult(fight, command);
    case "cost":
      return setCost(fight, command.event, command.cost);
    case "hit": {
      const who = command.who.filter((id) => isIn(creatureOf(fight, id)));
      // A hit that spoils nothing is a new state all the same, so that the round's history keeps it.
      return who.length ? { ...hit(fight, who) } : fight;
    }
    case "out":
      return goOut(fight, command.who, command.reason);
    case "in":
      return comeBack(fight, command.who);
    case "hold":
      return hold(fight, command.event);
    case "act":
      return actNow(fight, command.event);
    case "move":
      return moveEvent(fight, command.event, command);
    case "add":
      return addEvent(withBeginning(fight), command);
    case "cancel":
      return cancel(fight, command.event, command.note);
    case "restore":
      return restore(fight, command.event);
    case "retarget":
      return retarget(fight, command.event, command.target);
    case "join":
      return join(fight, command.creatures);
    case "leave":
      return leave(fight, command.who);
    case "edit":
      return edit(fight, command.edit);
    case "side":
      return setSide(fight, command);
    case "rules":
      return fight.phase === "play" ? { ...fight, nextRules: command.rules } : withRules(fight, command.rules);
    case "habits": {
      const { type: _type, ...habits } = command;
      return { ...fight, habits: { ...fight.habits, ...habits } };
    }
  }
}

/** Whether an export has to repeat the command. The first roster, and each round's opening, say the rest. */
function isRuling(fight: Fight, command: Command): boolean {
  const { type } = command;
  if (type === "habits" || type === "prepare" || type === "start" || type === "surprise") return false;
  if (type === "declare") return fight.phase === "play" && !command.nextRound;
  if (type === "dice") return fight.phase === "play" && fight.round.number > 0;
  return !!fight.first || type === "add";
}

function noted(before: Fight, after: Fight, command: Command): Fight {
  if (after === before || !isRuling(before, command)) return after;
  const ruling: Ruling = { played: before.phase === "play" ? before.round.playedCount : null, command: { ...command } };
  return withRound(after, { rulings: [...after.round.rulings, ruling] });
}

function rule(fight: Fight, command: Exclude<Command, { type: "next" }>): Fight {
  const after = noted(fight, carryOut(fight, command), command);
  // The marker may have come to an event that its owner had already ended.
  return markerOf(after.round)?.finished ? playNext(after, 0) : after;
}

/** The round ends by itself with its last event, unless there is a hold to use or a spoiled spell to let stand. */
function moveOn(before: Fight, after: Fight): Fight {
  const { round } = after;
  if (after.habits.pause || after.phase !== "play" || round.marker !== null || before.round.marker === null)
    return after;
  if (round.number !== before.round.number) return after;
  const spoiled = restOf(round).some(
    (event) =>
      event.lost?.cause === "spoiled" && event.round === round.number && !findIn(before.round.events, event.id)?.lost,
  );
  const stays = heldOf(round).length > 0 || (spoiled && before.roster === after.roster);
  return stays ? after : closeRound(after);
}

function playStop(fight: Fight, { events, through, hit, note, cost }: Next): Fight {
  const stop = (through === "moment" ? presentMoment : presentStop)(fight.round).map(({ id }) => id);
  const played = events ?? stop;
  let next = events ? playNamed(fight, events) : playNext(fight, stop.length);
  if (events && !(events.length === stop.length && events.every((id, i) => id === stop[i]))) {
    next = noted(fight, next, { type: "next", events });
  }
  for (const event of played) {
    const { target } = eventOf(next.round, event);
    if (hit !== undefined || note) next = rule(next, defined({ type: "result", event, hit, note, target }));
    if (cost) next = rule(next, { type: "cost", event, cost });
  }
  return next;
}

function step(fight: Fight, command: Next): Fight {
  if (command.events && fight.phase !== "play") refuse("notPlaced");
  if (fight.phase === "setup") return start(fight);
  if (fight.phase === "declare") {
    const rolled = command.dice ? setDice(fight, command.dice) : fight;
    for (const key of neededDice(rolled)) refuse("missingDie", { value: key });
    const placed = placeRound(rolled);
    return command.through === "round" ? step(placed, command) : placed;
  }
  if (command.through === "round") return closeRound(playNext(fight, Infinity));
  return fight.round.marker === null && !command.events ? closeRound(fight) : moveOn(fight, playStop(fight, command));
}

/** Carries out a command that has been read. Throws its refusal. */
export function perform(fight: Fight, command: Command): Fight {
  return command.type === "next" ? step(fight, command) : moveOn(fight, rule(fight, command));
}

/** The fight after a command, or why not. The fight given is never changed. */
export function applyCommand(fight: Fight, command: unknown): Outcome<{ fight: Fight }> {
  return attempt(() => ({ fight: perform(fight, readCommand(command)) }));
}

export const performAll = (fight: Fight, commands: readonly Command[]): Fight => commands.reduce(perform, fight);
