// The change that each command makes to a fight, worked out before anything is written.
import {
  isDead,
  must,
  perform,
  performAtTable,
  permit,
  playFightFile,
  readFightFile,
  refuse,
  viewOf,
  withQuestionsFollowing,
  type Fight,
  type TableSettings,
  type Viewer,
} from "../../engine/index.ts";
import {
  amendment,
  back,
  backedOver,
  backRound,
  commandChange,
  forwardAgain,
  hasRulingsAhead,
  redo,
  undo,
  withCodes,
  withNames,
  type Change,
  type Journal,
  type Notified,
  type Return,
  type Snapshot,
  type Version,
} from "../../history/index.ts";
import { defined } from "../../util/index.ts";
import { marksBetween, marksFor, type Marks } from "../common/defeat.ts";
import { measuredFeet, withMeasured } from "../common/distances.ts";
import { wordsOnceStored } from "../common/stored.ts";
import { isBehind } from "./as-opened.ts";
import { needsCorrecting } from "./corrections.ts";
import { adopted, corrected, type Corrected } from "./corrected.ts";
import { withDice, withSurpriseDice, type Rolled } from "./dice.ts";
import { isMarkedByGM } from "./followed-marks.ts";
import { started } from "./starting.ts";
import { takeUp, withTimePassed, type TakingUp } from "./taking-up.ts";
import { withOngoingApplied } from "./ongoing.ts";
import { hasBeenSeen, startingFight, tableSettings } from "./recording.ts";
import { isPart, type AnyCommand, type Part } from "./table-commands.ts";

export interface TableChange extends Change, Partial<Pick<Corrected, "combatants" | "successors">> {
  rolled?: Rolled[];
  /** It is an Undo, which gives back the hit points that its command took. */
  undoes?: boolean;
  marks?: Marks;
  /** It turns the timeline on again. */
  on?: true;
  /** For an `imported` fight: the turns of its round that the game system has already been notified of. */
  notified?: Notified;
  /** In place of those that were waiting. */
  unrecorded?: Snapshot["unrecorded"];
  takenUp?: Snapshot["takenUp"];
  /** The seconds that had passed outside fights, and that it takes off what is running. */
  paid?: number;
}

/** Foundry's documents do not go back with the fight, except for defeated marks that the undone or redone command set. */
function returnChange(combat: Combat.Implementation, { head }: Journal, to: Return): TableChange {
  const all = to.crossed?.type === "defeated" || to.crossed?.type === "in";
  let marks: Marks = new Map();
  const synced = corrected(
    combat,
    { ...to.from.value, fight: to.command ? withMeasured(combat, to.from.value.fight, to.fight) : to.fight },
    (fight) => (marks = marksBetween(head.value.fight, fight, all)),
  );
  return { ...to, ...synced, marks };
}

/** Whether there are earlier stops, but they were not played here: they came with an import, or are too old to be kept. */
function isOutOfReach({ value }: Version, to: Return | undefined): boolean {
  if (to) return to.from.value.origin !== value.origin;
  return value.fight.history.length > 0 || value.fight.round.playedCount > 0;
}

async function performPart(
  combat: Combat.Implementation,
  before: Fight,
  command: Part,
  rolled: Rolled[],
  table: TableSettings,
): Promise<Fight> {
  if (command.type === "start") return started(combat, before);
  if (command.type === "roll") return withDice(before, rolled, command.for);
  if (command.type === "rollSurprise") return withSurpriseDice(before, rolled);
  // Death counts even for one who is out already.
  if (command.type === "out" && isDead(command.reason))
    return performAtTable(before, { ...command, again: true }, table);
  let fight = before;
  if (command.type === "next" && before.phase === "declare" && !command.events) {
    fight = await withDice(command.dice ? perform(before, { type: "dice", dice: command.dice }) : before, rolled);
  }
  return withOngoingApplied(combat, fight, performAtTable(fight, command, table), table);
}

