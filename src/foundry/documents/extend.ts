import { withTimeline } from "./combat.ts";
import { withTimelineMarks } from "./combatant.ts";
import { takeOverFromSystem } from "../mirror/index.ts";

export function extendDocuments(): void {
  const combat = (CONFIG.Combat.documentClass = withTimeline(CONFIG.Combat.documentClass));
  const combatant = (CONFIG.Combatant.documentClass = withTimelineMarks(CONFIG.Combatant.documentClass));
  // By then other modules have registered their adapters.
  Hooks.once("setup", () => takeOverFromSystem(combat.prototype, combatant.prototype));
}
