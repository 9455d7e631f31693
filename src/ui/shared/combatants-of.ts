/** Foundry's documents for these creatures, less any that have left the encounter. */
export const combatantsOf = (combat: Combat.Implementation, ids: readonly string[]): Combatant.Implementation[] =>
  ids.flatMap((id) => combat.combatants.get(id) ?? []);