/** Refuses what the sender may not ask. A player's roll is for their own dice alone, and what the map measures is not theirs to say. */
function permitted(combat: Combat.Implementation, fight: Fight, sender: Viewer, part: Part): Part {
  if (sender.gm) return part;
  if (part.type === "rollSurprise") refuse("gmOnly");
  if (part.type === "declare") {
    const declared = Object.entries(part.declare).map(([who, each]) => [
      who,
      defined({ ...each, measured: each.target ? measuredFeet(combat, who, each.target) : undefined }),
    ]);
    return permit(fight, sender, { ...part, declare: Object.fromEntries(declared) });
  }
  if (part.type !== "roll") return permit(fight, sender, part);
  const keys = part.for ?? [...viewOf(fight, sender).wantsDice];
  permit(fight, sender, { type: "dice", dice: Object.fromEntries(keys.map((key) => [key, 1])) });
  return { type: "roll", for: keys };
}

async function newCommand(
  combat: Combat.Implementation,
  journal: Journal,
  command: { type: string },
  work: (fight: Fight, rolled: Rolled[], table: TableSettings) => Promise<Fight> | Fight,
): Promise<TableChange | undefined> {
  const rolled: Rolled[] = [];
  const table = tableSettings(combat);
  const before = startingFight(journal, table);
  const { paid, fight: present } = withTimePassed(combat, before);
  let state: TakingUp = { fight: present, takenUp: journal.head.value.takenUp };
  // Whoever is out must be so before the first round is placed.
  if (command.type === "start") state = takeUp(combat, state, before);
  state = { ...state, fight: await work(state.fight, rolled, table) };
  if (state.fight === before && command.type !== "record") return undefined;
  if (state.fight.phase !== "setup" && command.type !== "passTime") state = takeUp(combat, state, before);
  let { fight } = state;
  if (fight.round.declared !== before.round.declared) fight = withMeasured(combat, before, fight);
  if (fight.phase === "play" && (fight.roster !== before.roster || fight.round.dice !== before.round.dice))
    fight = await withDice(fight, rolled);
  return { ...commandChange(journal, command, fight), rolled, unrecorded: [], takenUp: state.takenUp, paid };
}

async function syncChange(combat: Combat.Implementation, journal: Journal): Promise<TableChange | undefined> {
  const { value } = journal.head;
  // The encounter was begun by a write that was not ours.
  const begun = combat.round > 0 && value.fight.phase === "setup";
  if (!begun && !needsCorrecting(combat, value)) return undefined;
  const synced = corrected(combat, value);
  // A new command drops what Back or Undo has left ahead, so a mark is one only if there is none, or a GM has just set it.
  const nothingAhead = journal.head.tip === undefined && backedOver(journal).length === 0;
  if (begun || (synced.byMark && (nothingAhead || value.fight.roster.some((each) => isMarkedByGM(combat, each))))) {
    const change = await newCommand(
      combat,
      journal,
      { type: begun ? "start" : "defeated" },
      (before, _rolled, table) => {
        const { fight } = corrected(combat, { ...value, fight: before });
        return begun ? started(combat, fight) : withQuestionsFollowing(before, fight, table);
      },
    );
    return change && { ...synced, ...change };
  }
  // Joining and leaving are Foundry's facts, which Undo cannot take back.
  const rolled: Rolled[] = [];
  const state = { fight: synced.fight, takenUp: value.takenUp };
  const joined = state.fight.phase !== "setup" && state.fight.roster.length > value.fight.roster.length;
  const { fight: found, takenUp } = joined ? takeUp(combat, state, value.fight) : state;
  const fight = found.phase === "play" ? await withDice(found, rolled) : found;
  return { ...synced, ...amendment(journal, fight), rolled, takenUp };
}

