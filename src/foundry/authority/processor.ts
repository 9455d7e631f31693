// The command processor, on the active GM: checks each request, and carries it out. Requests come one at a time.
import { hasRules, perform, performAll, refuse, Refused, roundNumber, type Variant } from "../../engine/index.ts";
import type { Version } from "../../history/index.ts";
import { deepEqual } from "../../util/index.ts";
import { fightOf, storedOf, type Stored } from "../stored.ts";
import { corrections } from "../sync/index.ts";
import { viewerOf } from "../viewer.ts";
import { changeFor } from "./changes.ts";
import { isDone, type Request } from "./request.ts";
import { readAnyCommand, type AnyCommand } from "./table-commands.ts";
import { repairPointer, writeChange, writeNewFight, writeOff } from "./writing.ts";

/** The revision that the sender must have seen. A command that names its event is stale only once the fight has gone back. */
function mustHaveSeen(command: AnyCommand, head: Version): number {
  if (command.type === "together") return Math.max(-1, ...command.commands.map((part) => mustHaveSeen(part, head)));
  if (command.type === "undo" || command.type === "redo") return head.revision;
  if (command.type === "hold" || command.type === "act" || (command.type === "next" && command.events))
    return head.rewound;
  return command.type === "next" || command.type === "back" || command.type === "backRound" ? head.moved : -1;
}

async function setTimeline(
  combat: Combat.Implementation,
  stored: Exclude<Stored, { state: "broken" }>,
  rules: Variant | undefined,
  request: string,
): Promise<void> {
  if (!rules) return stored.state === "on" ? writeOff(combat) : undefined;
  if (stored.state === "none") return writeNewFight(combat, rules);
  const { journal } = stored;
  const { fight } = journal.head.value;
  const resumes = stored.state === "on" || (roundNumber(fight) === combat.round && hasRules(fight.round.rules.id));
  if (!resumes) return writeNewFight(combat, rules, fight);
  const same = deepEqual(fight.nextRules ?? fight.round.rules, rules);
  if (same && stored.state === "on") return;
  const ruled = same ? fight : perform(fight, { type: "rules", rules });
  const change = {
    from: journal.head,
    fight: performAll(ruled, corrections(combat, ruled)),
    command: same ? undefined : { type: "rules" },
  };
  await writeChange(combat, journal, change, request, true);
}

/** Throws a refusal. */
export async function carryOut(request: Request, sender: User.Implementation): Promise<void> {
  const combat = game.combats.get(request.combat) ?? refuse("noEncounter");
  const given = readAnyCommand(request.command);
  const stored = storedOf(combat);
  if (stored.state === "broken") throw new Refused(stored.problem);
  if (isDone(request)) return;
  if (given.type === "timeline")
    return sender.isGM ? setTimeline(combat, stored, given.rules, request.id) : refuse("gmOnly");
  if (stored.state !== "on") refuse("noTimeline");

  const { journal } = stored;
  const { head } = journal;
  if (request.seen < mustHaveSeen(given, head)) refuse("stale");
  try {
    const change = await changeFor(combat, journal, given, viewerOf(combat, sender));
    // Rolling dice takes a moment, in which another GM's last write may have come in.
    if (storedOf(combat).state !== "on" || journal.head !== head) refuse("stale");
    for (const rolled of change?.rolled ?? []) rolled.byPlayer = !sender.isGM;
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
  if (fight) await repairPointer(combat, fight);
}
