// Who has the panel open.
import { broadcast, onBroadcast, Signal } from "../../foundry/index.ts";

/** The declaring section needs drawing again, though the fight has not changed. */
export const sectionChanged = new Signal<[]>();

/** By user: the creature whose panel they have open. */
const panels = new Map<string, Record<string, unknown>>();
let myPanel: object | undefined;

export function tellChoosing(combat: Combat.Implementation, who?: string): void {
  myPanel = who ? { combat: combat.id, who } : undefined;
  broadcast("choosing", myPanel);
}

export function isChoosing(combat: Combat.Implementation, id: string): boolean {
  return [...panels].some(([userId, panel]) => {
    const user = panel.combat === combat.id && panel.who === id && game.users.get(userId);
    return !!user && user.active && !!combat.combatants.get(id)?.testUserPermission(user, "OWNER");
  });
}

export function watchPresence(): void {
  onBroadcast("choosing", (data, sender) => {
    panels.set(sender.id!, data);
    sectionChanged.emit();
  });
  onBroadcast("whoIsChoosing", () => myPanel && broadcast("choosing", myPanel));
  Hooks.on("userConnected", (user) => {
    if (panels.delete(user.id!)) sectionChanged.emit();
  });
  Hooks.once("ready", () => broadcast("whoIsChoosing"));
}
