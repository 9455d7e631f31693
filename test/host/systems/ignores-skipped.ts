import type { Combatant } from "../client/documents/combatant.ts";
import type { TurnContext } from "../client/documents/turn-events.ts";
import { CONFIG } from "../client/runtime.ts";
import { record } from "./plain.ts";

/** Like dnd5e: a six-second round, and automation at every turn's start, skipped or not. */
export function ignoresSkipped(): void {
  CONFIG.time.roundTime = 6;
  CONFIG.Combat.documentClass = class IgnoresSkippedCombat extends CONFIG.Combat.documentClass {
    override async _onStartTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onStartTurn(combatant, context);
      record("automation", combatant, { round: context.round });
    }
  };
}
