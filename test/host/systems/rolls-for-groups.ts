import { Roll } from "../client/dice/roll.ts";
import { Combatant } from "../client/documents/combatant.ts";
import type { RoundContext } from "../client/documents/turn-events.ts";
import { Hooks } from "../client/hooks.ts";
import { CONFIG } from "../client/runtime.ts";
import { element } from "../client/ui/dom.ts";
import { getProperty } from "../common/objects.ts";
import { takeHelperNames } from "./helper-names.ts";
import { record } from "./plain.ts";

/** Like ose: it rolls for groups without `rollInitiative`, and counts exactly 0 hit points as defeated. */
export function rollsForGroups(): void {
  takeHelperNames("ose");
  CONFIG.Combatant.documentClass = class GroupedCombatant extends Combatant {
    override get isDefeated(): boolean {
      return this.defeated || getProperty(this.actor?.system, "hp.value") === 0;
    }
  };

  CONFIG.Combat.documentClass = class GroupRollingCombat extends CONFIG.Combat.documentClass {
    async smartRerollInitiative(): Promise<void> {
      record("reroll", null, { round: this.round });
      await (await new Roll("1d6").evaluate()).toMessage();
    }

    override async startCombat(): Promise<this> {
      await super.startCombat();
      await this.smartRerollInitiative();
      return this;
    }

    override async _onEndRound(context: RoundContext): Promise<void> {
      await super._onEndRound(context);
      await this.smartRerollInitiative();
    }
  };

  Hooks.on("renderCombatTracker", (_app: unknown, root: HTMLElement) => {
    const reroll = element("button", { type: "button", "data-action": "smartRerollInitiative" }, "Reroll");
    root.querySelector('[data-action="rollNPC"]')?.replaceWith(reroll);
  });
}
