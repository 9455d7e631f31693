import { Combatant } from "../client/documents/combatant.ts";
import type { Options } from "../client/documents/document.ts";
import type { InitiativeOptions } from "../client/documents/initiative.ts";
import type { TurnContext } from "../client/documents/turn-events.ts";
import { CONFIG } from "../client/runtime.ts";
import { keybindings } from "../client/ui/keybindings.ts";
import { record } from "./plain.ts";

class RecoveringCombatant extends Combatant {
  async recoverCombatUses(periods: string[]): Promise<void> {
    record("recover", this, { periods });
  }
}

/** Like dnd5e: a six-second round, automation at every turn's start, skipped or not, and uses that initiative restores. */
export function ignoresSkipped(): void {
  CONFIG.time.roundTime = 6;
  CONFIG.Combatant.documentClass = RecoveringCombatant;
  keybindings.register("system", "browse", {
    name: "Browse",
    editable: [{ key: "KeyB", modifiers: ["Shift"] }],
    onDown: () => record("browse", null),
  });
  CONFIG.Combat.documentClass = class IgnoresSkippedCombat extends CONFIG.Combat.documentClass {
    override async _onStartTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onStartTurn(combatant, context);
      record("automation", combatant, { round: context.round });
    }

    override async rollInitiative(ids: string | string[], options?: InitiativeOptions): Promise<this> {
      await super.rollInitiative(ids, options);
      for (const id of [ids].flat())
        await (this.combatants.get(id) as RecoveringCombatant).recoverCombatUses(["initiative"]);
      return this;
    }

    /** Its cure for the turn marker that core leaves behind. */
    override _onDelete(options: Options, userId: string): void {
      this.turn = null;
      super._onDelete(options, userId);
    }
  };
}
