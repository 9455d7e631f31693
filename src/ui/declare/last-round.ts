// What Last round declares.
import { fieldsBeyond, isTimed, lastRound, type CreatureView, type Declaration } from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { sheetItemsOf, type Timeline } from "../../foundry/index.ts";
import { keyOf, savedPicksOf } from "./saved-picks.ts";

/** A spell has the speed and time that its sheet gives now, unless that time was typed. A weapon is looked up as it is placed. */
function asOnSheet(last: Declaration, combatant: Combatant.Implementation | undefined): Declaration {
  const spell = combatant && isTimed(last.action) && findIn(sheetItemsOf(combatant), last.item);
  if (!spell) return last;
  const wasTyped = savedPicksOf(combatant).some((each) => keyOf(each) === keyOf(last) && each.time === last.time);
  return { ...last, ...defined({ speed: spell.stats.speed, time: wasTyped ? undefined : spell.time }) };
}

/** For a player, it is without what only the GM could declare again. */
export function sameAgain({ combat, view }: Timeline, who: CreatureView, nextRound = false): Declaration | undefined {
  const last = lastRound(who, view);
  if (!last) return undefined;
  const beyond = fieldsBeyond(view, who.id, last, nextRound).map((field) => [field, undefined]);
  return defined({ ...asOnSheet(last, combat.combatants.get(who.id)), ...Object.fromEntries(beyond) });
}
