// The change that each command makes to a fight, worked out before anything is written.
import {
  loadFightFiles,
  diceWanted,
  must,
  perform,
  performAll,
  rulesetOf,
  sidesIn,
  type Command,
  type Fight,
} from "../../engine/index.ts";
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
import { own } from "../../util/index.ts";
import { corrections, marksBetween, marksFor, type Marks } from "../sync/index.ts";
import { rollFor, type Rolled } from "./dice.ts";
import type { AnyCommand } from "./table-commands.ts";

export interface TableChange extends Change {
  rolled?: Rolled[];
  marks?: Marks;
}

/** Foundry's documents do not go back with the fight, except for defeated marks that the undone or redone command set. */
function returnChange(combat: Combat.Implementation, { head }: Journal, to: Return): TableChange {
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

async function performWithDice(
  before: Fight,
  command: Command | Extract<AnyCommand, { type: "roll" }> | { type: "rollSurprise" },
  rolled: Rolled[],
): Promise<Fight> {
  if (command.type === "roll") return withDice(before, rolled, command.for);
  if (command.type === "rollSurprise") {
    const lacking = sidesIn(before).filter((side) => !own(before.surprise, side));
    const faces = Number(rulesetOf(before.round.rules).options.surpriseDie ?? 6);
    const { dice, ...roll } = await rollFor("surprise", lacking.length ? lacking : sidesIn(before), faces);
    rolled.push(roll);
    return perform(before, { type: "surprise", dice });
  }
  let fight = before;
  if (command.type === "next" && before.phase === "declare" && !command.events) {
    fight = await withDice(command.dice ? perform(before, { type: "dice", dice: command.dice }) : before, rolled);
  }
  return perform(fight, command);
}

async function newCommand(
  journal: Journal,
  command: { type: string },
  work: (fight: Fight, rolled: Rolled[]) => Promise<Fight> | Fight,
): Promise<TableChange | undefined> {
  const rolled: Rolled[] = [];
  const before = withCarriedOver(journal);
  let fight = await work(before, rolled);
  if (fight === before) return undefined;
  if (fight.phase === "play" && (fight.roster !== before.roster || fight.round.dice !== before.round.dice))
    fight = await withDice(fight, rolled);
  return { ...commandChange(journal, command, fight), rolled };
}

async function syncChange(combat: Combat.Implementation, journal: Journal): Promise<TableChange | undefined> {
  const { head } = journal;
  const before = head.value.fight;
  const commands = corrections(combat, before);
  // The encounter was begun by a write that was not ours.
  if (combat.round > 0 && before.phase === "setup")
    return newCommand(journal, { type: "start" }, (fight) => performAll(fight, [...commands, { type: "start" }]));
  if (commands.some(({ type }) => type === "out" || type === "in"))
    return newCommand(journal, { type: "defeated" }, (fight) => performAll(fight, commands));
  if (commands.length === 0) return undefined;
  // Joining and leaving are Foundry's facts, which Undo cannot take back.
  const rolled: Rolled[] = [];
  const fight = performAll(before, commands);
  return { ...amendment(journal, fight.phase === "play" ? await withDice(fight, rolled) : fight), rolled };
}

/** Undefined when there is nothing to do. Throws a refusal. */
export async function changeFor(
  combat: Combat.Implementation,
  journal: Journal,
  command: Exclude<AnyCommand, { type: "timeline" }>,
): Promise<TableChange | undefined> {
  const { head } = journal;
  switch (command.type) {
    case "follow":
      return syncChange(combat, journal);
    case "undo":
    case "redo":
    case "back":
    case "backRound": {
      const to = { undo, redo, back, backRound }[command.type](journal);
      return to && returnChange(combat, journal, to);
    }
    case "import": {
      const { playFightFile, readFightFile } = await loadFightFiles();
      const { fight } = must(playFightFile(must(readFightFile(command.file)).file, command.upTo));
      return {
        from: head,
        fight: performAll(fight, corrections(combat, fight)),
        command: { type: "import" },
        imported: true,
      };
    }
  }

  const given = command as Parameters<typeof performWithDice>[1];
  const again = given.type === "next" && forwardAgain(journal, given);
  if (again) return returnChange(combat, journal, again);
  const marks = given.type === "in" || given.type === "out" ? marksFor(head.value.fight, given) : new Map();
  const change = await newCommand(journal, given, async (fight, rolled) => {
    const after = await performWithDice(fight, given, rolled);
    const edit = Object.fromEntries([...marks].map(([id, defeated]) => [id, { defeated }]));
    return marks.size > 0 ? perform(after, { type: "edit", edit }) : after;
  });
  return change && { ...change, marks };
}
