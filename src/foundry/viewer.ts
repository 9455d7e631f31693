import type { Viewer } from "../engine/index.ts";
import { MODULE_ID } from "./module.ts";

/** A token that is hidden on the canvas counts as hidden, although Foundry does not link the two. */
export const isHidden = (combatant: Combatant.Implementation): boolean => combatant.hidden || !!combatant.token?.hidden;

const known = new WeakMap<Combat.Implementation, Map<string, { viewer: Viewer; text: string; stale: boolean }>>();

/** Something that a viewer is made from may have changed. */
export function doubtViewers(combat: Combat.Implementation): void {
  for (const entry of known.get(combat)?.values() ?? []) entry.stale = true;
}

/** The same object for as long as it says the same, because the engine remembers its views by viewer. */
export function viewerOf(combat: Combat.Implementation, user: User.Implementation = game.user): Viewer {
  if (!known.has(combat)) known.set(combat, new Map());
  const byUser = known.get(combat)!;
  const before = byUser.get(user.id!);
  if (before && !before.stale) return before.viewer;

  const combatants = combat.combatants.contents;
  const idsOf = (test: (combatant: Combatant.Implementation) => boolean): string[] =>
    combatants.filter(test).map(({ id }) => id!);
  const owns = user.isGM ? [] : idsOf((combatant) => combatant.testUserPermission(user, "OWNER"));
  const [players, hidden] = [idsOf((combatant) => combatant.hasPlayerOwner), idsOf(isHidden)];
  const names = combatants.map(({ id, name }) => [id!, name ?? ""] as const);
  const foresight = game.settings.get(MODULE_ID, "foresight");
  const text = JSON.stringify([user.isGM, owns, players, hidden, names, foresight]);
  const viewer =
    before?.text === text
      ? before.viewer
      : {
          gm: user.isGM,
          owns: new Set(owns),
          players: new Set(players),
          hidden: new Set(hidden),
          names: new Map(names),
          foresight,
        };
  byUser.set(user.id!, { viewer, text, stale: false });
  return viewer;
}
