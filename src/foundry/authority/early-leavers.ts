// Whoever leaves before the first event is taken off the roster. If its token is put back, its side, stats and declaration
// are recovered from an earlier version of the fight.
import { applyCommand, type Fight } from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";
import { journalOf } from "../common/stored.ts";
import type { SyncState } from "./corrections.ts";
import { newcomersTo } from "./newcomers.ts";

/** What can no longer be done, such as aiming at one who has gone too, is left out. */
function tried(fight: Fight, command: object): Fight {
  const outcome = applyCommand(fight, command);
  return outcome.ok ? outcome.fight : fight;
}

export function withEarlyLeavers(combat: Combat.Implementation, { fight, combatants, origin }: SyncState): Fight {
  const newcomers = newcomersTo(combat, { fight, origin }).filter(({ tokenId }) => !!tokenId);
  const earlier = newcomers.length > 0 ? [...(journalOf(combat)?.versions.values() ?? [])].reverse() : [];
  return newcomers.reduce((next, { id, tokenId }) => {
    for (const { fight: then } of earlier.map(({ value }) => value)) {
      const was = then.roster.find((each) => own(combatants, each.id)?.token === tokenId);
      if (!was) continue;
      if (findIn(fight.roster, was.id)) break;
      const joined = tried(next, { type: "join", creatures: [{ id, side: was.side, stats: was.stats }] });
      const declared = own(then.round.declared, was.id);
      return declared && !fight.first ? tried(joined, { type: "declare", declare: { [id!]: declared } }) : joined;
    }
    return next;
  }, fight);
}
