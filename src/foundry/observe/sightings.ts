// Sends what has been seen to the fight that it belongs to. Every GM's tab does so, and the writer counts it once.
import type { Sighting } from "../../engine/index.ts";
import { hasRulingsAhead } from "../../history/index.ts";
import type { Speaker } from "../../systems/index.ts";
import { send, written } from "../authority/index.ts";
import { notify, say } from "../common/module.ts";
import { journalOf } from "../common/stored.ts";

export const speaksAs =
  ({ token, actor }: Speaker) =>
  ({ tokenId, actorId }: Combatant.Implementation): boolean =>
    token ? tokenId === token : !!actor && actorId === actor;

/** The id of the one combatant that matches, if there is just one. */
export function onlyOne(
  combat: Combat.Implementation,
  matches: (combatant: Combatant.Implementation) => boolean,
): string | undefined {
  const [first, second] = combat.combatants.filter(matches);
  return second ? undefined : (first?.id ?? undefined);
}

/** `by` is the user who rolled, or changed the hit points. */
export function report(combat: Combat.Implementation, saw: Sighting, by: string | null | undefined): void {
  if (game.user.isGM) void send(combat, { type: "observe", saw });
  else if (by === game.user.id && !game.users.activeGM) notify("warn", say("BLOW.reports.noGM"));
}

/** What was seen while the GM had gone back is recorded once they have come forward again. */
export function watchUnrecorded(): void {
  written.listen((combat) => {
    const journal = journalOf(combat);
    if (journal?.head.value.unrecorded && journal.head.tip === undefined && !hasRulingsAhead(journal))
      void send(combat, { type: "record" });
  });
}
