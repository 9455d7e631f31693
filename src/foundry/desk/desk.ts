// The active GM's desk: checks each request, and carries it out. Requests come here one at a time.
import {
  hasRules,
  perform,
  performAll,
  permit,
  refuse,
  Refused,
  roundNumber,
  viewOf,
  type Variant,
} from "../../engine/index.ts";
import { deepEqual } from "../../util/index.ts";
import { fightOf, storedOf, type Stored } from "../stored.ts";
import type { Journal, Version } from "../../history/index.ts";
import { viewerOf } from "../viewer.ts";
import { corrections } from "./follow.ts";
import { moveFor } from "./moves.ts";
import { isTableOrder, readOrder, type Order } from "./orders.ts";
import { isDone, type Request } from "./request.ts";
import { repairPointer, writeMove, writeNewFight, writeOff } from "./writing.ts";

/** The latest revision that the sender must have seen. A command that names its event needs no more than that it still stands. */
function mustHaveSeen(order: Order, head: Version): number {
  if (order.type === "undo" || order.type === "redo") return head.revision;
  if (order.type === "hold" || order.type === "act" || (order.type === "next" && order.events)) return head.rewound;
  return order.type === "next" || order.type === "back" || order.type === "backRound" ? head.moved : -1;
}

function checkSender(
  combat: Combat.Implementation,
  { head }: Journal,
  order: Order,
  sender: User.Implementation,
): Order {
  if (sender.isGM) return order;
  const { fight } = head.value;
  const viewer = viewerOf(combat, sender);
  if (order.type === "roll") {
    const keys = order.for ?? [...viewOf(fight, viewer).wantsDice];
    permit(fight, viewer, { type: "dice", dice: Object.fromEntries(keys.map((key) => [key, 1])) });
    return { type: "roll", for: keys };
  }
  if (isTableOrder(order)) refuse("gmOnly");
  permit(fight, viewer, order);
  return order;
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
  const move = {
    from: journal.head,
    fight: performAll(ruled, corrections(combat, ruled)),
    command: same ? undefined : { type: "rules" },
  };
  await writeMove(combat, journal, move, request, true);
}

/** Throws a refusal. */
export async function carryOut(request: Request, sender: User.Implementation): Promise<void> {
  const combat = game.combats.get(request.combat) ?? refuse("noEncounter");
  const given = readOrder(request.order);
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
    const order = checkSender(combat, journal, given, sender) as typeof given;
    const move = await moveFor(combat, journal, order);
    // Rolling dice takes a moment, in which another GM's last write may have come in.
    if (storedOf(combat).state !== "on" || journal.head !== head) refuse("stale");
    for (const rolled of move?.rolled ?? []) rolled.byPlayer = !sender.isGM;
    if (move) await writeMove(combat, journal, move, request.id);
  } catch (error) {
    const overtaken =
      error instanceof Refused &&
      ["notComing", "notYourBlow", "notYours", "notPlaced", "noSuchEvent"].includes(error.refusal.code);
    if (overtaken && given.type !== "declare" && request.seen < head.moved) refuse("stale");
    throw error;
  }
  const fight = given.type === "follow" && fightOf(combat);
  if (fight) await repairPointer(combat, fight);
}
