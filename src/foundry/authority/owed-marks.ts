// Setting a defeated mark is a second write, which can fail. Until the Combatant says that it is done, the mark is owed:
// it is tried again at each sync, and Foundry's own is not followed.
import type { Snapshot } from "../../history/index.ts";
import { findIn } from "../../util/index.ts";
import { guarded } from "../common/errors.ts";
import { MODULE_ID } from "../common/module.ts";
import { fightOf, journalOf } from "../common/stored.ts";
import { isDefeated, markDefeated } from "../common/defeat.ts";

export function owedMarks(combat: Combat.Implementation): NonNullable<Snapshot["marks"]> {
  const owed = Object.entries(journalOf(combat)?.head.value.marks ?? {}).filter(([id, revision]) => {
    const combatant = combat.combatants.get(id);
    return combatant && combatant.flags[MODULE_ID]?.marked !== revision;
  });
  return Object.fromEntries(owed);
}

export async function setOwedMarks(combat: Combat.Implementation): Promise<void> {
  for (const [id, revision] of Object.entries(owedMarks(combat))) {
    const combatant = combat.combatants.get(id);
    const creature = findIn(fightOf(combat)?.roster ?? [], id);
    if (!combatant || !creature) continue;
    await guarded("the defeated mark was not set", async () => {
      await markDefeated(combatant, !!creature.defeated);
      if (isDefeated(combatant) === !!creature.defeated) await combatant.setFlag(MODULE_ID, "marked", revision);
    });
  }
}
