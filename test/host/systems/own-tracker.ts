import type { Combatant } from "../client/documents/combatant.ts";
import type { TurnContext } from "../client/documents/turn-events.ts";
import { CONFIG } from "../client/runtime.ts";
import type { Data } from "../common/objects.ts";
import { record } from "./plain.ts";

interface TrackerClass {
  PARTS: Record<string, Data>;
  new (): { _preparePartContext(part: string, context: Data, options: Data): Promise<Data> };
}

const CORE_PARTS: Record<string, string> = { systemHeader: "header", systemList: "tracker", systemFooter: "footer" };

/** Like Draw Steel: its tracker's parts have names of their own, and it leaves skipped turns alone. */
export function ownTracker(): void {
  const Tracker = CONFIG.ui.combat as TrackerClass;
  CONFIG.ui.combat = class SystemTracker extends Tracker {
    static override PARTS = Object.fromEntries(
      Object.entries(CORE_PARTS).map(([own, core]) => [own, { ...Tracker.PARTS[core] }]),
    );

    override _preparePartContext(part: string, context: Data, options: Data): Promise<Data> {
      return super._preparePartContext(CORE_PARTS[part] ?? part, context, options);
    }
  };

  CONFIG.Combat.documentClass = class OwnTrackerCombat extends CONFIG.Combat.documentClass {
    override async _onStartTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onStartTurn(combatant, context);
      if (!context.skipped) record("automation", combatant, { round: context.round });
    }
  };
}
