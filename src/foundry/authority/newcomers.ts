// Which of an encounter's Combatants are to join its fight.
import type { Snapshot } from "../../history/index.ts";
import { findIn } from "../../util/index.ts";
import { journalOf } from "../common/stored.ts";

/** Those who are not on the roster. After Back or Undo, one who joined in a later round waits for that round. */
export function newcomersTo(
  combat: Combat.Implementation,
  { fight, origin }: Pick<Snapshot, "fight"> & { origin?: string },
): Combatant.Implementation[] {
  return combat.combatants.filter(({ id }) => {
    if (findIn(fight.roster, id)) return false;
    for (const { value } of fight.phase === "setup" ? [] : (journalOf(combat)?.versions.values() ?? []))
      if (value.origin === origin && findIn(value.fight.roster, id))
        return value.fight.round.number <= fight.round.number;
    return true;
  });
}
