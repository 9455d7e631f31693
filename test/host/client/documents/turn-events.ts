import { CONSTANTS } from "../../common/constants.ts";
import type { Data } from "../../common/objects.ts";
import { runtime } from "../runtime.ts";
import type { Combat, TurnState } from "./combat.ts";
import type { Combatant } from "./combatant.ts";
import { refreshEffects } from "./effect-registry.ts";

export interface RoundContext {
  round: number;
  skipped: boolean;
}

export interface TurnContext extends RoundContext {
  turn: number;
}

const { REGION_EVENTS } = CONSTANTS;

/** Runs, in order, the callbacks for one move of the pointer. Moves backward have none. */
export async function dispatchTurnEvents(combat: Combat, from: TurnState, to: TurnState): Promise<void> {
  const turns = [...combat.turns];
  const skip = async (round: number, first: number, before = turns.length): Promise<void> => {
    for (let turn = first; turn < before; turn++) {
      await startTurn(combat, turns[turn], { round, turn, skipped: true });
      await endTurn(combat, turns[turn], { round, turn, skipped: true });
    }
  };

  if (to.round < from.round) return;
  if (to.round === from.round) {
    if (to.turn === null || to.turn < (from.turn ?? 0) || to.combatantId === from.combatantId) return;
  }

  let next = runtime.switches.walkFromNull && from.round > 0 ? 0 : Infinity;
  if (from.round > 0 && from.turn !== null) {
    await endTurn(combat, combat.combatants.get(from.combatantId), {
      round: from.round,
      turn: from.turn,
      skipped: false,
    });
    next = from.turn + 1;
  }
  for (let round = from.round; round < to.round; round++) {
    if (round > 0) {
      await skip(round, next);
      await endRound(combat, { round, skipped: round > from.round });
      next = 0;
    }
    await startRound(combat, { round: round + 1, skipped: round + 1 < to.round });
  }
  if (to.turn === null) return;
  await skip(to.round, next, to.turn);
  await startTurn(combat, turns[to.turn], { round: to.round, turn: to.turn, skipped: false });
}

// These four stand for core's private wrappers: a package that calls a callback itself gets none of the rest.

async function startTurn(combat: Combat, combatant: Combatant | undefined, context: TurnContext): Promise<void> {
  if (!combatant) return;
  await combat._onStartTurn(combatant, context);
  if (combatant.token) await combat._clearMovementHistoryOnStartTurn(combatant, context);
  await refreshEffects("turnStart", combat, { ...context, combatantId: combatant.id });
  await tellRegions(REGION_EVENTS.TOKEN_TURN_START, combat, [combatant], { ...context });
}

async function endTurn(combat: Combat, combatant: Combatant | undefined, context: TurnContext): Promise<void> {
  if (!combatant) return;
  await combat._onEndTurn(combatant, context);
  await refreshEffects("turnEnd", combat, { ...context, combatantId: combatant.id });
  await tellRegions(REGION_EVENTS.TOKEN_TURN_END, combat, [combatant], { ...context });
}

async function startRound(combat: Combat, context: RoundContext): Promise<void> {
  await combat._onStartRound(context);
  await refreshEffects("roundStart", combat, { round: context.round, turn: 0, combatantId: null });
  await tellRegions(REGION_EVENTS.TOKEN_ROUND_START, combat, combat.turns, { ...context });
}

async function endRound(combat: Combat, context: RoundContext): Promise<void> {
  await combat._onEndRound(context);
  await refreshEffects("roundEnd", combat, { round: context.round, turn: combat.turns.length - 1, combatantId: null });
  await tellRegions(REGION_EVENTS.TOKEN_ROUND_END, combat, combat.turns, { ...context });
}

async function tellRegions(name: string, combat: Combat, combatants: Combatant[], context: Data): Promise<void> {
  for (const combatant of combatants) {
    const { token } = combatant;
    for (const region of token?.regions ?? [])
      await region._triggerEvent(name, { token, combatant, combat, ...context });
  }
}
