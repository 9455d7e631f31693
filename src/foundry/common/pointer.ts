import { markerOf, roundNumber, type Fight } from "../../engine/index.ts";
import { fightOf } from "./stored.ts";

/** Where Foundry's own pointer belongs. */
export function pointerOf(combat: Combat.Implementation, fight: Fight): { round: number; turn: number | null } {
  const who = markerOf(fight.round)?.who;
  const turn = who ? combat.turns.findIndex(({ id }) => id === who) : -1;
  return { round: roundNumber(fight), turn: turn < 0 ? null : turn };
}

/** A re-sort, or somebody else's write, can move Foundry's pointer off the marker. */
export function pointerIsTrue(combat: Combat.Implementation, fight: Fight): boolean {
  const { round, turn } = pointerOf(combat, fight);
  return round === combat._source.round && turn === combat._source.turn && turn === combat.turn;
}

/** The ordinary tracker has moved on within the round. It starts from the first turn where the fight has none. */
export function isAtOtherTurn(combat: Combat.Implementation, fight: Fight): boolean {
  const { round, turn } = pointerOf(combat, fight);
  return round === combat._source.round && (turn ?? 0) !== (combat._source.turn ?? 0);
}

/** Other trackers light the row at `turn`. On a player's client that follows `combatant`, while what is stored stays true. */
export function pointAsSeen(combat: Combat.Implementation): void {
  if (game.user.isGM || !fightOf(combat)) return;
  const { combatant } = combat;
  combat.turn = combatant ? combat.turns.indexOf(combatant) : null;
}
