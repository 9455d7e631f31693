import type { Viewer } from "../../engine/index.ts";
import { memoize } from "../../util/index.ts";
import { say } from "./module.ts";
import { setting } from "./settings.ts";

export const isSecret = ({ token }: Combatant.Implementation): boolean =>
  token?.disposition === CONST.TOKEN_DISPOSITIONS.SECRET;

/** A token that is hidden on the canvas, or whose disposition is secret, counts as hidden, although Foundry does not link them. */
export const isHidden = (combatant: Combatant.Implementation): boolean =>
  combatant.hidden || !!combatant.token?.hidden || isSecret(combatant);

/** pf2e can hide a creature's name from the players. Its `game.pf2e` is in no type package. */
function publicName(combatant: Combatant.Implementation): string {
  const hidesNames = "pf2e" in game && foundry.utils.getProperty(game.pf2e as object, "settings.tokens.nameVisibility");
  const isUnknown = hidesNames && "playersCanSeeName" in combatant && !combatant.playersCanSeeName;
  return isUnknown ? say("BLOW.unknownCreature") : (combatant.name ?? "");
}

export const publicNames = (combat: Combat.Implementation): Map<string, string> =>
  new Map(combat.combatants.map((combatant) => [combatant.id!, publicName(combatant)]));

const viewersOf = memoize(
  (_combat: Combat.Implementation) => new Map<string, { viewer: Viewer; text: string; stale: boolean }>(),
);

/** Call this when something that a viewer is made from may have changed. */
export function invalidateViewers(combat: Combat.Implementation): void {
  for (const entry of viewersOf(combat).values()) entry.stale = true;
}

/** The same object until its contents change, because the engine memoizes views by viewer. */
export function viewerOf(combat: Combat.Implementation, user: User.Implementation = game.user): Viewer {
  const byUser = viewersOf(combat);
  const before = byUser.get(user.id!);
  if (before && !before.stale) return before.viewer;

  const combatants = combat.combatants.contents;
  const idsOf = (test: (combatant: Combatant.Implementation) => boolean): string[] =>
    combatants.filter(test).map(({ id }) => id!);
  const owns = user.isGM ? [] : idsOf((combatant) => combatant.testUserPermission(user, "OWNER"));
  const [players, hidden] = [idsOf((combatant) => combatant.hasPlayerOwner), idsOf(isHidden)];
  const names = combatants.map(
    (each) => [each.id!, user.isGM || owns.includes(each.id!) ? (each.name ?? "") : publicName(each)] as const,
  );
  const foresight = setting("foresight");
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
