import type { Combat } from "../client/documents/combat.ts";
import type { Options } from "../client/documents/document.ts";
import { CONFIG, game } from "../client/runtime.ts";
import type { Data } from "../common/objects.ts";
import { record } from "./plain.ts";

/** Like ars: it rolls when the fight starts and each round after, then writes `{turn: 0}`, and has its own `nextTurn`. */
export function rerolls(): void {
  CONFIG.time.roundTime = 60;
  CONFIG.Combat.initiative.formula = "1d6";
  CONFIG.Combat.documentClass = class RerollingCombat extends CONFIG.Combat.documentClass {
    override async startCombat(): Promise<this> {
      await rollEveryone(this);
      return super.startCombat();
    }

    override async nextTurn(): Promise<this> {
      record("nextTurn", null, { round: this.round });
      return super.nextTurn();
    }

    override _onUpdate(changed: Data, options: Options, userId: string): void {
      super._onUpdate(changed, options, userId);
      if (!game.user.isActiveGM || !("round" in changed) || this.round < 2) return;
      void rollEveryone(this).then(() => this.update({ turn: 0 }));
    }
  };
}

async function rollEveryone(combat: Combat): Promise<void> {
  record("reroll", null, { round: combat.round });
  await combat.rollInitiative(
    combat.combatants.map(({ id }) => id),
    { updateTurn: false },
  );
}
