import { markerOf, roundNumber, type Fight } from "../../engine/index.ts";
import { activeAdapter } from "./adapters.ts";
import { fightOf } from "./stored.ts";

function markedTurn(combat: Combat.Implementation, fight: Fight): number | null {
  const who = markerOf(fight.round)?.who;
  const turn = who ? combat.turns.findIndex(({ id }) => id === who) : -1;
  return turn < 0 ? null : turn;
}

/** Where Foundry's own pointer belongs. While nobody acts it stays where it was, if the game system needs that. */
export function pointerOf(combat: Combat.Implementation, fight: Fight): { round: number; turn: number | null } {
  const round = roundNumber(fight);
  const stays = round === combat._source.round && activeAdapter().needsTurn;
  return { round, turn: markedTurn(combat, fight) ?? (stays ? (combat._source.turn ?? null) : null) };
}

/** A re-sort, or somebody else's write, can move Foundry's pointer off the marker. */
export function pointerIsTrue(combat: Combat.Implementation, fight: Fight): boolean {
  const { round, turn } = pointerOf(combat, fight);
  return round === combat._source.round && turn === combat._source.turn && markedTurn(combat, fight) === combat.turn;
}

/** The ordinary tracker has moved on within the round. It starts from the first turn where the fight has none. */
export function isAtOtherTurn(combat: Combat.Implementation, fight: Fight): boolean {
  const { round, turn } = pointerOf(combat, fight);
  return round === combat._source.round && (turn ?? 0) !== (combat._source.turn ?? 0);
}

/** Other trackers light the row at `turn`. On a player's client, or while nobody acts, that follows `combatant` and not what is stored. */
export function pointAsSeen(combat: Combat.Implementation): void {
  if (!fightOf(combat)) return;
  const { combatant } = combat;
  if (game.user.isGM && combatant) return;
  combat.turn = combatant ? combat.turns.indexOf(combatant) : null;
}
