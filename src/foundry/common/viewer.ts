import type { Viewer } from "../../engine/index.ts";
import { memoize } from "../../util/index.ts";
import { activeAdapter } from "./adapters.ts";
import { say } from "./module.ts";
import { setting } from "./settings.ts";

export const isSecret = ({ token }: Combatant.Implementation): boolean =>
  token?.disposition === CONST.TOKEN_DISPOSITIONS.SECRET;

/** A token that is hidden on the canvas, or whose disposition is secret, counts as hidden, although Foundry does not link them. */
export const isHidden = (combatant: Combatant.Implementation): boolean =>
  combatant.hidden || !!combatant.token?.hidden || isSecret(combatant);

function publicName(combatant: Combatant.Implementation): string {
  const alias = activeAdapter().alias?.(combatant);
  return alias === undefined ? (combatant.name ?? "") : alias || say("BLOW.unknownCreature");
}

/** By user: the ids of the tokens that the game system keeps from them for being out of sight. */
export const unseenBy = new Map<string, ReadonlySet<string>>();

const isUnseen = (combatant: Combatant.Implementation, user: User.Implementation): boolean =>
  !!unseenBy.get(user.id!)?.has(combatant.tokenId ?? "") && !combatant.hasPlayerOwner;

/** A player who owns nothing, and so knows only what every player knows. */
export function onlookerOf(combat: Combat.Implementation): Viewer {
  const players = game.users.filter(({ active, isGM }) => active && !isGM);
  const hidden = combat.combatants.filter((each) => isHidden(each) || players.some((user) => isUnseen(each, user)));
  return {
    ...viewerOf(combat),
    gm: false,
    owns: new Set(),
    hidden: new Set(hidden.map(({ id }) => id!)),
    names: new Map(combat.combatants.map((combatant) => [combatant.id!, publicName(combatant)])),
  };
}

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
  const players = idsOf((combatant) => combatant.hasPlayerOwner);
  const hidden = idsOf((combatant) => isHidden(combatant) || (!user.isGM && isUnseen(combatant, user)));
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
