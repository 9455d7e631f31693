// What each order makes of a fight: the version to store next, before anything is written.
import {
  diceWanted,
  must,
  perform,
  performAll,
  refuse,
  rulesetOf,
  sidesIn,
  type Command,
  type Fight,
} from "../../engine/index.ts";
import { own } from "../../util/index.ts";
import type { Journal } from "../storage/journal.ts";
import { beneath, roundBefore, stopAfter, stopBefore, undone, type Deed, type Version } from "../storage/versions.ts";
import { marksBetween, marksFor, type Marks } from "./defeat.ts";
import { corrections } from "./follow.ts";
import { keepingAhead } from "./kept.ts";
import type { Order } from "./orders.ts";
import { rollFor, type Rolled } from "./rolling.ts";

export interface Move {
  /** The version that `fight` was made from. */
  from: Version;
  fight: Fight;
  /** A new command. Without one, the move takes the place of `from` among the commands. */
  deed?: Deed;
  back?: boolean;
  imported?: boolean;
  rolled?: Rolled[];
  marks?: Marks;
}

/** Foundry's documents do not go back with the fight, except for defeated marks that the `deed` being undone or redone set. */
function returnTo(
  combat: Combat.Implementation,
  head: Version,
  to: Version | undefined,
  deed?: Deed,
): Move | undefined {
  if (!to) return undefined;
  const { fight } = to.value;
  const marks = marksBetween(head.value.fight, fight, deed?.type === "defeated" || deed?.type === "in");
  return { from: to, fight: performAll(fight, corrections(combat, fight, marks)), marks };
}

/** Nobody waits for a die: those that are missing are rolled as the round is placed, or as a latecomer joins it. */
async function withDice(fight: Fight, rolled: Rolled[], keys = diceWanted(fight).keys): Promise<Fight> {
  if (keys.length === 0) return fight;
  const { dice, ...roll } = await rollFor("initiative", keys, diceWanted(fight).faces);
  rolled.push(roll);
  return perform(fight, { type: "dice", dice });
}

async function carryOut(
  before: Fight,
  order: Command | Extract<Order, { type: "roll" }> | { type: "rollSurprise" },
  rolled: Rolled[],
): Promise<Fight> {
  if (order.type === "roll") return withDice(before, rolled, order.for);
  if (order.type === "rollSurprise") {
    const lacking = sidesIn(before).filter((side) => !own(before.surprise, side));
    const faces = Number(rulesetOf(before.round.rules).options.surpriseDie ?? 6);
    const { dice, ...roll } = await rollFor("surprise", lacking.length ? lacking : sidesIn(before), faces);
    rolled.push(roll);
    return perform(before, { type: "surprise", dice });
  }
  let fight = before;
  if (order.type === "next" && before.phase === "declare" && !order.events) {
    fight = await withDice(order.dice ? perform(before, { type: "dice", dice: order.dice }) : before, rolled);
  }
  return perform(fight, order);
}

const isStep = (before: Fight, after: Fight): boolean =>
  before.round.number !== after.round.number ||
  before.phase !== after.phase ||
  before.round.playedCount !== after.round.playedCount;

async function doing(
  journal: Journal,
  deed: Deed,
  work: (fight: Fight, rolled: Rolled[]) => Promise<Fight> | Fight,
): Promise<Move | undefined> {
  const rolled: Rolled[] = [];
  const before = keepingAhead(journal);
  let fight = await work(before, rolled);
  if (fight === before) return undefined;
  if (fight.phase === "play" && (fight.roster !== before.roster || fight.round.dice !== before.round.dice))
    fight = await withDice(fight, rolled);
  return {
    from: journal.head,
    fight,
    rolled,
    deed: { ...deed, ...((deed.type === "next" || isStep(before, fight)) && { step: true }) },
  };
}

async function following(combat: Combat.Implementation, journal: Journal): Promise<Move | undefined> {
  const { head } = journal;
  const before = head.value.fight;
  const commands = corrections(combat, before);
  // The encounter was begun by a write that was not ours.
  if (combat.round > 0 && before.phase === "setup")
    return doing(journal, { type: "start" }, (fight) => performAll(fight, [...commands, { type: "start" }]));
  if (commands.some(({ type }) => type === "out" || type === "in"))
    return doing(journal, { type: "defeated" }, (fight) => performAll(fight, commands));
  if (commands.length === 0) return undefined;
  // Joining and leaving are Foundry's facts, which Undo cannot take back.
  const rolled: Rolled[] = [];
  const fight = performAll(before, commands);
  return { from: head, fight: fight.phase === "play" ? await withDice(fight, rolled) : fight, rolled, back: head.back };
}

/** Undefined when there is nothing to do. Throws a refusal. */
export async function moveFor(
  combat: Combat.Implementation,
  journal: Journal,
  order: Exclude<Order, { type: "timeline" }>,
): Promise<Move | undefined> {
  const { head, versions } = journal;
  const goingBack = (move: Move | undefined): Move | undefined => move && { ...move, back: true };
  switch (order.type) {
    case "follow":
      return following(combat, journal);
    case "undo":
      return returnTo(combat, head, beneath(versions, head) ?? refuse("nothingToUndo"), head.deed);
    case "redo": {
      const next = undone(versions, head)[0] ?? refuse("nothingToRedo");
      return { ...returnTo(combat, head, next, next.deed)!, back: head.back };
    }
    case "back":
      return goingBack(returnTo(combat, head, stopBefore(versions, head)));
    case "backRound":
      return goingBack(returnTo(combat, head, roundBefore(versions, head)));
    case "import": {
      const { playFightFile, readFightFile } = await import("../../engine/public/index.ts");
      const { fight } = must(playFightFile(must(readFightFile(order.file)).file, order.upTo));
      return {
        from: head,
        fight: performAll(fight, corrections(combat, fight)),
        deed: { type: "import" },
        imported: true,
      };
    }
  }

  const command = order as Parameters<typeof carryOut>[1];
  if (command.type === "next") {
    const { events, ...rest } = command;
    const plain = Object.keys(rest).length === 1 && (!events || events.join() === head.value.fight.round.marker);
    const again = plain ? stopAfter(versions, head) : undefined;
    if (again) return goingBack(returnTo(combat, head, again));
  }
  const far = command.type === "next" && (!!command.through || (command.events?.length ?? 0) > 1);
  const marks = marksFor(head.value.fight, order);
  const move = await doing(journal, { type: command.type, ...(far && { far }) }, async (fight, rolled) => {
    const after = await carryOut(fight, command, rolled);
    const edit = Object.fromEntries([...marks].map(([id, defeated]) => [id, { defeated }]));
    return marks.size > 0 ? perform(after, { type: "edit", edit }) : after;
  });
  return move && { ...move, marks };
}