/** The parts of one gesture. Each is permitted and carried out on the fight as the one before left it. */
async function gestureChange(
  combat: Combat.Implementation,
  journal: Journal,
  parts: readonly Part[],
  sender: Viewer,
): Promise<TableChange | undefined> {
  const [first] = parts;
  if (!first) return undefined;
  const allowed = permitted(combat, journal.head.value.fight, sender, first);
  if (!sender.gm && hasRulingsAhead(journal)) refuse("goneBack");
  const marks = new Map<string, boolean>();
  // What differed as the fight was opened counts for the dice. In play it comes after the gesture, which is meant for the stop on screen.
  let synced: Corrected | undefined;
  const caughtUp = (fight: Fight): Fight =>
    isBehind(combat) ? (synced = corrected(combat, { ...journal.head.value, fight }, () => marks)).fight : fight;
  const change = await newCommand(combat, journal, first, async (before, rolled, table) => {
    let fight = before.phase === "play" ? before : caughtUp(before);
    for (const part of parts) {
      const was = fight;
      fight = await performPart(
        combat,
        fight,
        part === first ? allowed : permitted(combat, fight, sender, part),
        rolled,
        table,
      );
      const due =
        ["in", "out", "answer", "next", "condition"].includes(part.type) && was.roster !== fight.roster
          ? [...marksFor(was, fight)]
          : [];
      for (const [id, defeated] of due) marks.set(id, defeated);
      if (due.length > 0)
        fight = perform(fight, {
          type: "edit",
          edit: Object.fromEntries(due.map(([id, defeated]) => [id, { defeated }])),
        });
    }
    return before.phase === "play" ? caughtUp(fight) : fight;
  });
  return change && { ...synced, ...change, marks };
}

/** Undefined when there is nothing to do. Throws a refusal. */
export async function changeFor(
  combat: Combat.Implementation,
  journal: Journal,
  command: Exclude<AnyCommand, { type: "timeline" }>,
  sender: Viewer,
): Promise<TableChange | undefined> {
  const again = sender.gm && command.type === "next" && forwardAgain(journal, command);
  if (again) {
    const fight = await withOngoingApplied(combat, again.from.value.fight, again.fight, tableSettings(combat));
    return returnChange(combat, journal, { ...again, fight });
  }
  if (sender.gm && command.type === "observe") {
    const { fight, unrecorded = [] } = journal.head.value;
    if (hasBeenSeen(journal, command.saw.id)) return undefined;
    // It would drop the rulings that the GM has gone back over, so it waits.
    if (hasRulingsAhead(journal, ["observe"]))
      return { ...amendment(journal, fight), unrecorded: [...unrecorded, command.saw] };
  }
  if (isPart(command)) return gestureChange(combat, journal, [command], sender);
  if (command.type === "together") return gestureChange(combat, journal, command.commands, sender);
  if (!sender.gm) refuse("gmOnly");
  const { head } = journal;
  switch (command.type) {
    case "follow":
      return syncChange(combat, journal);
    case "record":
      return head.value.unrecorded && newCommand(combat, journal, command, (fight) => fight);
    case "passTime":
      // After Back it would drop rulings, so it waits for the next command.
      return hasRulingsAhead(journal) ? undefined : newCommand(combat, journal, command, (fight) => fight);
    case "undo":
    case "redo":
    case "back":
    case "backRound": {
      const to = { undo, redo, back, backRound }[command.type](journal);
      if (command.type.startsWith("back") && isOutOfReach(head, to)) refuse("cannotGoBack");
      return to && { ...returnChange(combat, journal, to), undoes: command.type === "undo" };
    }
    case "name": {
      const names = Object.fromEntries(command.names.map(({ key, label }) => [key, label]));
      return amendment(journal, withNames(head.value.fight, names));
    }
    case "import": {
      const { fight } = must(playFightFile(must(readFightFile(command.file)).file, command.upTo));
      return {
        from: head,
        ...adopted(combat, withCodes(fight, wordsOnceStored())),
        command: { type: "import" },
        imported: true,
      };
    }
  }
}
