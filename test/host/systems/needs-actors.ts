import type { Actor } from "../client/documents/actor.ts";
import { Combatant } from "../client/documents/combatant.ts";
import { CONFIG } from "../client/runtime.ts";
import { getProperty } from "../common/objects.ts";

/** Like hyp3e: 0 hit points or less is defeated, and asking that of a combatant with no actor throws. */
export function needsActors(): void {
  CONFIG.Combatant.documentClass = class ActorsCombatant extends Combatant {
    override get isDefeated(): boolean {
      return this.defeated || Number(getProperty((this.actor as Actor).system, "hp.value")) <= 0;
    }
  };
}
