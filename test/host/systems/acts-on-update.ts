import type { Combatant } from "../client/documents/combatant.ts";
import type { Options } from "../client/documents/document.ts";
import { CONFIG, game } from "../client/runtime.ts";
import type { Data } from "../common/objects.ts";
import { record } from "./plain.ts";

/** Like pf2e: it watches updates for `turn`, and stamps each combatant so that it acts once a round. */
export function actsOnUpdate(): void {
  CONFIG.time.roundTime = 6;
  CONFIG.Combat.documentClass = class ActsOnUpdateCombat extends CONFIG.Combat.documentClass {
    override _onUpdate(changed: Data, options: Options, userId: string): void {
      super._onUpdate(changed, options, userId);
      if (!game.user.isActiveGM || !this.started || !("turn" in changed || "round" in changed)) return;
      const { previous, combatant, round } = this;
      void (async () => {
        if (previous?.round) await once("automationEnd", this.combatants.get(previous.combatantId), previous.round);
        await once("automation", combatant, round);
      })();
    }
  };
}

const stamping = new Set<string>();

async function once(event: string, combatant: Combatant | null | undefined, round: number): Promise<void> {
  if (!combatant) return;
  const key = `${combatant.uuid} ${event} ${round}`;
  if (stamping.has(key) || Number(combatant.getFlag(game.system.id, event) ?? 0) >= round) return;
  record(event, combatant, { round });
  stamping.add(key);
  await combatant.setFlag(game.system.id, event, round).finally(() => stamping.delete(key));
}
