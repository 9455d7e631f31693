// The side that a token's disposition and owner give its creature.
import type { Creature, Fight } from "../../engine/index.ts";
import type { Snapshot } from "../../history/index.ts";
import { findIn, own } from "../../util/index.ts";

export function usualSide({ hasPlayerOwner, token }: Combatant.Implementation): string {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  // A new token is hostile until somebody says otherwise, even a player's.
  if (hasPlayerOwner || token?.disposition === FRIENDLY) return "party";
  return token?.disposition === NEUTRAL ? "neutrals" : "foes";
}

/** The GM, or a fight file, may have put the creatures of a disposition on a side of their own. */
function sideFor(fight: Fight, usual: string, usualOf: (id: string) => string | undefined): string {
  return findIn(fight.sides, usual) ? usual : (fight.roster.find(({ id }) => usualOf(id) === usual)?.side ?? usual);
}

export function sideOf(combatant: Combatant.Implementation, fight: Fight): string {
  return sideFor(fight, usualSide(combatant), (id) => {
    const other = id !== combatant.id && combatant.parent?.combatants.get(id);
    return other ? usualSide(other) : undefined;
  });
}

export function usualSideChanged(combatant: Combatant.Implementation, known: Snapshot["combatants"]): boolean {
  const was = own(known, combatant.id!)?.side;
  return was !== undefined && was !== usualSide(combatant);
}

/** The side that a creature goes over to, if its disposition or owner has changed and the GM had not chosen its side. */
export function newSideOf(
  creature: Creature,
  combatant: Combatant.Implementation,
  { fight, combatants }: Pick<Snapshot, "fight" | "combatants">,
): string | undefined {
  if (!usualSideChanged(combatant, combatants)) return undefined;
  const usualOf = (id: string): string | undefined => own(combatants, id)?.side;
  if (creature.side !== sideFor(fight, usualOf(creature.id)!, usualOf)) return undefined;
  const usual = usualSide(combatant);
  const side = usual === "neutrals" ? usual : sideFor(fight, usual, usualOf);
  return side === creature.side ? undefined : side;
}
