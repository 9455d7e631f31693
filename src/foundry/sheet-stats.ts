import type { Stats, Variant } from "../engine/index.ts";
import { Sheet } from "../systems/index.ts";
import { activeAdapter } from "./adapters.ts";
import { fightOf } from "./stored.ts";

/** By default, under the rules that its encounter is playing by. */
export function sheetOf(
  { actor, parent }: Combatant.Implementation,
  rules: Variant | undefined = fightOf(parent)?.round.rules,
): Sheet | undefined {
  return actor ? new Sheet(actor, activeAdapter(), rules) : undefined;
}

/** What a combatant's actor says of its stats. Undefined when it has no actor, so that the last known stats stand. */
export function sheetStats(combatant: Combatant.Implementation, rules?: Variant): Stats | undefined {
  return sheetOf(combatant, rules)?.stats();
}
