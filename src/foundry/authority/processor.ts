// The command processor, on the active GM: checks each request, and carries it out. Requests come one at a time.
import { hasRules, perform, refuse, Refused, roundNumber, type Fight, type Variant } from "../../engine/index.ts";
import type { Journal, Version } from "../../history/index.ts";
import { deepEqual } from "../../util/index.ts";
import { withMeasured } from "../common/distances.ts";
import { isAtOtherTurn } from "../common/pointer.ts";
import { keysSought } from "../common/keys.ts";
import { notify, say } from "../common/module.ts";
import { fightOf, journalOf, storedOf } from "../common/stored.ts";
import { setOwedMarks } from "./owed-marks.ts";
import { viewerOf } from "../common/viewer.ts";
import { isAsOpened } from "./as-opened.ts";
import { changeFor, type TableChange } from "./changes.ts";
import { corrected } from "./corrected.ts";
import { changeOfRound, isInOtherRound } from "./other-round.ts";
import { isDone, Overtaken, type Request } from "./request.ts";
import { readAnyCommand, type AnyCommand } from "./table-commands.ts";
import { repairPointer, settleStaleWrites, writeChange, writeNewFight, writeOff } from "./writing.ts";
import { beforeDiceCount } from "./written.ts";

/** The revision that the sender must have seen. A command that names its event is stale only once the fight has gone back. */
function mustHaveSeen(command: AnyCommand, head: Version): number {
  if (command.type === "together") return Math.max(-1, ...command.commands.map((part) => mustHaveSeen(part, head)));
  if (command.type === "undo" || command.type === "redo") return head.revision;
  if (command.type === "hold" || command.type === "act" || (command.type === "next" && command.events))
    return head.rewound;
  return command.type === "next" || command.type === "back" || command.type === "backRound" ? head.moved : -1;
}

/** Rolling dice takes a moment, in which another tab's write may have come in. */
function checkUnchanged(combat: Combat.Implementation, journal: Journal, head: Version): void {
  if (journalOf(combat) !== journal || journal.head !== head) throw new Overtaken();
}

/** Takes the fight up where the encounter is, under `rules` if they are given. */
async function resume(
  combat: Combat.Implementation,
  journal: Journal,
  rules?: Variant,
  request?: string,
): Promise<void> {
  const { head } = journal;
  const withRules = (fight: Fight): Fight =>
    !rules || deepEqual(fight.nextRules ?? fight.round.rules, rules) ? fight : perform(fight, { type: "rules", rules });
  const before = head.value.fight;
  const ruled = withRules(before);
  if (ruled === before && journal.on && !isInOtherRound(combat, before)) return;
  const data = { was: roundNumber(before), round: combat.round };
  const movedOn = !journal.on && isAtOtherTurn(combat, before);
  const change: TableChange = isInOtherRound(combat, before)
    ? await changeOfRound(combat, journal, ruled)
    : { from: head, fight: ruled, command: ruled === before ? undefined : { type: "rules" } };
  checkUnchanged(combat, journal, head);
  const fight = withMeasured(combat, before, withRules(change.fight));
  await writeChange(combat, journal, { ...change, ...corrected(combat, { ...head.value, fight }), on: true }, request);
  if (change.imported) notify("warn", say("BLOW.sync.otherRound", data));
  if (movedOn) notify("warn", say("BLOW.sync.otherTurn"));
}

async function setTimeline(combat: Combat.Implementation, rules: Variant | undefined, request: string): Promise<void> {
  const journal = journalOf(combat);
  if (!rules) return journal?.on ? writeOff(combat, journal, request) : undefined;
  const fight = journal?.head.value.fight;
  if (journal && fight && hasRules(fight.round.rules.id)) return resume(combat, journal, rules, request);
  return writeNewFight(combat, rules, fight);
}

/** Throws a refusal, or `Overtaken`. */
export async function carryOut(request: Request, sender: User.Implementation): Promise<void> {
  const combat = game.combats.get(request.combat) ?? refuse("noEncounter");
  const given = readAnyCommand(request.command);
  // What this tab cannot open yet would be lost if it were changed.
  if (journalOf(combat)?.sealer.lacksKey) await keysSought();
  await settleStaleWrites(combat);
  const found = storedOf(combat);
  if (found.state === "broken") throw new Refused(found.problem);
  if (isDone(request)) return;
  if (given.type === "timeline") return sender.isGM ? setTimeline(combat, given.rules, request.id) : refuse("gmOnly");
  if (found.state === "on" && given.type === "follow" && isAsOpened(combat)) return setOwedMarks(combat);
  const skips = found.state === "on" && isInOtherRound(combat, found.journal.head.value.fight);
  if (skips) await resume(combat, found.journal);
  // A step was meant for the round that has just been left, so catching up is all that it does.
  if (skips && sender.isGM && mustHaveSeen(given, found.journal.head) >= 0) return;
  const stored = storedOf(combat);
  if (stored.state !== "on") refuse("noTimeline");

  const { journal } = stored;
  const { head } = journal;
  if (request.seen < mustHaveSeen(given, head)) refuse("stale");
  try {
    const change = await changeFor(combat, journal, given, viewerOf(combat, sender));
    for (const rolled of change?.rolled ?? []) rolled.byPlayer = !sender.isGM;
    if (change?.rolled?.length) for (const show of beforeDiceCount) await show(combat, change.fight, change.rolled);
    checkUnchanged(combat, journal, head);
    if (change) await writeChange(combat, journal, change, request.id);
  } catch (error) {
    // These refusals are better explained as stale when the marker has moved since the sender looked.
    const overtaken =
      error instanceof Refused &&
      ["notComing", "notYourBlow", "notYours", "notPlaced", "noSuchEvent"].includes(error.refusal.code);
    if (overtaken && given.type !== "declare" && request.seen < head.moved) refuse("stale");
    throw error;
  }
  const fight = given.type === "follow" && fightOf(combat);
  if (!fight) return;
  await repairPointer(combat, fight);
  await setOwedMarks(combat);
}
