import { fightOf } from "../common/stored.ts";
import { isHidden } from "../common/viewer.ts";

/** Extends whichever Combatant class the system configured. */
export function withTimelineMarks(Base: typeof Combatant): typeof Combatant {
  class TimelineCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Base<SubType> {
    /** Other trackers draw whoever is visible, so they hide whom the timeline hides. */
    override get visible(): boolean {
      return super.visible && (!fightOf(this.parent) || !isHidden(this) || this.isOwner);
    }

    /** hyp3e's throws once the actor is deleted, which would stop the tracker that the timeline is drawn in. */
    override get isDefeated(): boolean {
      return !this.actor && fightOf(this.parent) ? this.defeated : super.isDefeated;
    }
  }
  return TimelineCombatant;
}
