import { comingOf, isAwaited, markerOf, presentStack } from "../../engine/index.ts";
import { firstFlags } from "../../history/index.ts";
import { send, type Typed } from "../authority/index.ts";
import { MODULE_ID, notify, say } from "../common/module.ts";
import { NO_RULES, variantFor } from "../common/rules-choice.ts";
import { setting } from "../common/settings.ts";
import { emptySnapshot, fightOf, flagsOf, forgetStored, touchesStored } from "../common/stored.ts";
import { timelineOf } from "../common/timeline.ts";
import { pointAsSeen } from "../common/pointer.ts";

/** The GM's "Next Turn" ends one creature's blow, or all of a stack that have rolled. A player's ends their own, and nobody else's. */
function nextCommand(combat: Combat.Implementation): Typed {
  const { view } = timelineOf(combat)!;
  if (!view.gm) return { type: "next", events: view.now.flatMap(({ id, mine }) => (mine ? id : [])) };
  const stack = view.now[0]?.made ? presentStack(view).filter(isAwaited) : [];
  const rolled = stack.filter(({ made }) => made).map(({ id }) => id);
  return rolled.length > 1 ? { type: "next", events: rolled } : { type: "next" };
}

/** Encounters whose turn markers have been moved since their last update. */
const markersUpdated = new WeakSet<object>();
const deleted = new WeakSet<object>();

const isPlayer = (): boolean => game.ready && !game.user.isGM;

/** Extends whichever Combat class the system configured. Every override defers to it unless the encounter uses the timeline. */
export function withTimeline(Base: typeof Combat): typeof Combat {
  class TimelineCombat<SubType extends Combat.SubType = Combat.SubType> extends Base<SubType> {
    override get combatant(): Combatant.Implementation | null | undefined {
      const fight = fightOf(this);
      if (!fight) return super.combatant;
      if (deleted.has(this)) return null;
      // Foundry's turn marker and other trackers draw from this, so to a player a hidden creature's turn is not there.
      const present = isPlayer() ? timelineOf(this)!.view.now[0] : markerOf(fight.round);
      return this.combatants.get(present?.who ?? "") ?? null;
    }

    override get nextCombatant(): Combatant.Implementation | undefined {
      const fight = fightOf(this);
      if (!fight) return super.nextCombatant;
      const [, next] = isPlayer() ? timelineOf(this)!.view.page.events.filter(isAwaited) : comingOf(fight.round);
      return this.combatants.get(next?.who ?? "");
    }

    /** Systems do their own setting up here, so it always reaches them. */
    override async startCombat(): Promise<this> {
      const fight = fightOf(this);
      if (!fight || (game.user.isGM && fight.phase === "setup" && this.round <= 1)) await super.startCombat();
      return fight ? sendFor(this, { type: "start" }) : this;
    }

    override nextTurn(): Promise<this> {
      const fight = fightOf(this);
      if (!fight) return super.nextTurn();
      if (fight.phase === "setup") return this.startCombat();
      return sendFor(this, nextCommand(this));
    }

    override nextRound(): Promise<this> {
      const fight = fightOf(this);
      if (!fight) return super.nextRound();
      return fight.phase === "setup" ? this.startCombat() : sendFor(this, { type: "next", through: "round" });
    }

    override previousTurn(): Promise<this> {
      return fightOf(this) ? sendFor(this, { type: "back" }) : super.previousTurn();
    }

    override previousRound(): Promise<this> {
      return fightOf(this) ? sendFor(this, { type: "backRound" }) : super.previousRound();
    }

    /** The timeline has its own dice. A system that rolls by itself would give the table a second set. */
    override async rollInitiative(ids: string | string[], options?: Combat.InitiativeOptions): Promise<this> {
      const timeline = timelineOf(this);
      if (!timeline) return super.rollInitiative(ids, options);
      const own = game.user.isGM ? [] : [ids].flat().filter((id) => timeline.view.wantsDice.includes(id));
      return own.length > 0 ? sendFor(this, { type: "roll", for: own }) : this;
    }

    protected override async _manageTurnEvents(): Promise<void> {
      if (!fightOf(this)) await super._manageTurnEvents();
    }

    /** Core's "your turn" and "next up" follow the list of turns, and would tell of hidden creatures. */
    protected override _playCombatSound(announcement: CONST.COMBAT_ANNOUNCEMENTS): void {
      if (announcement === "startEncounter" || !fightOf(this)) super._playCombatSound(announcement);
    }

    protected override async _preCreate(
      data: Combat.CreateData,
      options: Combat.Database.PreCreateOptions,
      user: User.Implementation,
    ): Promise<boolean | void> {
      if ((await super._preCreate(data, options, user)) === false) return false;
      const choice = setting("defaultRules");
      const rules = variantFor(choice);
      if (!rules && choice !== NO_RULES) notify("warn", say("BLOW.house.defaultGone"));
      if (rules && !flagsOf(this) && !this.round)
        this.updateSource({ flags: { [MODULE_ID]: firstFlags(emptySnapshot(rules)) } });
    }

    /** Only the timeline moves the pointer, apart from the write that begins the encounter. */
    protected override async _preUpdate(
      changed: Combat.UpdateData,
      options: Combat.Database.PreUpdateOptions,
      user: User.Implementation,
    ): Promise<boolean | void> {
      const fight = options.blowByBlow ? undefined : fightOf(this);
      const begins = fight?.phase === "setup" && changed.round === 1 && user.isGM;
      if (fight && ("round" in changed || "turn" in changed)) {
        if (!begins) delete changed.round;
        delete changed.turn;
        // These options are a copy that is merged back, so deleting the key would leave the original.
        Object.assign(options, { worldTime: { delta: 0 } });
      }
      return super._preUpdate(changed, options, user);
    }

    protected override _onUpdate(
      changed: Combat.UpdateData,
      options: Combat.Database.OnUpdateOperation,
      userId: string,
    ): void {
      const ours = !!options.blowByBlow;
      if (!ours && touchesStored(changed)) forgetStored(this);
      markersUpdated.delete(this);
      pointAsSeen(this);
      super._onUpdate(changed, options, userId);
      // Whether core moves the token's marker for an update without turn events is not documented.
      if (ours && !markersUpdated.has(this)) this._updateTurnMarkers();
    }

    /** Core leaves the turn marker on whoever is still `combatant`. */
    protected override _onDelete(options: Combat.Database.OnDeleteOperation, userId: string): void {
      deleted.add(this);
      super._onDelete(options, userId);
    }

    protected override _updateTurnMarkers(): void {
      markersUpdated.add(this);
      super._updateTurnMarkers();
    }
  }
  return TimelineCombat;
}

async function sendFor<C extends Combat.Implementation>(combat: C, command: Typed): Promise<C> {
  await send(combat, command);
  return combat;
}
