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
import {
  amendment,
  back,
  backRound,
  commandChange,
  forwardAgain,
  redo,
  undo,
  withCarriedOver,
  type Change,
  type Journal,
  type Return,
} from "../../history/index.ts";
import { marksBetween, marksFor, type Marks } from "./defeat.ts";
import { corrections } from "./follow.ts";
import type { Order } from "./orders.ts";
import { rollFor, type Rolled } from "./rolling.ts";

export interface Move extends Change {
  rolled?: Rolled[];
  marks?: Marks;
}

/** Foundry's documents do not go back with the fight, except for defeated marks that the undone or redone command set. */
function returning(combat: Combat.Implementation, { head }: Journal, to: Return): Move {
  const { fight, crossed } = to;
  const marks = marksBetween(head.value.fight, fight, crossed?.type === "defeated" || crossed?.type === "in");
  return { ...to, fight: performAll(fight, corrections(combat, fight, marks)), marks };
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

async function doing(
  journal: Journal,
  command: { type: string },
  work: (fight: Fight, rolled: Rolled[]) => Promise<Fight> | Fight,
): Promise<Move | undefined> {
  const rolled: Rolled[] = [];
  const before = withCarriedOver(journal);
  let fight = await work(before, rolled);
  if (fight === before) return undefined;
  if (fight.phase === "play" && (fight.roster !== before.roster || fight.round.dice !== before.round.dice))
    fight = await withDice(fight, rolled);
  return { ...commandChange(journal, command, fight), rolled };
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
  return { ...amendment(journal, fight.phase === "play" ? await withDice(fight, rolled) : fight), rolled };
}

/** Undefined when there is nothing to do. Throws a refusal. */
export async function moveFor(
  combat: Combat.Implementation,
  journal: Journal,
  order: Exclude<Order, { type: "timeline" }>,
): Promise<Move | undefined> {
  const { head } = journal;
  switch (order.type) {
    case "follow":
      return following(combat, journal);
    case "undo":
    case "redo":
    case "back":
    case "backRound": {
      const to = { undo, redo, back, backRound }[order.type](journal);
      return to && returning(combat, journal, to);
    }
    case "import": {
      const { playFightFile, readFightFile } = await import("../../engine/public/index.ts");
      const { fight } = must(playFightFile(must(readFightFile(order.file)).file, order.upTo));
      return {
        from: head,
        fight: performAll(fight, corrections(combat, fight)),
        command: { type: "import" },
        imported: true,
      };
    }
  }

  const command = order as Parameters<typeof carryOut>[1];
  const again = command.type === "next" && forwardAgain(journal, command);
  if (again) return returning(combat, journal, again);
  const marks = marksFor(head.value.fight, order);
  const move = await doing(journal, command, async (fight, rolled) => {
    const after = await carryOut(fight, command, rolled);
    const edit = Object.fromEntries([...marks].map(([id, defeated]) => [id, { defeated }]));
    return marks.size > 0 ? perform(after, { type: "edit", edit }) : after;
  });
  return move && { ...move, marks };
}
