import { CONSTANTS } from "../common/constants.ts";
import { Combatant } from "../client/documents/combatant.ts";
import type { ClientDocument, Options } from "../client/documents/document.ts";
import type { TurnContext } from "../client/documents/turn-events.ts";
import { CONFIG, game, runtime } from "../client/runtime.ts";
import type { Data } from "../common/objects.ts";
import type { DocumentName } from "../common/schema.ts";
import { record } from "./plain.ts";
import { takeHelperNames } from "./helper-names.ts";

const NAME_SETTING = "metagame_tokenSetsNameVisibility";

/**
 * Like pf2e: it stamps each combatant so that it acts once a round, takes only tokens on the canvas, and can keep
 * names from players. In generation 13 it starts turns from an update that raises `round` or `turn`.
 */
export function actsOnUpdate(): void {
  const { id } = game.system;
  CONFIG.time.roundTime = 6;
  takeHelperNames("pf2e");
  game.settings.register(id, NAME_SETTING, { scope: "world", type: Boolean, default: false });
  const tokens = {
    get nameVisibility(): unknown {
      return game.settings.get(id, NAME_SETTING);
    },
  };
  Object.assign(game, { pf2e: { settings: { tokens } } });

  class StampedCombatant extends Combatant {
    get playersCanSeeName(): boolean {
      const { HOVER, ALWAYS } = CONSTANTS.TOKEN_DISPLAY_MODES;
      return this.hasPlayerOwner || [HOVER, ALWAYS].some((mode) => mode === this.token?._source.displayName);
    }
  }
  const [start, end] = runtime.generation < 14 ? ["startTurn", "endTurn"] : ["onStartTurn", "onEndTurn"];
  Object.assign(StampedCombatant.prototype, {
    async [start](this: Combatant) {
      record("automation", this, { round: this.parent?.round });
      await this.setFlag(id, "roundOfLastTurn", this.parent?.round);
    },
    async [end](this: Combatant, { round }: { round: number }) {
      record("automationEnd", this, { round });
      await this.setFlag(id, "roundOfLastTurnEnd", round);
    },
  });
  CONFIG.Combatant.documentClass = StampedCombatant;

  const once = async (combatant: Combatant | null | undefined, method: string, round: number): Promise<void> => {
    const stamp = method === start ? "roundOfLastTurn" : "roundOfLastTurnEnd";
    if (combatant && combatant.getFlag(id, stamp) !== round)
      await Reflect.get(combatant, method).call(combatant, { round });
  };

  CONFIG.Combat.documentClass = class ActsOnUpdateCombat extends CONFIG.Combat.documentClass {
    override createEmbeddedDocuments(type: DocumentName, data: Data[], options?: Options): Promise<ClientDocument[]> {
      const onCanvas = ({ tokenId }: Data): unknown => game.scenes.viewed?.tokens.get(tokenId as string)?.actor;
      return super.createEmbeddedDocuments(type, data.filter(onCanvas), options);
    }

    override async _onStartTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onStartTurn(combatant, context);
      if (runtime.generation >= 14) await once(combatant, start, context.round);
    }

    override async _onEndTurn(combatant: Combatant, context: TurnContext): Promise<void> {
      await super._onEndTurn(combatant, context);
      if (runtime.generation >= 14 && !context.skipped) await once(combatant, end, context.round);
    }

    override _onUpdate(changed: Data, options: Options, userId: string): void {
      super._onUpdate(changed, options, userId);
      const { previous, combatant, round } = this;
      if (runtime.generation >= 14 || !game.user.isActiveGM || !this.started || !previous) return;
      const rose = (key: "round" | "turn"): boolean =>
        typeof changed[key] === "number" && changed[key] > (previous[key] ?? -1);
      if (!rose("round") && !rose("turn")) return;
      void Promise.resolve().then(async () => {
        await once(this.combatants.get(previous.combatantId), end, previous.round);
        await once(combatant, start, round);
      });
    }
  };
}
