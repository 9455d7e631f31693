// Who has the panel open.
import { broadcast, onBroadcast, Signal } from "../../foundry/index.ts";

/** The declaring section needs drawing again, though the fight has not changed. */
export const sectionChanged = new Signal<[]>();

const panels = {
  /** By user: the creature whose panel they have open. */
  others: new Map<string, Record<string, unknown>>(),
  own: undefined as { combat: string | null; who: string } | undefined,
};

export function announceChoosing(combat: Combat.Implementation, who?: string): void {
  panels.own = who ? { combat: combat.id, who } : undefined;
  broadcast("choosing", panels.own);
}

export function isChoosing(combat: Combat.Implementation, id: string): boolean {
  return [...panels.others].some(([userId, panel]) => {
    const user = panel.combat === combat.id && panel.who === id && game.users.get(userId);
    return !!user && user.active && !!combat.combatants.get(id)?.testUserPermission(user, "OWNER");
  });
}

export function watchPresence(): void {
  onBroadcast("choosing", (data, sender) => {
    panels.others.set(sender.id!, data);
    sectionChanged.emit();
  });
  onBroadcast("whoIsChoosing", () => panels.own && broadcast("choosing", panels.own));
  Hooks.on("userConnected", (user) => {
    if (panels.others.delete(user.id!)) sectionChanged.emit();
  });
  broadcast("whoIsChoosing");
}
