// One actor can be in several encounters: a paused one, or a copy. What happens to it counts in only one of them.
import { fightOf, journalOf } from "./stored.ts";

const lastMoved = (combat: Combat.Implementation): number => journalOf(combat)?.head.value.lastMoved ?? 0;

/** What an encounter stores as its marker moves, which puts it ahead of all the others. */
export function lastMovedFor(combat: Combat.Implementation): number | undefined {
  const others = game.combats.filter((each) => each !== combat && !!journalOf(each)).map(lastMoved);
  return Math.max(lastMoved(combat), ...others.map((count) => count + 1)) || undefined;
}

/** Foundry has an active encounter for each scene, so one on a scene that has been left is still marked so. */
const isActive = ({ active, scene }: Combat.Implementation): boolean =>
  active && (!scene || scene.active || scene.isView);

/** Another fight has the table's attention, and this one has not moved since. */
function isPaused(combat: Combat.Implementation): boolean {
  const isAhead = (other: Combat.Implementation): boolean =>
    isActive(other) && other.started && lastMoved(other) >= lastMoved(combat);
  return !isActive(combat) && game.combats.some(isAhead);
}

/**
 * The combatants that `matches`, in the one fight that they are playing in: an active one, and of several the last to move.
 * A copy that has not moved comes after its original, which is the older.
 */
export function inPlay(matches: (combatant: Combatant.Implementation) => boolean): Combatant.Implementation[] {
  const hasBegun = (combat: Combat.Implementation): boolean => (fightOf(combat)?.phase ?? "setup") !== "setup";
  const [combat] = game.combats
    .filter((each) => hasBegun(each) && !isPaused(each) && each.combatants.some(matches))
    .sort((a, b) => Number(isActive(b)) - Number(isActive(a)) || lastMoved(b) - lastMoved(a));
  return combat?.combatants.filter(matches) ?? [];
}
