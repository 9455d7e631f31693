// Keeps other people's trackers true to the timeline, and tells the GM, once, of what cannot be.
import { written } from "../authority/index.ts";
import { MODULE_ID, say } from "../common/module.ts";
import { setting } from "../common/settings.ts";
import { timelineChanged } from "../common/timeline.ts";

/** By module: its settings that go by initiative, or by the order of Foundry's list. */
const MISLEADING = { "monks-combat-details": ["prevent-initiative", "shownextup", "play-next-sound"] };

async function warnOfModules(): Promise<void> {
  for (const [id, keys] of Object.entries(MISLEADING)) {
    const [module, warned] = [game.modules.get(id), setting("warnedOfModules")];
    if (!module?.active || warned.split(" ").includes(id)) continue;
    // The types know only our own settings and core's.
    const names = keys.flatMap((key) => game.settings.settings.get(`${id}.${key}` as never)?.name ?? []);
    const settings = names.map((name) => say("BLOW.otherModules.setting", { name: say(name) })).join(", ");
    ui.notifications.warn("BLOW.otherModules.switchOff", {
      format: { module: module.title, settings },
      permanent: true,
    });
    if (game.user.hasPermission("SETTINGS_MODIFY"))
      await game.settings.set(MODULE_ID, "warnedOfModules", `${warned} ${id}`);
  }
}

interface Carousel {
  updateCombatant(combatant: Combatant.Implementation): void;
}

const lastDrawn = new WeakMap<Combatant.Implementation, string>();

/** Carousel Combat Tracker draws its portraits when Foundry's tracker renders, and a step renders nothing. */
function redrawCarousel(combat: Combat.Implementation): void {
  // Carousel's own member of `ui` is in no type package.
  const carousel = "combatDock" in ui && (ui.combatDock as Carousel | null);
  if (!carousel || !game.combats.has(combat.id!)) return;
  const acting = combat.combatant;
  for (const combatant of combat.combatants) {
    const looks = `${combatant.visible} ${combatant === acting}`;
    if (lastDrawn.get(combatant) !== looks) carousel.updateCombatant(combatant);
    lastDrawn.set(combatant, looks);
  }
}

export function watchOtherModules(): void {
  timelineChanged.listen(redrawCarousel);
  const stop = written.listen(() => {
    stop();
    return warnOfModules();
  });
}
