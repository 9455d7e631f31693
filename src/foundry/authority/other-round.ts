// Takes the fight to the encounter's round, when the ordinary tracker has moved that while the timeline or the module was off.
import { comingOf, LIMITS, perform, roundNumber, type Fight } from "../../engine/index.ts";
import { backRound, type Journal, type Version } from "../../history/index.ts";
import type { TableChange } from "./changes.ts";
import { withDice } from "./dice.ts";
import { firstSnapshot, notifiedByCore } from "./new-fight.ts";

/** Begin Combat's own write of round 1 does not count. */
export const isInOtherRound = ({ round }: Combat.Implementation, fight: Fight): boolean =>
  round !== roundNumber(fight) && !(fight.phase === "setup" && round === 1);

/** Skips the rest of a round. Its blows count as struck, but spells and events are put off to the next round, so that none lands unseen. */
async function skipRound(before: Fight): Promise<Fight> {
  if (before.phase === "setup") return perform(before, { type: "start" });
  let fight = before.phase === "declare" ? perform(await withDice(before, []), { type: "next" }) : before;
  const round = fight.round.number + 1;
  while (fight.round.number < round) {
    const due = [...comingOf(fight.round)].find(({ kind }) => kind === "effect");
    fight = perform(fight, due ? { type: "move", event: due.id, round } : { type: "next", through: "round" });
  }
  return fight;
}

/** The first stop of an earlier round, if it is still kept. */
function versionAt({ versions, head }: Journal, round: number): Version | undefined {
  let version: Version | undefined = head;
  while (version && roundNumber(version.value.fight) > round) version = backRound({ versions, head: version })?.from;
  return version && roundNumber(version.value.fight) === round ? version : undefined;
}

/** Undo takes it back. It counts as an import, so that the game system and world time do not go through those rounds again. */
export async function changeOfRound(
  combat: Combat.Implementation,
  journal: Journal,
  from: Fight,
): Promise<TableChange> {
  const round = Math.min(combat.round, LIMITS.rounds);
  let fight = from;
  if (round < roundNumber(from))
    fight = versionAt(journal, round)?.value.fight ?? firstSnapshot(combat, from.round.rules, from).fight;
  while (roundNumber(fight) < round) fight = await skipRound(fight);
  return { from: journal.head, fight, command: { type: "follow" }, imported: true, notified: notifiedByCore(combat) };
}
