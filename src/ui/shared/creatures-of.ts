/** The ids of the creatures that these tokens are in an encounter. */
export function creaturesOf(combat: Combat.Implementation, tokens: Iterable<Token.Implementation>): string[] {
  const documents = new Set([...tokens].map(({ document }) => document));
  return combat.combatants.contents.flatMap(({ id, token }) => (token && documents.has(token) ? id! : []));
}
