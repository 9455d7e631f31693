// Finds or makes a Combatant for each creature of an imported fight.
import { own } from "../util/index.ts";
import { fold, type Creature } from "../engine/index.ts";
import { activeAdapter } from "./common/adapters.ts";
import { isDefeated } from "./common/defeat.ts";

export interface MatchOptions {
  /** The encounter to play it in. By default, a new one on the scene in view. */
  combat?: Combat.Implementation;
  /** Tokens by the file's ids. Others are matched by name, and a creature with no match gets a combatant without a token. */
  tokens?: Record<string, TokenDocument.Implementation>;
  /** False leaves the scene's other tokens out of it. */
  matchTokens?: boolean;
}

type Missing = Combatant.CreateData & { _id: string };

/** Finds each creature its combatant, or says how to make one. */
export function matchCombatants(
  roster: readonly Creature[],
  { combat, tokens, matchTokens = true }: MatchOptions,
): { ids: Map<string, string>; missing: Missing[] } {
  const free = new Set<Combatant.Implementation>(combat?.combatants);
  const scene = matchTokens ? (combat?.scene ?? game.scenes.viewed) : undefined;
  const given = new Set(Object.values(tokens ?? {}));
  const unused = new Set(
    scene?.tokens.filter((token) => !given.has(token) && !combat?.getCombatantsByToken(token).length),
  );
  const take = <T>(from: Set<T>, test: (each: T) => boolean): T | undefined => {
    const found = [...from].find(test);
    if (found) from.delete(found);
    return found;
  };
  const ids = new Map<string, string>();
  for (const { id, left } of roster) {
    const token = own(tokens, id);
    const same = !left && take(free, (each) => (token ? each.tokenId === token.id : each.id === id));
    if (same) ids.set(id, same.id!);
  }

  const missing: Missing[] = [];
  for (const { id, name, left, hidden, defeated } of roster.filter((creature) => !ids.has(creature.id))) {
    const named = (each: { name?: string }): boolean =>
      !left && !own(tokens, id) && fold(each.name ?? "") === fold(name);
    const combatant = take<Combatant.Implementation>(free, named);
    const _id = combatant?.id ?? foundry.utils.randomID();
    ids.set(id, _id);
    if (combatant || left) continue;
    const token = own(tokens, id) ?? take(unused, named);
    const body = token ? { tokenId: token.id, sceneId: token.parent?.id, actorId: token.actorId } : { name };
    missing.push({ _id, ...body, hidden: !!hidden, defeated: !!defeated });
  }
  return { ids, missing };
}

/** Makes all of them or none, and gives those that the game system cannot hold. Some drop them without a word. */
export async function addCombatants(combat: Combat.Implementation, wanted: Missing[]): Promise<Missing[]> {
  const actorless = activeAdapter().needsActors ? wanted.filter(({ actorId }) => !actorId) : [];
  if (actorless.length > 0 || wanted.length === 0) return actorless;
  await combat.createEmbeddedDocuments("Combatant", wanted, { keepId: true, turnEvents: false });
  const dropped = wanted.filter(({ _id }) => !combat.combatants.has(_id));
  const made = wanted.flatMap(({ _id }) => combat.combatants.get(_id)?.id ?? []);
  if (dropped.length > 0 && made.length > 0) await combat.deleteEmbeddedDocuments("Combatant", made);
  return dropped;
}

/** What the file hides stays hidden, and its dead stay dead, whichever combatants they were matched to. */
export async function markCombatants(
  combat: Combat.Implementation,
  roster: readonly Creature[],
  ids: ReadonlyMap<string, string>,
): Promise<void> {
  const marks = roster.flatMap(({ id, hidden, defeated }) => {
    const combatant = combat.combatants.get(ids.get(id)!);
    const lacking = combatant && ((hidden && !combatant.hidden) || (defeated && !isDefeated(combatant)));
    return lacking ? { _id: combatant.id!, ...(hidden && { hidden }), ...(defeated && { defeated }) } : [];
  });
  if (marks.length) await combat.updateEmbeddedDocuments("Combatant", marks);
}
