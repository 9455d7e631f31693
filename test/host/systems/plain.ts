import type { Combatant } from "../client/documents/combatant.ts";
import type { RoundContext, TurnContext } from "../client/documents/turn-events.ts";
import { CONFIG } from "../client/runtime.ts";
import { standIn } from "../client/stand-in.ts";
import type { Data } from "../common/objects.ts";

export function record(event: string, combatant: Combatant | null, details: Data = {}): void {
  standIn.systemCalls.push({
    event,
    ...(combatant && { name: combatant.name, combatantId: combatant.id }),
    ...details,
  });
}

/** Does nothing but record each turn and round callback, with whom the pointer was on. */
export function plain(): void {
  CONFIG.Combat.documentClass = class SystemCombat extends CONFIG.Combat.documentClass {
    override async _onStartTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onStartTurn(combatant, context);
      record("startTurn", combatant, { ...context, pointer: this.combatant?.name ?? null });
    }

    override async _onEndTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onEndTurn(combatant, context);
      record("endTurn", combatant, { ...context, pointer: this.combatant?.name ?? null });
    }

    override async _onStartRound(context: RoundContext): Promise<void> {
      await super._onStartRound(context);
      record("startRound", null, { ...context });
    }

    override async _onEndRound(context: RoundContext): Promise<void> {
      await super._onEndRound(context);
      record("endRound", null, { ...context });
    }
  };
}
