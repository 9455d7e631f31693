import { asTypedIn, attempt, fold, REASON_CODES, reasonCode, type Outcome, type Refusal } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { notifyRefusal, words } from "../common/module.ts";
import { journalOf } from "../common/stored.ts";
import { timelineOf } from "../common/timeline.ts";
import { relay } from "./relay.ts";
import { withSpellTimes } from "./spell-times.ts";
import { hasDice, readAnyCommand, withDurationsRolled, type AnyCommand, type Typed } from "./table-commands.ts";
import { withDrafts } from "./with-drafts.ts";

export interface SendOptions {
  /** Do not show a refusal, because the caller will. */
  quiet?: boolean;
  /** The revision that the command was meant for. By default, the present one. */
  seen?: number;
}

/** This client's commands that have no answer yet. */
const underWay = new Set<{ combat: Combat.Implementation; type: string }>();

export const revisionOf = (combat: Combat.Implementation): number => journalOf(combat)?.head.revision ?? -1;

/** One command stays as it is, so that its refusal names the same place in a list as out of one. */
function asOne(given: Typed | Typed[]): Typed {
  if (!Array.isArray(given)) return given;
  return given.length === 1 ? given[0]! : { type: "together", commands: given };
}

/** A reason that was typed in this user's language is sent as its code. */
function withReasonCode(command: Typed): Typed {
  const { commands, reason } = command as { commands?: unknown; reason?: unknown };
  if (Array.isArray(commands)) return { ...command, commands: commands.map((each) => withReasonCode(Object(each))) };
  const code =
    typeof reason === "string" &&
    !reasonCode(reason) &&
    REASON_CODES.find((each) => fold(words.label(each)) === fold(reason));
  return code ? { ...command, reason: code } : command;
}

/** The engine knows a creature by its plain name. Namesakes are numbered for each viewer, so that is done here. */
function withNameAsSeen(refusal: Refusal, combat: Combat.Implementation, command: Typed): Refusal {
  const who = refusal.code === "isOut" && "who" in command ? String(command.who) : undefined;
  const name = who && findIn(timelineOf(combat)?.view.creatures ?? [], who)?.name;
  return name ? { ...refusal, data: { name } } : refusal;
}

/**
 * Sends a command for an encounter to the active GM, or a list of them as one gesture. It resolves once the command is
 * stored or refused, and never rejects. A step takes along whatever has been typed for it.
 */
export async function send(
  combat: Combat.Implementation,
  command: Typed | Typed[],
  options: SendOptions = {},
): Promise<Outcome<object>> {
  const { quiet = false, seen = revisionOf(combat) } = options;
  const id = foundry.utils.randomID(12);
  const one = withReasonCode(Object(asOne(command)));
  // Without dice there is no wait, so commands keep the order in which they were sent.
  const given = hasDice(one) ? await withDurationsRolled(one) : one;
  const fight = journalOf(combat)?.head.value.fight;
  const readHere = (typed: unknown) =>
    attempt(() => ({ command: readAnyCommand(fight ? asTypedIn(fight, typed) : typed) }));
  const bare = readHere(given);
  const drafts = bare.ok ? withDrafts(combat, bare.command) : undefined;
  const whole = drafts && asOne(drafts.commands);
  const read = whole ? readHere(hasDice(whole) ? await withDurationsRolled(whole) : whole) : bare;
  if (read.ok) read.command = withSpellTimes(combat, read.command);
  // A spell's time that has just been filled in may have dice too.
  if (read.ok && hasDice(read.command)) read.command = (await withDurationsRolled(read.command)) as AnyCommand;
  const asked = { combat, type: bare.ok ? bare.command.type : "" };
  const repeats = [...underWay].some((each) => each.combat === combat && each.type === asked.type);
  underWay.add(asked);
  const answer = read.ok ? await relay.ask({ id, combat: combat.id!, command: read.command, seen }) : read.refusal;
  underWay.delete(asked);
  if (drafts) await drafts.answered(!answer);
  const refusal = answer ?? drafts?.refusal;
  if (!refusal) return { ok: true };
  const named = withNameAsSeen(refusal, combat, one);
  // The second half of a double click is stale, and not worth a message.
  const silent = quiet || (refusal.code === "stale" && repeats);
  // A draft's place among the commands would mean nothing to whoever typed it.
  if (!silent) notifyRefusal(drafts ? { ...named, place: undefined } : named);
  return { ok: false, refusal: named };
}
