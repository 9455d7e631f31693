import { withTimeline } from "./combat.ts";
import { withTimelineMarks } from "./combatant.ts";
import { takeOverFromSystem } from "../mirror/index.ts";

export function extendDocuments(): void {
  CONFIG.Combat.documentClass = withTimeline(CONFIG.Combat.documentClass);
  CONFIG.Combatant.documentClass = withTimelineMarks(CONFIG.Combatant.documentClass);
  takeOverFromSystem();
}
