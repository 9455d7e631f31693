// Notices when a creature loses hit points, whoever took them off.
import { creatureFigures, type Adapter, type CreatureFigures } from "../../systems/index.ts";
import { writerLock } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { timelineChanged } from "../common/timeline.ts";
import { activeAdapter } from "../common/adapters.ts";
import { ruleOnWound, type Ask } from "./spoiling.ts";

/** Resolves to whether a blow accounts for the wound. */
type Report = (combatant: Combatant.Implementation, lost: number) => Promise<boolean>;

interface Seen {
  figures: CreatureFigures;
  /** Figures from another actor, or read by another adapter, cannot be compared. */
  actor?: string | null;
  adapter: Adapter;
  /** The game system would spoil the spell itself. After the wound it has forgotten the cast, so this is noted before. */
  spoils: boolean;
}

const lastSeen = new WeakMap<Combatant.Implementation, Seen>();
const measured = new WeakSet<Combat.Implementation>();

/** Temporary hit points count. Those that go because the maximum has fallen, as when a boon ends, are no wound. */
function damageBetween(before: CreatureFigures, now: CreatureFigures): number {
  const lost = (before.hitPoints ?? NaN) - (now.hitPoints ?? NaN);
  const temporary = (before.temporaryHitPoints ?? 0) - (now.temporaryHitPoints ?? 0);
  // The points may be cut down to the new maximum by a later write.
  if (now.hitPoints! - (now.temporaryHitPoints ?? 0) === now.maxHitPoints) return temporary;
  const shrunk = Math.max(0, (before.maxHitPoints ?? NaN) - (now.maxHitPoints ?? NaN)) || 0;
  return Math.max(lost - shrunk, Math.min(lost, temporary));
}

/** Every GM keeps count, so that whoever takes over the writing knows what the figures were. */
function measure(combat: Combat.Implementation, ask: Ask, report: Report): void {
  const adapter = activeAdapter();
  measured.add(combat);
  for (const combatant of combat.combatants) {
    const { actor } = combatant;
    const before = lastSeen.get(combatant);
    const figures = actor ? creatureFigures(actor, adapter) : {};
    lastSeen.set(combatant, { figures, actor: actor?.id, adapter, spoils: !!actor && !!adapter.spoilsSpell?.(actor) });
    const comparable = before?.adapter === adapter && before.actor === actor?.id;
    const lost = comparable ? damageBetween(before.figures, figures) : 0;
    if (!(lost > 0)) continue;
    void guarded("a wound was not ruled on", async () => {
      const settled = (await report(combatant, lost)) && !before?.spoils;
      if (settled || !writerLock.isHeld) return;
      await ruleOnWound(combatant, lost, before?.spoils ? async () => true : ask);
    });
  }
}

export function watchWounds(ask: Ask, report: Report): void {
  timelineChanged.listen((combat, what) => {
    if (game.user.isGM && (what === "looks" || !measured.has(combat))) measure(combat, ask, report);
  });
}
