// One who left before the first event is in no round. If its token is put back, it joins afresh with what it had.
import { applyCommand, type Fight } from "../../engine/index.ts";
import { own } from "../../util/index.ts";
import type { SyncState } from "./corrections.ts";
import { newcomersTo } from "./newcomers.ts";

/** What can no longer be done, such as aiming at one who has gone too, is left out. */
function tried(fight: Fight, command: object): Fight {
  const outcome = applyCommand(fight, command);
  return outcome.ok ? outcome.fight : fight;
}

export function withEarlyLeavers(combat: Combat.Implementation, { fight, combatants, origin }: SyncState): Fight {
  return (fight.leftEarly ? newcomersTo(combat, { fight, origin }) : []).reduce((next, { id, tokenId }) => {
    const was = fight.leftEarly!.findLast((each) => !!tokenId && own(combatants, each.id)?.token === tokenId);
    if (!was) return next;
    const { side, squad, stats, declared } = was;
    const joined = tried(next, { type: "join", creatures: [{ id, side, squad, stats }] });
    return declared && !fight.first ? tried(joined, { type: "declare", declare: { [id!]: declared } }) : joined;
  }, fight);
}
